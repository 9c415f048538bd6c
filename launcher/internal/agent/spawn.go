package agent

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/cpulimit"
	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

// minPMIDescriptor is the lowest value of PMI_FD. Wrapper scripts use the descriptors below it for
// their own redirections.
const minPMIDescriptor = 10

// A command is an app as this host will run it.
type command struct {
	path, dir string
	argv, env []string
}

// A spawner starts the processes of the agent's ranks.
type spawner struct {
	*agent
	commands  map[int]command   // by app
	libraries map[string]string // the path of each libmpi here, by its path on gorun's host
	procs     []int             // the default GOMAXPROCS, by local rank
}

// newSpawner prepares the command of every app that has a rank on this host, which may mean
// fetching its executable.
func (a *agent) newSpawner() (*spawner, error) {
	s := &spawner{agent: a, commands: map[int]command{}, libraries: map[string]string{}, procs: defaultProcs(cpulimit.Own(), a.plan.Ranks)}
	var err error
	for _, r := range a.plan.Ranks {
		if _, ok := s.commands[r.App]; !ok {
			if s.commands[r.App], err = s.prepareCommand(r.App); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// prepareCommand works out the executable, arguments, directory and environment of the app with the
// given index.
func (s *spawner) prepareCommand(index int) (command, error) {
	app := s.plan.Apps[index]
	c := command{dir: app.Dir, env: slices.Concat(os.Environ(), app.Env, s.pagerSettings())}
	if info, err := os.Stat(c.dir); err == nil && info.IsDir() {
		c.env = append(c.env, "PWD="+c.dir)
	} else if app.NeedDir {
		return c, fmt.Errorf("the working directory %s does not exist, or is not a directory", c.dir)
	} else {
		c.dir = ""
	}
	preload, err := s.preloadSettings(app.LibMPI, c.env)
	if err != nil {
		return c, err
	}
	c.env = append(c.env, preload...)
	c.path, err = s.locateProgram(index, c.env)
	c.argv = append([]string{c.path}, app.Args...)
	if c.path == app.Program.Path && c.dir == "" {
		c.argv[0] = app.Program.Name // in the same directory, the name that the user typed is still valid
	}
	return c, err
}

// spawn starts the rank with the given local rank, which is its index in the plan, and its relays.
func (s *spawner) spawn(local int) (*rankProcess, error) {
	r := &rankProcess{number: s.plan.Ranks[local].Rank, exit: make(chan agentproto.Exit, 1)}
	c := s.commands[s.plan.Ranks[local].App]
	childFDs, err := r.openDescriptors(s.plan.Stdio)
	defer closeAll(childFDs)
	if err == nil {
		r.pid, err = s.forkExec(c, local, childFDs)
	}
	if err != nil {
		r.close()
		return nil, s.explainSpawnError(err, r.number, c.path)
	}
	s.startRelays(r)
	return r, nil
}

// forkExec starts a rank's process in a process group of its own, with the descriptors from
// openDescriptors. It avoids os/exec, which would hold a fourth descriptor for every rank.
func (s *spawner) forkExec(c command, local int, childFDs []int) (pid int, err error) {
	// This copy of the PMI socket is not close-on-exec, so the child inherits it under the same
	// number. No other child can: nothing else forks while the copy exists.
	pmi, err := unix.FcntlInt(uintptr(childFDs[3]), unix.F_DUPFD, minPMIDescriptor)
	if err != nil {
		return 0, err
	}
	defer closeAll([]int{pmi})
	if cpus := s.plan.Ranks[local].CPUs; len(cpus) > 0 {
		// The child inherits this thread's affinity, which is restored afterwards.
		allowed := cpulimit.Affinity()
		if err := proc.PinThread(cpus); err != nil {
			return 0, fmt.Errorf("binding to CPUs %v: %w", cpus, err)
		}
		defer func() { _ = proc.PinThread(allowed) }()
	}
	attr := &syscall.SysProcAttr{Setpgid: true}
	proc.SignalOnParentDeath(attr, syscall.SIGKILL)
	return syscall.ForkExec(c.path, c.argv, &syscall.ProcAttr{
		Dir:   c.dir,
		Env:   s.environment(c, local, pmi),
		Files: []uintptr{uintptr(childFDs[0]), uintptr(childFDs[1]), uintptr(childFDs[2])},
		Sys:   attr,
	})
}

// descriptorsNeeded returns the limit on open files that the agent needs: those of each rank, and
// a margin.
func (a *agent) descriptorsNeeded() int { return a.descriptorsPerRank()*len(a.plan.Ranks) + 64 }

// explainSpawnError adds the likely remedy and an exit code to the error from starting a rank.
func (s *spawner) explainSpawnError(err error, rank int, path string) error {
	code, remedy := 1, ""
	switch {
	case errors.Is(err, syscall.EMFILE):
		remedy = fmt.Sprintf(": %d ranks on a host need `ulimit -n %d`", len(s.plan.Ranks), s.descriptorsNeeded())
	case limits.Reached(err):
		err = limits.Explain(err, s.descriptorsNeeded())
	case errors.Is(err, syscall.EAGAIN):
		remedy = ": " + limits.ThreadsRemedy
	case errors.Is(err, syscall.ENOEXEC):
		code, remedy = agentproto.CodeCannotRun, ": it is a script without a #! line, or built for another machine"
	case errors.Is(err, syscall.EACCES):
		code, remedy = agentproto.CodeCannotRun, ": check its mode, the working directory's, and for a noexec mount"
	case errors.Is(err, syscall.ENOENT):
		code, remedy = agentproto.CodeNotFound, ": its interpreter is missing, or its #! line ends in a carriage return"
	}
	return exitError{code, fmt.Errorf("cannot start rank %d: %s: %w%s", rank, path, err, remedy)}
}
