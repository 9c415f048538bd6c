// Package rank assembles one rank of a job from its layers, and takes it apart again. It is what
// MPI_Init and MPI_Finalize do, and the only package that knows every layer.
//
// [Start] joins the job through package bootstrap, reads the parameters, opens the transports, and
// starts the progress engine, which drives the PML. The collectives and the one-sided service sit
// on top of the engine. The result is a [Runtime], through which packages mpi and rma reach every
// layer until [Runtime.Finalize]. [InProcess] builds a job whose ranks are goroutines, for tests.
//
// The files:
//
//	runtime.go              the Runtime type, and Abort
//	start.go                Start: the steps of Init, in order
//	finalize.go             Finalize
//	leftovers.go            Finalize's warning about unreceived messages and unfinished requests
//	inprocess.go            jobs whose ranks are goroutines
//	inprocess_faults.go     how such a rank is killed or frozen
//	settings.go             parameters turned into the layers' configurations
//	procs.go                the default GOMAXPROCS
//	profile.go              the CPU and heap profiles
//	component.go            what a transport must provide to be selected
//	system_*.go             the list of transports on each system
//	sm.go, rdma.go, tcp.go  one component each
//	transportenv.go         what a component may know and use
//	routes.go               which transport leads to which peer
//	reports.go              what the rank reports to gorun: activity, state and usage
//	trace.go                the timing and tracing of calls
//	watchdog.go             the end of hung peers: Kill, and the timeout for Shrink
//	describe.go             the output of `gorun info`
//	unwrap.go               how the packages beside mpi get from a communicator to its Runtime
//	request.go              how they make a request
//	othermpi.go             the warning for a program that is linked to another MPI
//	foreign.go              what the C interface needs beyond that
package rank

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/buffered"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/mpool"
)

// ErrFinalized is the error of every operation that a rank attempts after Finalize.
var ErrFinalized = errors.New("this rank has finalized")

// A Runtime is one rank of a running job: its layers, assembled. The exported fields are set by
// [Start] or [InProcess], and are not assigned again.
type Runtime struct {
	Rank, Size     int
	AppNum         int   // the number of this rank's program, in a job of several
	Hosts          []int // each rank's host, as a number; follows btl_pretend_hosts
	Settings       params.Settings
	RecvAllocLimit int // the parameter mpi_recv_alloc_limit, parsed once
	Engine         *progress.Engine
	Heap           *mpool.Heap   // memory that the host's other ranks can map, as Alloc returns
	Comms          coll.Registry // the collectives' state for every communicator
	OneSided       onesided.Service

	FileRequests progress.Count // the nonblocking calls on files that are running
	Buffered     buffered.Sends
	Recorder     *observe.Recorder // nil unless gorun wants calls timed

	// The C interface sets these before the program gets its first communicator. They are otherwise nil.
	OnFinalize func()                 // is called as Finalize begins, while the rank can still communicate
	OnFree     func(*coll.Comm) error // is called before a communicator is freed, and can prevent that

	control       jobControl            // nil until the rank has joined a job
	watchdog      coll.Watchdog         // nil if the ranks are goroutines, and Shrink has no timeout
	transportName func(peer int) string // names the transport that leads to a peer
	memoryUse     memoryUse
	started       time.Time     // when the engine was made
	engineStarted chan struct{} // closed once the engine runs; nil if the ranks are goroutines
	finalizing    atomic.Bool   // Finalize has been called
	finalized     atomic.Bool   // Finalize is past its barrier, and closes the engine
	failures      failures.Log
	profiles      profiles

	sendFinalReports func()         // sends gorun the rest of the trace and the usage, if it wants them
	reporters        sync.WaitGroup // the goroutines that flush the trace and report stalls
	stopReporters    context.CancelFunc
}

// A jobControl performs the operations that involve the whole job and must work without the
// transports. It is backed by the launcher, or by a test whose ranks are goroutines.
type jobControl interface {
	// Barrier waits until every rank has called it.
	Barrier(ctx context.Context) error
	// Finalize records that this rank ends properly.
	Finalize() error
	// KillPeer has another rank killed, and does not wait for its death.
	KillPeer(ctx context.Context, peer int) error
	// Abort ends the job, and does not return.
	Abort(code int, reason string)
}

// processControl is the jobControl of a rank that has a process to itself.
type processControl struct{ *bootstrap.Job }

func (c processControl) Abort(code int, reason string) {
	c.Job.Abort(code, reason)
	os.Exit(code)
}

// explainLimit adds the name of the limit and the remedy to an error that comes of running out of
// descriptors or memory. It returns any other error, or nil, as it is.
func (rt *Runtime) explainLimit(err error) error {
	return limits.Explain(err, limits.RankDescriptors(rt.Size))
}

// Abort ends the whole job, and does not return.
func (rt *Runtime) Abort(code int, reason string) {
	if rt.control == nil {
		fmt.Fprintln(os.Stderr, reason)
		os.Exit(code)
	}
	if rt.Engine != nil {
		rt.sendFinalReports()
	}
	if err := rt.profiles.finish(); err != nil {
		rt.log(err.Error())
	}
	rt.control.Abort(code, reason)
}

// abortForShortage ends the job, because this rank has run out of something, such as descriptors,
// that it needs to reach a peer. To go on would be to take a healthy peer for dead. The caller
// holds the engine's lock, so unlike Abort this sends no final reports, which need that lock.
func (rt *Runtime) abortForShortage(failure error) {
	// The PML has wrapped the transport's error beside ErrPeerFailed, which is untrue here.
	if wrapper, ok := failure.(interface{ Unwrap() []error }); ok {
		failure = wrapper.Unwrap()[slices.IndexFunc(wrapper.Unwrap(), limits.Reached)]
	}
	rt.control.Abort(1, rt.explainLimit(failure).Error())
}

func (rt *Runtime) log(text string) { logAsRank(rt.Rank, text) }

// logAsRank prints a line for the user on standard error, with the rank's number in front.
func logAsRank(rank int, text string) { fmt.Fprintf(os.Stderr, "gorun: rank %d: %s\n", rank, text) }
