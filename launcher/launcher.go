// Package launcher starts the ranks of a job on one host or many, carries their
// input, output and signals, serves PMI to them, and says why a job failed.
//
// Each host's ranks are the children of an agent, which is a copy of the calling
// program. So that program must call [ServeAgent] before anything else.
package launcher

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/agent"
)

// A Config describes a job.
type Config struct {
	// Apps are the job's programs. Ranks are numbered through them in order.
	Apps []App

	// Hosts are where the ranks run. Without any, they are the nodes of the
	// surrounding Slurm allocation, or else this host.
	Hosts []Host
	// RanksPerHost, if not zero, replaces every host's slots and is its limit.
	RanksPerHost int
	// MapByHost deals ranks to the hosts in turn, rather than filling each first.
	MapByHost bool
	// BindToCore pins each rank to one core.
	BindToCore bool

	// SSH is the command that reaches a host, to which the host's name and a shell
	// command are added. Without one, it is srun in a Slurm allocation, or else ssh.
	SSH []string
	// HostTimeout is how long another host may be silent; zero means a minute.
	HostTimeout time.Duration
	// Timeout, if not zero, is how long the job may run.
	Timeout time.Duration
	// KillAfter is how long ranks have to act on an interrupt; zero means five seconds.
	KillAfter time.Duration
	// KeepGoing lets the job outlive ranks that die after Init. The others are told,
	// and the job succeeds if they finalize. An abort still ends it.
	KeepGoing bool

	// StallAfter, if not zero, is how long all ranks may wait with nothing moving
	// before their state is printed. StallAbort then ends the job.
	StallAfter time.Duration
	StallAbort bool
	// Stats prints where the time and the bytes went, when the job has ended.
	Stats bool
	// Trace, if not empty, is a file for the job's timeline, in Chrome's trace format.
	Trace string
	// Metrics, if not empty, is where to serve /metrics: HOST:PORT, or a port on loopback.
	Metrics string

	// TagOutput starts each line of output with its rank.
	TagOutput bool
	// Verbose prints the placement on standard error.
	Verbose bool
}

const (
	defaultHostTimeout = time.Minute
	defaultKillAfter   = 5 * time.Second
)

// An App is a program that some of a job's ranks run.
type App struct {
	// Program is a path, a name in PATH, or a Go package or file to build first.
	Program string
	Args    []string
	// Ranks is how many run it. Zero means one for each slot if the job has a
	// single app, and otherwise one.
	Ranks int
	// Env holds NAME=VALUE settings to add to the launcher's environment.
	Env []string
	// Tags are build tags, for a Program that has to be built.
	Tags []string
	// Dir is the working directory, if not the launcher's.
	Dir string
}

// A Host is a machine that can run ranks.
type Host struct {
	Name     string // as ssh takes it
	Slots    int    // ranks that it takes before the next host's turn; at least 1
	MaxSlots int    // ranks that it takes at most; zero for no limit
}

// An Error is the end of a job that did not succeed.
type Error struct {
	// Code is the exit code that stands for the job.
	Code int
	// Reason names the cause. It is empty when there is nothing to say, as after
	// the reader of the job's output has gone.
	Reason string
}

func (e *Error) Error() string { return e.Reason }

func failf(code int, format string, args ...any) *Error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// Exit codes that are not a rank's.
const (
	codeFailure    = 1
	codeTimeout    = 124 // as timeout(1)
	codeSignalBase = 128
)

// Run runs a job on this process's standard streams, passes this process's
// signals on to it, and returns when none of its processes is left.
func Run(cfg Config) error {
	p, err := place(cfg)
	if err != nil {
		return err
	}
	if cfg.Verbose {
		p.describe(os.Stderr)
	}
	programs, err := findPrograms(cfg.Apps)
	defer closePrograms(programs)
	if err != nil {
		return limits.Explain(err, p.descriptors())
	}
	return newJob(cfg, p, programs).runWatched()
}

// Place returns the name of each rank's host, and starts nothing.
func Place(cfg Config) ([]string, error) {
	p, err := place(cfg)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(p.hostOfRank))
	for rank, host := range p.hostOfRank {
		names[rank] = p.hosts[host].Name
	}
	return names, nil
}

// The arguments that make the calling program an agent.
const (
	localAgentArg  = "__local-agent"  // the link is standard output, in both directions
	remoteAgentArg = "__remote-agent" // the link is standard input and output
)

// ServeAgent returns at once unless Run started this process as an agent. In
// that case it does an agent's work and exits.
func ServeAgent() {
	if len(os.Args) != 2 || os.Args[1] != localAgentArg && os.Args[1] != remoteAgentArg {
		return
	}
	in, out := os.Stdin, os.Stdout
	if os.Args[1] == localAgentArg {
		// Go's poller then waits on it, which spares each frame a switch of threads.
		_ = syscall.SetNonblock(syscall.Stdout, true)
		out = os.NewFile(uintptr(syscall.Stdout), "link")
		in = out
	}
	if err := agent.Serve(in, out); err != nil {
		fmt.Fprintln(os.Stderr, "gorun's agent:", err)
		os.Exit(codeFailure)
	}
	os.Exit(0)
}

// asError gives err an exit code, if it has none.
func asError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{codeFailure, err.Error()}
}
