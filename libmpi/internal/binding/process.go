package binding

import (
	"cmp"
	"context"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// ctx is the context of every wait. MPI's calls cannot be interrupted.
var ctx = context.Background()

// process is the rank. Its fields are set before the phase becomes running.
var process struct {
	runtime  *rank.Runtime
	engine   *progress.Engine
	recorder *observe.Recorder // nil unless calls are timed

	startedByC       bool // and not by a Go program, which then also ends it
	threadLevel      int
	concurrent       bool // several threads may be in calls at once
	mainThread       uintptr
	checkTypes       bool
	deleteAttributes func() error // of the predefined communicators, once
	left             atomic.Bool  // MPI_Finalize has succeeded; this field is set later
}

// begin makes the predefined communicators, once package mpi has joined the job.
func begin(world *mpi.Comm) {
	rt, _ := rank.Unwrap(world)
	process.runtime, process.engine, process.recorder = rt, rt.Engine, rt.Recorder
	if !process.startedByC {
		process.threadLevel = abi.THREAD_MULTIPLE
	}
	process.concurrent, process.mainThread = process.threadLevel == abi.THREAD_MULTIPLE, callbacks.Thread()
	process.checkTypes = params.CheckTypes.In(rt.Settings)
	state.active = addressOfValue(rt.Engine.ActivityFlag())
	defineTypes()
	defineComms(world)
	describeEnvironment(infos.get(abi.INFO_ENV))
	process.deleteAttributes = sync.OnceValue(func() error {
		return cmp.Or(comms.get(abi.COMM_SELF).deleteAll(), comms.get(abi.COMM_WORLD).deleteAll())
	})
	rt.OnFinalize, rt.OnFree = end, endLoan
	state.phase.Store(running)
}

// end is the start of Finalize, whether C or Go has called it.
func end() {
	_ = process.deleteAttributes() // finalize reports the error
	callbacks.FlushOutput()        // since a Go program exits without doing so, and a rank may be killed as it waits
	state.phase.Store(finalized)
	clear(state.comms[:])
	clear(state.windows[:])
}

func errNotRunning() error {
	if state.phase.Load() == finalized {
		return errorf(abi.ERR_OTHER, "it was called after MPI_Finalize")
	}
	return errorf(abi.ERR_OTHER, "it was called before MPI_Init")
}

func initialize(_, _ uintptr) error {
	_, err := join(abi.THREAD_SINGLE)
	return err
}

func initThread(_, _ uintptr, required int, provided out) error {
	level, err := join(min(max(required, abi.THREAD_SINGLE), abi.THREAD_MULTIPLE))
	provided.set(level)
	return err
}

// join joins the job, unless a Go program has, and returns the level of thread support.
func join(level int) (int, error) {
	switch phase := state.phase.Load(); {
	case phase == finalized:
		return 0, errNotRunning()
	case phase == running && process.startedByC:
		return process.threadLevel, errorf(abi.ERR_OTHER, "MPI is initialized already; ask MPI_Initialized first")
	case phase == running:
		return process.threadLevel, nil
	}
	// Go has the environment that the process started with, and the program may have set parameters since.
	for _, variable := range callbacks.Environment() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, params.EnvPrefix) {
			_ = os.Setenv(name, value) // fails only for a name that C cannot have
		}
	}
	process.startedByC, process.threadLevel = true, level
	_, err := mpi.Init(ctx)
	return level, err
}

func finalize() error {
	if !process.startedByC {
		return nil
	}
	if err := process.deleteAttributes(); err != nil {
		return err
	}
	err := comms.get(abi.COMM_WORLD).Finalize(ctx)
	process.left.Store(err == nil)
	return err
}

// abort ends the job. A code that a shell might take for success becomes 1.
func abort(code int, reason string) {
	callbacks.FlushBeforeExit()
	if code%256 == 0 {
		code = 1
	}
	rt := process.runtime
	if rt == nil || process.left.Load() {
		rt = new(rank.Runtime) // ends only the process, after which gorun ends the rest
	}
	rt.Abort(int(uint8(code)), reason)
}

func abortJob(_ handle, code int) error {
	abort(code, "")
	return nil
}

func queryThread(provided out) error {
	provided.set(process.threadLevel)
	return nil
}

func isThreadMain(flag out) error {
	flag.setBool(callbacks.Thread() == process.mainThread)
	return nil
}

func getProcessorName(name outText, length out) error {
	host, err := os.Hostname()
	length.set(name.set(host, abi.MAX_PROCESSOR_NAME))
	return err
}

// getHwResourceInfo names no resource, as MPI allows.
func getHwResourceInfo(result *handle) error { return infoCreate(result) }

// HandleOf returns the handle for a communicator of a Go program.
func HandleOf(c *mpi.Comm) (uint32, error) {
	rt, _ := rank.Unwrap(c)
	switch phase := state.phase.Load(); {
	case rt == nil:
		return abi.COMM_NULL, nil
	case rt.Finalized():
		return abi.COMM_NULL, mpi.ErrFinalized
	case phase != running || rt != process.runtime:
		return abi.COMM_NULL, mpierr.Invalid("the rank is a goroutine of mpitest, but C's MPI has one rank in a process; run the test under gorun")
	}
	return uint32(lend(c).handle), nil
}
