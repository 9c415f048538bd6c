package rank

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/buffered"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// joined is set by the first Start that tries to join a job. A process gets one attempt.
var joined atomic.Bool

// Start joins the job that this process was started in, and returns the rank's running Runtime. If
// ctx carries a Runtime (see [WithRuntime]), Start returns that instead. Even with an error, Start
// returns a Runtime on which Abort can be called.
func Start(ctx context.Context) (*Runtime, error) {
	if rt, ok := ctx.Value(runtimeKey{}).(*Runtime); ok {
		return rt, nil
	}
	rt := &Runtime{}
	return rt, rt.explainLimit(rt.join(ctx))
}

// join finds the other ranks, reads the parameters, creates the heap and starts the layers.
func (rt *Runtime) join(ctx context.Context) error {
	if joined.Swap(true) {
		return errors.New("this process has joined its job already: call Init or Main once")
	}
	boot, err := bootstrap.Join(ctx)
	if err != nil {
		return err
	}
	rt.Rank, rt.Size, rt.AppNum = boot.Rank, boot.Size, boot.AppNum
	rt.control = processControl{boot}
	setDefaultProcs(boot)
	rt.warnOfOtherMPI()
	if rt.Settings, err = params.FromEnv(os.Environ()); err != nil {
		return err
	}
	if err := rt.profiles.start(rt.Settings, rt.Rank); err != nil {
		return err
	}
	if rt.Heap, err = mpool.NewHeap(); err != nil {
		return err
	}
	if err := rt.startLayers(ctx, boot); err != nil {
		return errors.Join(err, rt.Heap.Close())
	}
	return nil
}

// startLayers opens the transports, exchanges their addresses with the other ranks (Open MPI's
// modex), and starts the engine. It connects to no peer: a transport does that on first use.
func (rt *Runtime) startLayers(ctx context.Context, boot *bootstrap.Job) error {
	doorbell := progress.NewDoorbell()
	rt.Hosts = pretendHosts(boot.Hosts, rt.Settings)
	env := &transportEnv{Job: boot, hosts: rt.Hosts, settings: rt.Settings, heap: rt.Heap, wake: doorbell.Ring}
	routes, err := openRoutes(env)
	if err != nil {
		return err
	}
	// Past this barrier every rank is listening, and has published where.
	if err := boot.Barrier(ctx); err != nil {
		return errors.Join(err, routes.close())
	}
	if params.BTLVerbose.In(rt.Settings) {
		rt.log(routes.String())
	}
	rt.transportName = routes.name
	rt.memoryUse = env.memoryUse

	// From Ready on, gorun may call Answer and PeerDied, which wait for the engine. So the engine
	// is started even if Ready fails, and is then closed, which closes the transports too.
	rt.engineStarted = make(chan struct{})
	defer close(rt.engineStarted)
	topics, readyErr := boot.Ready(ctx, rt)
	pmlConf := pmlConfig(rt.Size, rt.Settings)
	pmlConf.Transports, pmlConf.Route = routes.transports, routes.endpoint
	pmlConf.Trace = rt.startReporting(ctx, boot, topics)
	engineConf := env.engineConfig()
	engineConf.OnFault = OnFault
	if engineConf.SpinTime > 0 && !engineConf.Oversubscribed && rt.Size > 1 {
		// This rank polls on a core of its own: keep Go's monitor thread from preempting it.
		engineConf.OnTick = cpu.DeferSysmon()
	}
	rt.watchdog = watchdog{boot, params.ShrinkTimeout.In(rt.Settings)}
	rt.assemble(engineConf, pmlConf, doorbell, routes.sharesMemory(), boot.PeerFailed)
	if readyErr != nil {
		rt.stopReporters()
		return errors.Join(readyErr, rt.Engine.Close(readyErr))
	}
	boot.OnLost(func(cause error) { _ = rt.Engine.Close(fmt.Errorf("%w: %w", pml.ErrPeerFailed, cause)) })
	return nil
}

// assemble creates the engine and its PML, attaches the collectives and the one-sided service, and
// starts the engine. pmlConf must have its transports already, and they must ring doorbell.
//
// sharedMemory says whether this rank can map the heaps of its host's other ranks. tellLauncher is
// called, with the engine locked, for each peer that fails before this rank begins to finalize.
func (rt *Runtime) assemble(engineConf progress.Config, pmlConf pml.Config, doorbell progress.Doorbell,
	sharedMemory bool, tellLauncher func(peer int),
) {
	pmlConf.Supervisor, pmlConf.Service = &rt.Comms, &rt.OneSided
	pmlConf.PeerFailed = func(peer int, err error) {
		if limits.Reached(err) {
			rt.abortForShortage(err)
		}
		if OnPeerFailure != nil {
			OnPeerFailure()
		}
		// The launcher must learn of the failure before this rank reacts to it, or the launcher
		// may blame this rank. During Finalize, a peer that hangs up may only have finished first.
		finalizing := rt.finalizing.Load()
		if !finalizing {
			tellLauncher(peer)
		}
		rt.failures.Add(failures.Failure{Peer: int32(peer), Err: err, HangUp: finalizing})
	}
	rt.Engine = progress.New(engineConf, pmlConf, doorbell)
	rt.RecvAllocLimit = params.RecvAllocLimit.In(rt.Settings)
	rt.started = time.Now()
	rt.Comms.Config = coll.Config{
		Tuning: collTuning(rt.Settings), Engine: rt.Engine, Failures: &rt.failures, Rank: rt.Rank, Hosts: rt.Hosts,
		SharedMemory: sharedMemory && params.CollSharedMemory.In(rt.Settings), Heap: rt.Heap, Oversubscribed: engineConf.Oversubscribed,
		Watchdog: rt.watchdog,
	}
	rt.OneSided.Start(onesided.Config{Engine: rt.Engine, Rank: rt.Rank, Heap: rt.Heap, Failures: &rt.failures})
	rt.Buffered = buffered.Sends{Engine: rt.Engine, Limit: params.BsendLimit.In(rt.Settings)}
	rt.Engine.Start()
}
