package rank

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/pml"
)

// Finalize waits for every rank to call it, warns of operations that the program left unfinished,
// and releases all that this rank holds. The engine keeps running during the wait, since a peer
// may still need this rank's part in a transfer.
//
// The launcher is told that the rank ended properly only if the wait succeeded and no mismatch
// between collectives came to light. A second call returns [ErrFinalized].
func (rt *Runtime) Finalize(ctx context.Context) error {
	if rt.OnFinalize != nil {
		rt.OnFinalize()
	}
	if rt.finalizing.Swap(true) {
		return ErrFinalized
	}
	// The profiles come first, since a peer's failure may end this rank while it waits.
	profileErr := rt.profiles.finish()
	span := rt.Recorder.Begin("Finalize")
	leftovers := map[observe.Message]int{}
	// Unfinished requests are counted now, since they may complete during the barrier.
	rt.countLeftovers(leftovers, (*pml.PML).Unfinished)
	err := rt.finalizeBarrier(ctx)
	span.End()
	if err == nil {
		// No rank will begin another collective. So a message that a collective has left
		// unreceived shows that the ranks' calls did not match, unless a rank has died.
		err = rt.Comms.Audit(!rt.failures.AnyDeath())
		rt.countLeftovers(leftovers, (*pml.PML).Unreceived)
		rt.warnOfLeftovers(leftovers)
	}
	if params.PMLVerbose.In(rt.Settings) {
		rt.Engine.Locked(func(p *pml.PML) {
			rt.log(describeCounters(p.Usage()))
			if rt.memoryUse.rdmaStats != nil {
				rt.log(fmt.Sprintf("rdma: %v; %d bytes still pinned", rt.memoryUse.rdmaStats, rt.memoryUse.pinned()))
			}
		})
	}
	rt.sendFinalReports()
	rt.stopReporters()
	rt.reporters.Wait()
	rt.finalized.Store(true)
	closeErr := errors.Join(rt.Engine.Close(ErrFinalized), rt.Heap.Close())
	if err == nil {
		err = rt.control.Finalize()
	}
	return errors.Join(err, closeErr, profileErr)
}

// Finalized reports whether this rank has left the job.
func (rt *Runtime) Finalized() bool { return rt.finalized.Load() }

// Cause returns the error to show for an operation that ended with err. Peers close their
// connections as soon as every rank has called Finalize, which looks like a failure to a rank that
// is slower. So during Finalize, unless some peer has really died, Cause turns a peer's failure
// into [ErrFinalized].
func (rt *Runtime) Cause(err error) error {
	if rt.finalizing.Load() && !rt.failures.AnyDeath() && errors.Is(err, pml.ErrPeerFailed) {
		return ErrFinalized
	}
	return err
}

// auditInterval is how often a rank that waits in Finalize checks whether a peer is stuck in a
// collective that does not match this rank's calls.
const auditInterval = 200 * time.Millisecond

// finalizeBarrier waits until every rank has called Finalize. Meanwhile it audits the collectives,
// since a peer that waits in a collective that this rank never called would otherwise never
// arrive.
func (rt *Runtime) finalizeBarrier(ctx context.Context) error {
	waiting, done := context.WithCancel(ctx)
	var auditor sync.WaitGroup
	defer auditor.Wait()
	defer done()
	auditor.Go(func() {
		every(waiting, auditInterval, func() {
			_ = rt.Comms.Audit(false) // Finalize's own audit returns any mismatch found here
		})
	})
	// A file's nonblocking calls come first, so that no write is cut short, even if its request was freed.
	if err := rt.Engine.WaitCondition(ctx, &rt.FileRequests); err != nil && ctx.Err() != nil {
		return err
	}
	return rt.control.Barrier(ctx)
}

// describeCounters formats the line that pml_base_verbose prints in Finalize.
func describeCounters(u pml.Usage) string {
	by := u.Total().Received
	return fmt.Sprintf("received bytes: eager %d, get %d, put %d, send %d; fallbacks: to put %d, to send %d; retries %d; unexpected peak %d",
		by[pml.Eager].Bytes, by[pml.Get].Bytes, by[pml.Put].Bytes, by[pml.Send].Bytes,
		u.GetsUnavailable, u.PutsUnavailable+u.RetriesExhausted, u.Retries, u.UnexpectedPeakBytes)
}
