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

// absentRank stands for a process that the test stops at a moment of its choice.
const absentRank = 9

// A rig is a segment of rank 0, with rank 0's direct handle and rank 1's, which sends messages.
type rig struct {
	segment *Segment
	data    []int64
	handles [2]*Handle
}

func newRig(t *testing.T, elements int) (context.Context, *rig) {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	network, r := self.NewNetwork(), &rig{data: make([]int64, elements)}
	var nodes [2]Service
	for rank := range nodes {
		node, bell, heap := &nodes[rank], progress.NewDoorbell(), must(mpool.NewHeap())
		transport := network.Join(rank, bell.Ring)
		engine := progress.New(progress.Config{}, pml.Config{Size: len(nodes), Transports: []btl.Transport{transport}, Route: transport.Endpoint, Service: node}, bell)
		node.Start(Config{Engine: engine, Rank: rank, Heap: heap, Failures: new(failures.Log)})
		engine.Start()
		t.Cleanup(func() { must(0, errors.Join(engine.Close(ErrStale), heap.Close())) })
	}
	r.segment = must(nodes[0].Bind(0, datatype.Bytes(r.data), pml.Untyped))
	must(0, r.segment.Register(ctx, []int32{0, 1}))
	for rank := range nodes {
		r.handles[rank] = must(nodes[rank].Open(0, 0))
	}
	return ctx, r
}

func (r *rig) holdLock()    { r.segment.control.holder.Store(absentRank + 1) }
func (r *rig) releaseLock() { r.segment.control.holder.Store(0) }

func combine(h *Handle, id reduce.ID, values ...int64) {
	t := &datatype.Of[int64]().Type
	op, _ := reduce.Builtin(id, t.Signature)
	must(0, h.Accumulate(datatype.Bytes(values), 0, op, t))
}

// stillWaits checks that a flush gives up when its context does.
func stillWaits(ctx context.Context, t *testing.T, h *Handle) {
	t.Helper()
	ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	if err := h.Flush(ctx, false); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("a flush gave %v while the lock was held", err)
	}
}

// awaitPause returns once the handle has heard of the backlog.
func awaitPause(ctx context.Context, h *Handle) {
	for paused := false; !paused; time.Sleep(time.Millisecond) {
		h.node.Engine.Locked(func(*pml.PML) { paused = h.paused })
		must(0, ctx.Err())
	}
}

func TestOperationsKeepTheirOrderBehindABusyLock(t *testing.T) {
	for origin := range 2 {
		ctx, r := newRig(t, 20_000)
		h := r.handles[origin]
		r.holdLock()
		combine(h, reduce.Replace, slices.Repeat([]int64{5}, len(r.data))...)
		combine(h, reduce.Prod, 3)
		must(0, h.Notify(1, 1))
		stillWaits(ctx, t, h)
		awaitPause(ctx, h)
		combine(h, reduce.Sum, 1)
		combine(h, reduce.Prod, 2)
		if _, set, _ := r.segment.TakeNotification(1, 1); set != 0 {
			t.Fatal("the notification overtook the accumulations")
		}

		time.AfterFunc(5*time.Millisecond, r.releaseLock)
		if _, _, err := r.segment.AwaitNotification(ctx, 1, 1); err != nil {
			t.Fatal(err)
		}
		if got := must(h.FetchAdd(ctx, 0, 8, 0)); got != (5*3+1)*2 {
			t.Errorf("rank %d fetched %d", origin, got)
		}
		must(0, h.Flush(ctx, false))
		if h.Settled() != (origin == 0) {
			t.Error("access is not direct again")
		}
		if must(0, r.segment.Unbind(ctx)); slices.Max(r.data[1:]) != 5 || slices.Min(r.data[1:]) != 5 {
			t.Errorf("rank %d's long accumulation is incomplete", origin)
		}
	}
}

func TestABacklogDoesNotGrowOnceItsOriginIsPaused(t *testing.T) {
	ctx, r := newRig(t, 1)
	h := r.handles[1]
	r.holdLock()
	combine(h, reduce.Sum, 1)
	awaitPause(ctx, h)
	for range 100 {
		combine(h, reduce.Sum, 1)
	}
	stillWaits(ctx, t, h)
	r.segment.node.Engine.Locked(func(*pml.PML) {
		if got := r.segment.backlog.frames.Len(); got != 1 {
			t.Errorf("the backlog has %d frames", got)
		}
	})
	must(0, r.segment.Unbind(ctx))
	if err := h.Flush(ctx, false); !errors.Is(err, ErrStale) || r.data[0] != 0 {
		t.Errorf("after Unbind a flush gave %v, and the memory holds %d", err, r.data[0])
	}
}

func TestAHolderThatReleasesTheLockAndThenDiesSpoilsNothing(t *testing.T) {
	ctx, r := newRig(t, 1)
	r.holdLock()
	r.segment.node.Failures = askedLog{new(failures.Log), func(rank int) bool {
		r.releaseLock()
		return rank == absentRank
	}}
	if _, err := r.handles[0].FetchAdd(ctx, 0, 8, 1); err != nil {
		t.Error(err)
	}
}

func TestANotifierThatStopsBeforeItsWakeUpSilencesNobody(t *testing.T) {
	_, r := newRig(t, 1)
	s, v := r.segment, &vigil{segment: r.segment}
	s.node.Engine.Locked(func(*pml.PML) {
		v.Arm()
		stopped := s.notify(0, 1)
		if s.notify(1, 1) == 0 {
			t.Error("the second notifier sends no wake-up")
		}
		v.Arm()
		if s.woken(stopped); s.notify(2, 1) == 0 {
			t.Error("a wake-up for one sleep counted for the next")
		}
	})
}

// An askedLog lets a test act between a question and its answer.
type askedLog struct {
	*failures.Log
	has func(peer int) bool
}

func (l askedLog) Has(peer int) bool { return l.has(peer) }
