package agent

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

const (
	// One P computes while another keeps transfers moving.
	minProcs = 2
	// Wrapper scripts take descriptors below this for their own redirections.
	minPMIDescriptor = 10
)

// A command is an app as this host will run it.
type command struct {
	path, dir string
	argv, env []string
}

type spawner struct {
	*agent
	commands map[int]command // by app
	cores    [][]int         // nil unless ranks are bound
}

func (a *agent) newSpawner() (*spawner, error) {
	s := &spawner{agent: a, commands: map[int]command{}}
	var err error
	if a.plan.BindToCore {
		if s.cores, err = proc.Cores(); err != nil {
			return nil, fmt.Errorf("cannot bind to cores: %w", err)
		}
	}
	for _, r := range a.plan.Ranks {
		if _, ok := s.commands[r.App]; !ok {
			if s.commands[r.App], err = s.command(r.App); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func (s *spawner) command(index int) (command, error) {
	app := s.plan.Apps[index]
	c := command{dir: app.Dir, env: slices.Concat([]string{"GOMAXPROCS=" + strconv.Itoa(s.procs())}, os.Environ(), app.Env)}
	if info, err := os.Stat(c.dir); err == nil && info.IsDir() {
		c.env = append(c.env, "PWD="+c.dir)
	} else if app.NeedDir {
		return c, fmt.Errorf("the working directory %s does not exist, or is not a directory", c.dir)
	} else {
		c.dir = ""
	}
	var err error
	c.path, err = s.locate(index, c.env)
	c.argv = append([]string{c.path}, app.Args...)
	if c.path == app.Program.Path && c.dir == "" {
		c.argv[0] = app.Program.Name // it means to the rank what it meant to the user
	}
	return c, err
}

// procs is a rank's share of the host. The agent's own GOMAXPROCS already
// reflects the cpuset and the CPU quota.
func (s *spawner) procs() int {
	share := runtime.GOMAXPROCS(0) / len(s.plan.Ranks)
	if s.cores != nil {
		share = min(share, len(s.cores[0]))
	}
	return max(share, minProcs)
}

// spawn starts the host's rank number local.
func (s *spawner) spawn(local int) (*rank, error) {
	r := &rank{number: s.plan.Ranks[local].Rank, exit: make(chan agentproto.Exit, 1)}
	c := s.commands[s.plan.Ranks[local].App]
	ends, err := r.open(s.plan.InheritStdin)
	defer closeAll(ends)
	if err == nil {
		r.pid, err = s.start(c, local, ends)
	}
	if err != nil {
		r.close()
		return nil, s.explain(err, r.number, c.path)
	}
	s.relay(r)
	return r, nil
}

// start avoids os/exec, which would hold a fourth descriptor for every rank.
func (s *spawner) start(c command, local int, ends []int) (pid int, err error) {
	// The copy is not closed on exec. Nothing else forks while it exists.
	pmi, err := unix.FcntlInt(uintptr(ends[3]), unix.F_DUPFD, minPMIDescriptor)
	if err != nil {
		return 0, err
	}
	defer closeAll([]int{pmi})
	if s.cores != nil {
		if err := proc.PinThread(s.cores[local%len(s.cores)]); err != nil {
			return 0, fmt.Errorf("binding to a core: %w", err)
		}
		defer func() { _ = proc.PinThread(slices.Concat(s.cores...)) }()
	}
	attr := &syscall.SysProcAttr{Setpgid: true}
	proc.SignalOnParentDeath(attr, syscall.SIGKILL)
	return syscall.ForkExec(c.path, c.argv, &syscall.ProcAttr{
		Dir: c.dir,
		Env: lastWins(slices.Concat(c.env, []string{
			"PMI_FD=" + strconv.Itoa(pmi),
			"PMI_RANK=" + strconv.Itoa(s.plan.Ranks[local].Rank),
			"PMI_SIZE=" + strconv.Itoa(s.plan.Size),
			"GORUN_LOCAL_RANK=" + strconv.Itoa(local),
			"GORUN_LOCAL_SIZE=" + strconv.Itoa(len(s.plan.Ranks)),
		})),
		Files: []uintptr{uintptr(ends[0]), uintptr(ends[1]), uintptr(ends[2])},
		Sys:   attr,
	})
}

// lastWins drops the settings in env that a later one overrides.
func lastWins(env []string) []string {
	seen := map[string]bool{}
	var kept []string
	for _, entry := range slices.Backward(env) {
		if name, _, _ := strings.Cut(entry, "="); !seen[name] {
			seen[name] = true
			kept = append(kept, entry)
		}
	}
	slices.Reverse(kept)
	return kept
}

// descriptors is how many the agent needs.
func (a *agent) descriptors() int { return 3*len(a.plan.Ranks) + 64 }

func (s *spawner) explain(err error, rank int, path string) error {
	code, remedy := 1, ""
	switch {
	case errors.Is(err, syscall.EMFILE):
		remedy = fmt.Sprintf(": %d ranks on a host need `ulimit -n %d`", len(s.plan.Ranks), s.descriptors())
	case limits.Reached(err):
		err = limits.Explain(err, s.descriptors())
	case errors.Is(err, syscall.EAGAIN):
		remedy = ": " + limits.Threads
	case errors.Is(err, syscall.ENOEXEC):
		code, remedy = agentproto.CodeCannotRun, ": it is a script without a #! line, or built for another machine"
	case errors.Is(err, syscall.EACCES):
		code, remedy = agentproto.CodeCannotRun, ": check its mode, the working directory's, and for a noexec mount"
	case errors.Is(err, syscall.ENOENT):
		code, remedy = agentproto.CodeNotFound, ": its interpreter is missing, or its #! line ends in a carriage return"
	}
	return failure{code, fmt.Errorf("cannot start rank %d: %s: %w%s", rank, path, err, remedy)}
}
