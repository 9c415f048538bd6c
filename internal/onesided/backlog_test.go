package onesided

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// stoppedRank stands for a process that is stopped while it holds the atomic lock.
const stoppedRank = 9

// A fixture is a segment of rank 0 with two handles to it: rank 0's, which is direct, and rank 1's,
// which sends messages.
type fixture struct {
	segment *Segment
	data    []int64
	handles [2]*Handle
}

func newFixture(t *testing.T, elements int) (context.Context, *fixture) {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	network, fx := self.NewNetwork(), &fixture{data: make([]int64, elements)}
	var services [2]Service
	for rank := range services {
		svc, doorbell, heap := &services[rank], progress.NewDoorbell(), must(mpool.NewHeap())
		transport := network.Join(rank, doorbell.Ring)
		engine := progress.New(progress.Config{}, pml.Config{Size: len(services), Transports: []btl.Transport{transport}, Route: transport.Endpoint, Service: svc}, doorbell)
		svc.Start(Config{Engine: engine, Rank: rank, Heap: heap, Failures: new(failures.Log)})
		engine.Start()
		t.Cleanup(func() { must(0, errors.Join(engine.Close(ErrStale), heap.Close())) })
	}
	fx.segment = must(services[0].Bind(0, datatype.Bytes(fx.data), pml.Untyped))
	must(0, fx.segment.Register(ctx, []int32{0, 1}))
	for rank := range services {
		fx.handles[rank] = must(services[rank].Open(0, 0))
	}
	return ctx, fx
}

func (fx *fixture) holdLock()    { fx.segment.control.lockHolder.Store(stoppedRank + 1) }
func (fx *fixture) releaseLock() { fx.segment.control.lockHolder.Store(0) }

// combine accumulates values at the start of the segment, with the built-in operation id.
func combine(h *Handle, id reduce.ID, values ...int64) {
	t := &datatype.Of[int64]().Type
	op, _ := reduce.Builtin(id, t.Signature)
	must(0, h.Accumulate(datatype.Bytes(values), 0, op, t))
}

// checkFlushBlocks checks that a flush does not complete, and gives up when its context ends.
func checkFlushBlocks(ctx context.Context, t *testing.T, h *Handle) {
	t.Helper()
	ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	if err := h.Flush(ctx, false); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("a flush gave %v while the lock was held", err)
	}
}

// awaitPause returns once the handle has received a framePause.
func awaitPause(ctx context.Context, h *Handle) {
	for paused := false; !paused; time.Sleep(time.Millisecond) {
		h.service.Engine.Locked(func(*pml.PML) { paused = h.paused })
		must(0, ctx.Err())
	}
}

func TestOperationsKeepTheirOrderBehindABusyLock(t *testing.T) {
	for origin := range 2 {
		ctx, fx := newFixture(t, 20_000)
		h := fx.handles[origin]
		fx.holdLock()
		combine(h, reduce.Replace, slices.Repeat([]int64{5}, len(fx.data))...)
		combine(h, reduce.Prod, 3)
		must(0, h.Notify(1, 1))
		checkFlushBlocks(ctx, t, h)
		awaitPause(ctx, h)
		combine(h, reduce.Sum, 1)
		combine(h, reduce.Prod, 2)
		if _, set, _ := fx.segment.TakeNotification(1, 1); set != 0 {
			t.Fatal("the notification overtook the accumulations")
		}

		time.AfterFunc(5*time.Millisecond, fx.releaseLock)
		if _, _, err := fx.segment.AwaitNotification(ctx, 1, 1); err != nil {
			t.Fatal(err)
		}
		if got := must(h.FetchAdd(ctx, 0, 8, 0)); got != (5*3+1)*2 {
			t.Errorf("rank %d fetched %d", origin, got)
		}
		must(0, h.Flush(ctx, false))
		if h.NothingToFlush() != (origin == 0) {
			t.Error("access is not direct again")
		}
		must(0, fx.segment.Unbind(ctx))
		if slices.Max(fx.data[1:]) != 5 || slices.Min(fx.data[1:]) != 5 {
			t.Errorf("rank %d's long accumulation is incomplete", origin)
		}
	}
}

func TestAFlushThatCrossesThePauseWaitsForTheBacklog(t *testing.T) {
	ctx, fx := newFixture(t, 1)
	h, flushed := fx.handles[1], make(chan error, 1)
	fx.holdLock()
	// The owner cannot poll, and so cannot pause the origin, until the flush has been sent.
	fx.segment.service.Engine.Locked(func(*pml.PML) {
		combine(h, reduce.Sum, 1)
		go func() { flushed <- h.Flush(ctx, false) }()
		for h.service.Engine.Usage().Waiting == 0 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
	})
	awaitPause(ctx, h)
	select {
	case err := <-flushed:
		t.Fatalf("the flush gave %v while its write was in the backlog", err)
	case <-time.After(20 * time.Millisecond):
	}
	fx.releaseLock()
	if err := <-flushed; err != nil || fx.data[0] != 1 {
		t.Errorf("the flush gave %v, and the memory holds %d", err, fx.data[0])
	}
}

func TestABacklogDoesNotGrowOnceItsOriginIsPaused(t *testing.T) {
	ctx, fx := newFixture(t, 1)
	h := fx.handles[1]
	fx.holdLock()
	combine(h, reduce.Sum, 1)
	awaitPause(ctx, h)
	for range 100 {
		combine(h, reduce.Sum, 1)
	}
	checkFlushBlocks(ctx, t, h)
	fx.segment.service.Engine.Locked(func(*pml.PML) {
		if got := fx.segment.backlog.frames.Len(); got != 1 {
			t.Errorf("the backlog has %d frames", got)
		}
	})
	must(0, fx.segment.Unbind(ctx))
	if err := h.Flush(ctx, false); !errors.Is(err, ErrStale) || fx.data[0] != 0 {
		t.Errorf("after Unbind a flush gave %v, and the memory holds %d", err, fx.data[0])
	}
}

func TestAHolderThatReleasesTheLockAndThenDiesLeavesItUsable(t *testing.T) {
	ctx, fx := newFixture(t, 1)
	fx.holdLock()
	fx.segment.service.Failures = hookedFailureLog{new(failures.Log), func(rank int) bool {
		fx.releaseLock()
		return rank == stoppedRank
	}}
	if _, err := fx.handles[0].FetchAdd(ctx, 0, 8, 1); err != nil {
		t.Error(err)
	}
}

func TestAStoppedNotifierDoesNotSuppressOtherWakeUps(t *testing.T) {
	_, fx := newFixture(t, 1)
	s, w := fx.segment, &notificationWait{segment: fx.segment}
	s.service.Engine.Locked(func(*pml.PML) {
		w.Arm()
		stopped := s.notify(0, 1)
		if sleep := s.notify(1, 1); sleep == 0 {
			t.Error("the second notifier sends no wake-up")
		}
		w.Arm()
		s.markWoken(stopped)
		if sleep := s.notify(2, 1); sleep == 0 {
			t.Error("a wake-up for one sleep counted for the next")
		}
	})
}

// A hookedFailureLog lets a test run code of its own inside Has.
type hookedFailureLog struct {
	*failures.Log
	has func(peer int) bool
}

func (l hookedFailureLog) Has(peer int) bool { return l.has(peer) }
