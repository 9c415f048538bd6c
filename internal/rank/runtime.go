// Package rank assembles a rank from its parts: the bootstrap, the parameters,
// the transports and the progress engine.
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

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// ErrFinalized ends whatever a rank attempts after Finalize.
var ErrFinalized = errors.New("this rank has finalized")

// A Runtime is one rank of a running job.
type Runtime struct {
	Rank, Size     int
	Hosts          []int // a number for each rank's
	Settings       params.Settings
	RecvAllocLimit int
	Engine         *progress.Engine
	Heap           *mpool.Heap
	Comms          coll.Registry
	OneSided       onesided.Service
	Recorder       *observe.Recorder // nil unless gorun wants calls timed

	overseer    overseer
	watchdog    coll.Watchdog // nil if the ranks are goroutines
	transportTo func(peer int) string
	footprint   footprint
	started     time.Time
	running     chan struct{} // closed once the engine is
	leaving     atomic.Bool
	finalized   atomic.Bool
	failures    failures.Log

	lastReport  func() // gives gorun what it has asked for
	helpers     sync.WaitGroup
	stopHelpers context.CancelFunc
}

// An overseer stands outside the ranks: the launcher, or a test.
type overseer interface {
	Barrier(ctx context.Context) error
	Finalize() error
	// Abort ends the job, and does not return.
	Abort(code int, reason string)
}

// launched is the overseer of a rank that has a process to itself.
type launched struct{ *bootstrap.Job }

func (l launched) Abort(code int, reason string) {
	l.Job.Abort(code, reason)
	os.Exit(code)
}

var started atomic.Bool

// Start joins the job that this process was started in, or the one in ctx; see
// [WithRuntime]. Even with an error it returns a Runtime that can Abort.
func Start(ctx context.Context) (*Runtime, error) {
	if m, ok := ctx.Value(runtimeKey{}).(*Runtime); ok {
		return m, nil
	}
	m := &Runtime{}
	return m, m.explain(m.join(ctx))
}

// explain names the limit, if err comes of one.
func (m *Runtime) explain(err error) error {
	return limits.Explain(err, limits.RankDescriptors(m.Size))
}

func (m *Runtime) join(ctx context.Context) error {
	if started.Swap(true) {
		return errors.New("this process has joined its job already: call Init or Main once")
	}
	boot, err := bootstrap.Join(ctx)
	if err != nil {
		return err
	}
	m.Rank, m.Size, m.overseer = boot.Rank, boot.Size, launched{boot}
	if m.Settings, err = params.FromEnv(os.Environ()); err != nil {
		return err
	}
	if m.Heap, err = mpool.NewHeap(); err != nil {
		return err
	}
	if err := m.connect(ctx, boot); err != nil {
		return errors.Join(err, m.Heap.Close())
	}
	return nil
}

func (m *Runtime) connect(ctx context.Context, boot *bootstrap.Job) error {
	bell := progress.NewDoorbell()
	m.Hosts = pretend(boot.Hosts, m.Settings)
	site := &site{Job: boot, hosts: m.Hosts, settings: m.Settings, heap: m.Heap, wake: bell.Ring}
	routes, err := openRoutes(site)
	if err != nil {
		return err
	}
	// Past this barrier every rank is listening, and has published where.
	if err := boot.Barrier(ctx); err != nil {
		return errors.Join(err, routes.close())
	}
	if params.BTLVerbose.In(m.Settings) {
		m.note(routes.String())
	}
	m.transportTo, m.footprint = routes.name, site.footprint

	m.running = make(chan struct{})
	defer close(m.running)
	topics, err := boot.Ready(ctx, m)
	layer := pmlConfig(m.Size, m.Settings)
	layer.Transports, layer.Route = routes.transports, routes.endpoint
	layer.Trace = m.oversee(ctx, boot, topics)
	pace := site.pace()
	if pace.SpinTime > 0 && !pace.Oversubscribed && m.Size > 1 {
		pace.OnTick = cpu.DeferSysmon()
	}
	m.watchdog = watchdog{boot, params.ShrinkTimeout.In(m.Settings)}
	m.assemble(pace, layer, bell, routes.sharesMemory(), boot.PeerFailed)
	if err != nil {
		m.stopHelpers()
		return errors.Join(err, m.Engine.Close(err))
	}
	boot.OnLost(func(cause error) { _ = m.Engine.Close(fmt.Errorf("%w: %w", pml.ErrPeerFailed, cause)) })
	return nil
}

// oversee starts to keep the records that are wanted, and returns the PML's hook for them.
func (m *Runtime) oversee(ctx context.Context, boot *bootstrap.Job, topics []string) func(pml.Event) {
	ctx, m.stopHelpers = context.WithCancel(context.WithoutCancel(ctx))
	m.lastReport = func() {
		if m.Recorder.Flush(); slices.Contains(topics, observe.TopicUsage) {
			_ = boot.Report(ctx, observe.TopicUsage, observe.Encode(m.Usage())) // gorun does without
		}
	}
	if after := params.StallAfter.In(m.Settings); after > 0 {
		m.helpers.Go(func() {
			<-m.running
			m.reportOwnStalls(ctx, after)
		})
	}
	return m.record(ctx, boot, topics)
}

// assemble puts the layers together, and starts the engine.
func (m *Runtime) assemble(pace progress.Config, layer pml.Config, bell progress.Doorbell, sharedMemory bool, peerFailed func(peer int)) {
	layer.Supervisor, layer.Service = &m.Comms, &m.OneSided
	layer.PeerFailed = func(peer int, err error) {
		if limits.Reached(err) {
			m.abortForShortage(err)
		}
		// The launcher must hear of it before anything that this rank does about it.
		leaving := m.leaving.Load()
		if !leaving {
			peerFailed(peer)
		}
		m.failures.Add(failures.Failure{Peer: int32(peer), Err: err, HangUp: leaving})
	}
	m.Engine, m.RecvAllocLimit, m.started = progress.New(pace, layer, bell), params.RecvAllocLimit.In(m.Settings), time.Now()
	m.Comms.Config = coll.Config{
		Tuning: tuning(m.Settings), Engine: m.Engine, Failures: &m.failures, Rank: m.Rank, Hosts: m.Hosts,
		SharedMemory: sharedMemory && params.CollSharedMemory.In(m.Settings), Heap: m.Heap, Oversubscribed: pace.Oversubscribed,
		Watchdog: m.watchdog,
	}
	m.OneSided.Start(onesided.Config{Engine: m.Engine, Rank: m.Rank, Heap: m.Heap, Failures: &m.failures})
	m.Engine.Start()
}

// Abort ends the whole job, and does not return.
func (m *Runtime) Abort(code int, reason string) {
	if m.overseer == nil {
		fmt.Fprintln(os.Stderr, reason)
		os.Exit(code)
	}
	if m.Engine != nil {
		m.lastReport()
	}
	m.overseer.Abort(code, reason)
}

// abortForShortage ends the job, because this rank lacks the means to talk to a peer.
// To go on would be to take a healthy rank for dead. The engine is locked.
func (m *Runtime) abortForShortage(failure error) {
	// The PML has wrapped the transport's error beside ErrPeerFailed, which is untrue here.
	if wrapper, ok := failure.(interface{ Unwrap() []error }); ok {
		failure = wrapper.Unwrap()[slices.IndexFunc(wrapper.Unwrap(), limits.Reached)]
	}
	m.overseer.Abort(1, m.explain(failure).Error())
}

func (m *Runtime) note(text string) { note(m.Rank, text) }

func note(rank int, text string) { fmt.Fprintf(os.Stderr, "gorun: rank %d: %s\n", rank, text) }
