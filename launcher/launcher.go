package launcher

import (
	"errors"
	"fmt"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/connect"
	"github.com/gorun-mpi/mpi/launcher/internal/scheduler"
)

// A Config describes a job.
type Config struct {
	// Apps are the job's programs. Ranks are numbered through them in order.
	Apps []App

	// Hosts are where the ranks run, unless their App has its own. If there are none, the ranks run
	// on the nodes of the surrounding batch allocation, or else on this host.
	Hosts []Host
	// RanksPerHost, if not zero, is how many ranks each host takes. It replaces the host's Slots,
	// and its MaxSlots unless that is lower.
	RanksPerHost int
	// MapBy, RankBy and BindTo are the values of gorun's --map-by, --rank-by and --bind-to, such as
	// "ppr:1:socket", "node" and "numa". If all are empty, ranks fill each host's slots in turn, and
	// are not bound.
	MapBy, RankBy, BindTo string
	// MapByHost makes an empty MapBy mean "node": ranks go to the hosts round-robin.
	MapByHost bool
	// BindToCore makes an empty BindTo mean "core": each rank is pinned to one core.
	BindToCore bool
	// DisplayMap prints each host's slots and ranks on standard error, with the ranks' programs and
	// CPUs.
	DisplayMap bool
	// ReportBindings prints there a picture of each rank's CPUs.
	ReportBindings bool

	// SSH is the command that reaches another host. The host's name and a shell command are
	// appended to it. If SSH is empty, the command is the scheduler's own in a batch allocation,
	// such as srun, and otherwise ssh.
	SSH []string
	// SSHFanout is the most hosts that this process reaches by ssh itself. In a larger job those hosts
	// reach the others. Zero means 32, and a negative number no limit.
	SSHFanout int
	// HostTimeout is how long another host may be silent before it counts as lost; zero means a
	// minute.
	HostTimeout time.Duration
	// Timeout, if not zero, is how long the job may run.
	Timeout time.Duration
	// KillAfter is how long ranks have to act on an interrupt before they are killed; zero means
	// five seconds.
	KillAfter time.Duration
	// KeepGoing lets the job go on when ranks die after Init. The surviving ranks are told, and the
	// job succeeds if they finalize. An abort still ends the job.
	KeepGoing bool

	// StallAfter, if not zero, is how long all ranks may wait with no data moving before Run prints
	// what they are waiting for.
	StallAfter time.Duration
	// StallAbort ends the job after such a report.
	StallAbort bool
	// Stats prints where the time and the bytes went, when the job has ended.
	Stats bool
	// Trace, if not empty, is a file for the job's timeline, in Chrome's trace format.
	Trace string
	// Metrics, if not empty, is where to serve /metrics: HOST:PORT, or a port on loopback.
	Metrics string

	// Encrypt puts the connections to the agents under TLS, where ssh does not encrypt them already.
	// The ranks' own connections follow the parameter encrypt.
	Encrypt bool

	// Stdio says where the ranks' input comes from, and where their output goes.
	Stdio Stdio
	// TagOutput starts each line of output with its rank.
	TagOutput bool
	// Verbose prints the placement on standard error.
	Verbose bool
}

const (
	defaultHostTimeout = time.Minute
	defaultKillAfter   = 5 * time.Second
)

// An App is a program that some of a job's ranks run. A job with several is what MPI calls MPMD.
type App struct {
	// Program is a path, a name in PATH, or a Go package or file to build first.
	Program string
	Args    []string
	// Ranks is how many ranks run the program. Zero means one for each slot if the job has a single
	// app, and otherwise one.
	Ranks int
	// Env holds NAME=VALUE settings to add to the launcher's environment.
	Env []string
	// Tags are build tags, for a Program that has to be built.
	Tags []string
	// BuildFlags are other arguments for `go build`, such as "-race".
	BuildFlags []string
	// Files are more .go files to build together with a Program that is one.
	Files []string
	// LibMPI, if not empty, is a directory that holds gorun's libmpi.so.12 and libgorun.so. The ranks
	// preload that library, so that a program built for MPICH runs on gorun. Hosts that lack the
	// files get copies.
	LibMPI string
	// Dir is the working directory, if not the launcher's.
	Dir string
	// Hosts, if there are any, are where this app's ranks run. One that Config.Hosts lists too has the
	// settings that are given there, and also those slots unless it has its own.
	Hosts []Host
}

// A Host is a machine that can run ranks.
type Host struct {
	Name     string // as ssh takes it; or +nK, for host number K of Config.Hosts or the allocation
	Slots    int    // how many ranks it gets before the next host gets any; less than 1 means 1
	MaxSlots int    // the most ranks that it gets when the job exceeds the slots; zero for no limit
	Port     int    // of its ssh server; zero for the default
	BindTo   string // if not empty, replaces Config.BindTo on this host
}

// An Error says why a job did not succeed.
type Error struct {
	// Code is the exit code for the job as a whole.
	Code int
	// Reason names the cause. It is empty when there is nothing to tell the user, as when the job's
	// output is a pipe whose reader has exited.
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// newError returns an Error with the given exit code and a formatted reason.
func newError(code int, format string, args ...any) *Error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// Exit codes that are not a rank's.
const (
	codeFailure    = 1
	codeUsage      = 2
	codeTimeout    = 124 // as timeout(1)
	codeSignalBase = 128 // plus the signal's number, as in a shell
)

// Run runs a job on this process's standard streams, passes this process's signals on to it, and
// returns when none of its processes is left. If the job started and did not succeed, the error is
// an [*Error].
func Run(cfg Config) error {
	pl, err := newPlacer(cfg)
	if err != nil {
		return err
	}
	programs, err := findPrograms(cfg.Apps)
	defer closePrograms(programs)
	if err != nil {
		return limits.Explain(err, descriptorsNeeded(1, 1))
	}
	libraries, err := openLibraries(cfg.Apps)
	defer closeLibraries(libraries)
	if err != nil {
		return err
	}
	console, err := newConsole(cfg)
	if err != nil {
		return err
	}
	defer pl.closeAgents()
	p, err := pl.place(console.logf, true)
	if err == nil {
		err = console.attach(p)
	}
	if err != nil {
		console.close()
		return err
	}
	if cfg.Verbose {
		p.describe(console.logf)
	}
	j := newJob(cfg, p, programs, console)
	j.addLibraries(libraries)
	return j.runMonitored()
}

// Place returns, for each rank, the name of the host on which [Run] would start it, and prints what
// DisplayMap and ReportBindings ask for. It starts no rank. If the result or the printing depends on
// the sockets and cores of other hosts, it asks them through agents, as Run does.
func Place(cfg Config) ([]string, error) {
	pl, err := newPlacer(cfg)
	if err != nil {
		return nil, err
	}
	defer pl.closeAgents()
	p, err := pl.place(logf, cfg.DisplayMap || cfg.ReportBindings)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(p.hostOfRank))
	for rank, host := range p.hostOfRank {
		names[rank] = p.hosts[host].Name
	}
	return names, nil
}

// ServeAgent returns at once unless [Run] started this process as an agent. In that case it does an
// agent's work and exits. A program that calls Run or Place must call ServeAgent first thing in main.
func ServeAgent() {
	scheduler.Serve()
	connect.Serve()
}

// asError returns the Error in err's chain, or else a new one with err's text and codeFailure.
func asError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{codeFailure, err.Error()}
}
