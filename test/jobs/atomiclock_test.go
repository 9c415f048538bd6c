package jobs

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/rma"
)

// With two pretended hosts, ranks 0, 2 and 4 share memory, and rank 1 sends messages.
func TestARankThatStopsInAnAtomicOperationFreezesNobody(t *testing.T) {
	s := sm.with("btl_pretend_hosts=2").withKeepGoing()
	s.launch.Timeout = 30 * time.Second
	s.run(t, 5, "the holder of the atomic lock stops and dies")
}

// The fetching accumulations of ranks 0 and 1 wait for a lock whose holder has stopped. They must go on in order
// once it is released, and hold up no other segment meanwhile.
func TestFetchesWaitForTheAtomicLock(t *testing.T) {
	sm.with("btl_pretend_hosts=2").run(t, 3, "the holder of the atomic lock is slow")
}

// stopHoldingTheLock stops this process while it holds the segment's atomic lock. It starts an
// accumulation whose source cannot be read, and sends itself SIGSTOP when that faults.
func stopHoldingTheLock(r *rma.Remote[byte]) {
	unreadable := value(syscall.Mmap(-1, 0, 4096, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE))
	debug.SetPanicOnFault(true)
	defer func() {
		expect(recover() != nil, "the accumulation did not fault")
		must(syscall.Kill(os.Getpid(), syscall.SIGSTOP))
		time.Sleep(time.Hour)
	}()
	must(rma.Accumulate(r, unreadable[:8], 0, mpi.Sum))
}

var _ = defineScenarios(map[string]scenario{
	"the holder of the atomic lock is slow": func(ctx context.Context, c *mpi.Comm) {
		const n = 200_000 // more frames than may be pending
		w, other := value(rma.AllocWindow[int64](ctx, c, 2*n)), value(rma.AllocWindow[int64](ctx, c, 1))
		if c.Rank() == 2 {
			rt, _ := rank.Unwrap(c)
			slow := reduce.Op{ID: reduce.Sum, Combine: func(_, _, _ []byte) { must(errors.Join(c.Barrier(ctx), c.Barrier(ctx))) }}
			handle := value(rt.OneSided.Open(0, onesided.MaxID+1))
			must(handle.Accumulate(make([]byte, 8), 0, slow, &datatype.Of[int64]().Type))
		} else {
			r, ones, results := w.At(0), slices.Repeat([]int64{1}, n), [][]int64{make([]int64, n), make([]int64, n)}
			must(c.Barrier(ctx))
			must(errors.Join(rma.GetAccumulate(r, ones, results[0], n*c.Rank(), mpi.Sum), rma.Accumulate(r, ones, n*c.Rank(), mpi.Sum)))
			last := rma.RgetAccumulate(r, nil, results[1], n*c.Rank(), rma.NoOp)
			wantError(withShortTimeout(ctx, r.FlushLocal), context.DeadlineExceeded)
			value(rma.FetchAndOp(ctx, other.At(0), 1, 0, mpi.Sum))
			must(errors.Join(c.Barrier(ctx), errorOf(last.Wait(ctx))))
			equalSlices("the first fetch", results[0], make([]int64, n))
			equalSlices("the last fetch", results[1], slices.Repeat([]int64{2}, n))
		}
		must(errors.Join(w.Free(ctx), other.Free(ctx)))
	},

	"the holder of the atomic lock stops and dies": func(ctx context.Context, world *mpi.Comm) {
		const holder = 4
		stuck, other := value(rma.Alloc[byte](world, 0, 64)), value(rma.Alloc[byte](world, 1, 64))
		must(errors.Join(stuck.RegisterAll(ctx), other.RegisterAll(ctx)))
		r, elsewhere := value(rma.Open[byte](world, 0, 0)), value(rma.Open[byte](world, 0, 1))
		pid := []int{os.Getpid()}
		must(mpi.Bcast(ctx, world, pid, holder))
		c := value(world.Split(ctx, world.Rank()/holder, 0))
		must(world.Barrier(ctx))
		if world.Rank() == holder {
			value(mpi.Recv(ctx, world, []int{}, 0, 0))
			stopHoldingTheLock(r)
		}
		must(c.Barrier(ctx))
		if c.Rank() == 0 {
			must(mpi.Send(ctx, world, []int{}, holder, 0))
		}
		awaitStopped(pid[0])

		one, fetchAdd := []byte{1}, func(ctx context.Context) error { return errorOf(rma.FetchAdd(ctx, r, 1, 0)) }
		wantError(withShortTimeout(ctx, fetchAdd), context.DeadlineExceeded)
		must(errors.Join(rma.Put(r, one, 8+c.Rank()), r.Flush(ctx)))
		must(errors.Join(rma.Accumulate(r, one, 0, mpi.Sum), r.Notify(c.Rank(), 1)))
		wantError(withShortTimeout(ctx, r.Flush), context.DeadlineExceeded)
		wantError(withShortTimeout(ctx, fetchAdd), context.DeadlineExceeded)
		must(errors.Join(rma.Accumulate(elsewhere, one, 0, mpi.Sum), elsewhere.Flush(ctx)))
		wantError(withShortTimeout(ctx, r.Flush), context.DeadlineExceeded)
		must(c.Barrier(ctx))
		equal(value(rma.FetchAdd(ctx, elsewhere, 0, 0)), 4)

		must(c.Barrier(ctx))
		if c.Rank() == 0 {
			must(syscall.Kill(pid[0], syscall.SIGKILL))
		}
		wantError(r.Flush(ctx), mpi.ErrPeerFailed, "rank 4 died in the middle of an atomic operation")
		wantError(fetchAdd(ctx), mpi.ErrPeerFailed, "rank 4 died")
		wantError(errors.Join(rma.Accumulate(r, one, 0, mpi.Sum), r.Flush(ctx)), mpi.ErrPeerFailed, "rank 4 died")
		wantError(errorOf(rma.FetchAndOp(ctx, r, 1, 0, mpi.Max)), mpi.ErrPeerFailed, "rank 4 died")
		must(c.Barrier(ctx))
		if c.Rank() == 0 {
			equalSlices("the segment", stuck.Data()[:12], []byte{8: 1, 1, 1, 1})
			which, set, err := stuck.TestNotify(0, c.Size())
			expect(set == 0 && err == nil, "notification %d overtook its accumulation: %v", which, err)
		}
		must(errors.Join(stuck.Delete(ctx), other.Delete(ctx)))
	},
})
