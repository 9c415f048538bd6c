package jobs

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
	"github.com/gorun-mpi/mpi/rma"
)

func TestWindows(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp, overRDMA}, 4, append(slices.Clone(windowScenarios), "a shared window")...)
	runOn(t, []setup{mixedHosts}, 5, append(slices.Clone(windowScenarios), "a shared window")...)
	runOn(t, []setup{inProcess, sm, tcp}, 2, "fetches that race with Unbind")
	runOn(t, []setup{inProcess, sm.withKeepGoing()}, 3, "a death before Start")
}

var _ = defineScenarios(map[string]scenario{
	// No goroutine may take another's refusal away, and leave it with a success.
	"fetches that race with Unbind": func(ctx context.Context, c *mpi.Comm) {
		for round := range 20 {
			count := []int64{0}
			if c.Rank() == 0 {
				s := value(rma.Bind(c, 1, count))
				must(errors.Join(s.Register(ctx, 1), c.Barrier(ctx), c.Barrier(ctx)))
				time.Sleep(time.Millisecond)
				must(errors.Join(s.Unbind(ctx), mpi.Send(ctx, c, count, 1, 0)))
				continue
			}
			must(c.Barrier(ctx))
			r := value(rma.Open[int64](c, 0, 1))
			must(c.Barrier(ctx))
			add := func() error { return errorOf(rma.FetchAndOp(ctx, r, 1, 0, mpi.Sum)) }
			if round%2 == 1 {
				add = func() error {
					req := rma.RgetAccumulate(r, []int64{1}, []int64{0}, 0, mpi.Sum)
					_ = r.Flush(ctx)
					return errorOf(req.Wait(ctx))
				}
			}
			var succeeded atomic.Int64
			var adders sync.WaitGroup
			for range 8 {
				adders.Go(func() {
					for add() == nil {
						succeeded.Add(1)
					}
				})
			}
			adders.Wait()
			value(mpi.Recv(ctx, c, count, 0, 0))
			// A request also reports the failure of another goroutine's operation.
			expect(succeeded.Load() == count[0] || round%2 == 1 && succeeded.Load() < count[0], "%d calls succeeded, and %d took effect", succeeded.Load(), count[0])
		}
	},

	"a death before Start": func(ctx context.Context, c *mpi.Comm) {
		w := value(rma.AllocWindow[int](ctx, c, 1))
		if c.Rank() != 0 {
			must(mpi.Send(ctx, c, one(), 0, 0))
		}
		switch c.Rank() {
		case 0:
			value(mpi.Recv(ctx, c, one(), 1, 0))
			value(mpi.Recv(ctx, c, one(), 2, 0))
			must(c.Kill(ctx, 2))
			wantError(w.Start(ctx, 1, 2), mpi.ErrPeerFailed)
			wantError(w.Start(ctx, 2, 1), mpi.ErrPeerFailed)
			must(errors.Join(w.Start(ctx, 1), rma.Put(w.At(1), []int{5}, 0), w.Complete(ctx)))
		case 1:
			must(errors.Join(w.Post(0), w.Wait(ctx)))
			equal(w.Data()[0], 5)
		case 2:
			mpitest.Freeze(c)
		}
	},
})

// withBothWindows calls f on a window of n elements for each rank that is allocated, and on one that is bound.
func withBothWindows[T any](ctx context.Context, c *mpi.Comm, n int, f func(w *rma.Window[T])) {
	for _, w := range []*rma.Window[T]{value(rma.AllocWindow[T](ctx, c, n)), value(rma.BindWindow(ctx, c, make([]T, n)))} {
		f(w)
		must(w.Free(ctx))
	}
}

// checkFetchAndOp applies an operation to an element that holds before, and checks that it then holds after.
func checkFetchAndOp[T comparable](ctx context.Context, c *mpi.Comm, op func() mpi.Op[T], before, operand, after T) {
	withBothWindows(ctx, c, 2, func(w *rma.Window[T]) {
		r := w.At((c.Rank() + 1) % c.Size())
		equal(value(rma.FetchAndOp(ctx, r, before, 1, mpi.Replace)), *new(T))
		equal(value(rma.FetchAndOp(ctx, r, operand, 1, op)), before)
		equal(value(rma.FetchAndOp(ctx, r, operand, 1, rma.NoOp)), after)
		must(w.Fence(ctx))
		equal([2]T(w.Data()), [2]T{1: after})
	})
}

var windowScenarios = defineScenarios(map[string]scenario{
	"fetch and op": func(ctx context.Context, c *mpi.Comm) {
		checkFetchAndOp(ctx, c, mpi.Sum, 1+2i, 3i, 1+5i)
		checkFetchAndOp(ctx, c, mpi.Prod, 1.5, 4, 6)
		checkFetchAndOp[int8](ctx, c, mpi.Min, 3, -4, -4)
		checkFetchAndOp[float32](ctx, c, mpi.Max, 3, -4, 3)
		checkFetchAndOp(ctx, c, mpi.BitAnd, 6, 3, 2)
		checkFetchAndOp[uint16](ctx, c, mpi.BitOr, 6, 3, 7)
		checkFetchAndOp[uint64](ctx, c, mpi.BitXor, 6, 3, 5)
		checkFetchAndOp(ctx, c, mpi.LogicalAnd, true, false, false)
		checkFetchAndOp(ctx, c, mpi.LogicalOr, false, true, true)
		checkFetchAndOp(ctx, c, mpi.LogicalXor, true, true, false)
		checkFetchAndOp(ctx, c, mpi.MinLoc, mpi.Loc[float64]{Value: 2, Index: 5}, mpi.Loc[float64]{Value: 2, Index: 1}, mpi.Loc[float64]{Value: 2, Index: 1})
		checkFetchAndOp(ctx, c, mpi.MaxLoc, mpi.Loc[int]{Value: 2, Index: 5}, mpi.Loc[int]{Value: 1}, mpi.Loc[int]{Value: 2, Index: 5})
		checkFetchAndOp(ctx, c, mpi.Replace, [9000]int{1}, [9000]int{8999: 2}, [9000]int{8999: 2})
	},

	// Every addition must see a count that no other has seen, element by element, whichever call makes it.
	"all ranks add and fetch": func(ctx context.Context, c *mpi.Comm) {
		const rounds = 6
		n := scaled(20_000, 5000)
		withBothWindows(ctx, c, n, func(w *rma.Window[int64]) {
			r, ones := w.At(0), slices.Repeat([]int64{1}, n)
			results := tabulate(rounds, func(int) []int64 { return make([]int64, n) })
			held := value(w.LockAll(ctx))
			for _, result := range results[:rounds-1] {
				must(rma.GetAccumulate(r, ones, result, 0, mpi.Sum))
			}
			results[rounds-1][0] = value(rma.FetchAdd(ctx, r, 1, 0))
			value(rma.RgetAccumulate(r, ones[1:], results[rounds-1][1:], 1, mpi.Sum).Wait(ctx))
			must(held.Unlock(ctx))
			seen := make([]int64, n)
			for i := range seen {
				for round, result := range results {
					expect(round == 0 || result[i] > results[round-1][i], "element %d: the accumulations were out of order", i)
					seen[i] += 1 << result[i]
				}
			}
			must(mpi.Allreduce(ctx, c, seen, seen, mpi.Sum))
			equalSlices("the counts seen", seen, slices.Repeat([]int64{1<<(rounds*c.Size()) - 1}, n))
			wantError(rma.GetAccumulate(r, ones, ones, 0, mpi.Sum), mpi.ErrInvalidArgument, "overlap")
			wantError(rma.GetAccumulate(r, ones[1:], seen, 0, mpi.Sum), mpi.ErrInvalidArgument, "as many")
			wantError(rma.GetAccumulate(r, nil, seen, 1, rma.NoOp), rma.ErrOutOfRange)
		})
	},

	"requests for single operations": func(ctx context.Context, c *mpi.Comm) {
		withBothWindows(ctx, c, long, func(w *rma.Window[byte]) {
			r, buf := w.At((c.Rank()+1)%c.Size()), pattern(long, c.Rank())
			value(rma.Rput(r, buf, 0).Wait(ctx))
			clear(buf)
			must(w.Flush(ctx))
			value(rma.Raccumulate(r, buf, 0, mpi.BitOr).Wait(ctx))
			must(w.Flush(ctx))
			get := rma.Rget(r, buf, 0)
			<-get.Done()
			checkPattern(buf, c.Rank())
			value(get.Wait(ctx))
			wantErrorFrom("rma.Rget", errorOf(rma.Rget(r, buf, 1).Wait(ctx)))
		})
	},

	"an exclusive lock keeps LockAll out": func(ctx context.Context, c *mpi.Comm) {
		withBothWindows(ctx, c, 1, func(w *rma.Window[int]) {
			var exclusive *rma.Lock
			if c.Rank() == 0 {
				exclusive = value(w.Lock(ctx, rma.Exclusive, 2))
			}
			must(c.Barrier(ctx))
			wantError(withShortTimeout(ctx, func(ctx context.Context) error { return errorOf(w.LockAll(ctx)) }), context.DeadlineExceeded)
			must(value(w.Lock(ctx, rma.Exclusive, 0)).Unlock(ctx)) // the attempts have left no lock behind
			must(c.Barrier(ctx))
			if c.Rank() == 0 {
				must(exclusive.Unlock(ctx))
			}
			all := value(w.LockAll(ctx))
			for rank := range c.Size() {
				must(rma.Accumulate(w.At(rank), one(), 0, mpi.Sum))
			}
			must(errors.Join(c.Barrier(ctx), all.Unlock(ctx), c.Barrier(ctx)))
			equal(w.Data()[0], c.Size())
		})
	},

	"post, start, complete and wait": func(ctx context.Context, c *mpi.Comm) {
		next, previous := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
		withBothWindows(ctx, c, 2, func(w *rma.Window[int]) {
			wantError(w.Wait(ctx), mpi.ErrInvalidArgument, "call Post first")
			wantError(w.Complete(ctx), mpi.ErrInvalidArgument, "call Start first")
			wantError(w.Post(next, next), mpi.ErrInvalidArgument, "origins has rank")
			wantError(withShortTimeout(ctx, func(ctx context.Context) error { return w.Start(ctx, next, previous) }), context.DeadlineExceeded)
			must(c.Barrier(ctx))
			for round := range 20 {
				must(w.Post(previous, next))
				if round == 0 {
					wantError(w.Post(), mpi.ErrInvalidArgument, "exposed already")
					wantError(withShortTimeout(ctx, w.Wait), context.DeadlineExceeded)
					equal(value(w.Test()), false)
					must(c.Barrier(ctx))
				}
				must(w.Start(ctx, next, previous))
				mine := []int{100*round + c.Rank()}
				must(errors.Join(rma.Put(w.At(next), mine, 0), rma.Put(w.At(previous), mine, 1), w.Complete(ctx)))
				if round%2 == 0 {
					must(w.Wait(ctx))
				} else {
					eventually(func() bool { return value(w.Test()) })
				}
				equalSlices("the halo", w.Data(), []int{100*round + previous, 100*round + next})
			}
		})
	},

	// The ranks build one list, whose links are regions, and each then walks it.
	"a list in a dynamic window": func(ctx context.Context, c *mpi.Comm) {
		type node struct {
			Value int
			Next  rma.Region
		}
		w := value(rma.AllocWindow[node](ctx, c, 1)) // rank 0's part is the head
		nodes := []node{{Value: 1 << c.Rank()}}
		mine := value(w.Attach(ctx, nodes))
		equal(mine.Rank, c.Rank())
		nodes[0].Next = value(rma.FetchAndOp(ctx, w.At(0), node{Next: mine}, 0, mpi.Replace)).Next
		must(w.Fence(ctx))
		at, sum := []node{value(rma.FetchAndOp(ctx, w.At(0), node{}, 0, rma.NoOp))}, 0
		for at[0].Next != (rma.Region{}) {
			r := value(w.Open(at[0].Next))
			must(errors.Join(rma.Get(r, at, 0), w.FlushLocal(ctx)))
			sum += at[0].Value
		}
		equal(sum, 1<<c.Size()-1)
		must(w.Free(ctx))
	},

	"a dynamic window's regions come and go": func(ctx context.Context, c *mpi.Comm) {
		next, previous := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
		w := value(rma.DynamicWindow[byte](ctx, c))
		wantError(errorOf(w.Open(rma.Region{})), mpi.ErrInvalidArgument, "did not come from Attach")
		var old rma.Region
		for round := range 2 {
			buf := make([]byte, long)
			regions := []rma.Region{value(w.Attach(ctx, buf)), {}}
			value(mpi.Sendrecv(ctx, c, regions[:1], previous, 0, regions[1:], next, 0))
			if round > 0 { // the new region has the old one's id
				wantError(errorOf(w.Open(old)), rma.ErrStale, "detached")
			}
			held := value(w.Lock(ctx, rma.Exclusive, next))
			must(errors.Join(rma.Put(value(w.Open(regions[1])), pattern(long, c.Rank()), 0), held.Unlock(ctx), c.Barrier(ctx)))
			checkPattern(buf, previous)
			wantError(w.Detach(ctx, regions[1]), mpi.ErrInvalidArgument, "no such region")
			must(errors.Join(w.Detach(ctx, regions[0]), w.Fence(ctx)))
			old = regions[1]
		}
		must(w.Free(ctx))
	},
})

var _ = defineScenarios(map[string]scenario{
	"a shared window": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.SplitByHost(ctx))
		if c.Size() < world.Size() {
			wantError(errorOf(rma.AllocSharedWindow[int](ctx, world, 1)), mpi.ErrInvalidArgument, "different hosts", "SplitByHost")
		}
		wantError(errorOf(rma.AllocSharedWindow[int](ctx, c, -c.Rank()-1)), mpi.ErrInvalidArgument, "no slice has")
		w := value(rma.AllocSharedWindow[int64](ctx, c, 1000*(c.Size()-1-c.Rank())+2*(1-min(c.Rank(), 1)))) // the last of several has nothing
		copy(w.Data(), numbers(c.Rank(), 0, len(w.Data())))
		must(w.Fence(ctx))
		for rank := range c.Size() {
			theirs, got := value(w.DataAt(rank)), make([]int64, w.At(rank).Len())
			must(errors.Join(rma.Get(w.At(rank), got, 0), w.Flush(ctx)))
			equalSlices("a neighbor's part", theirs, numbers(rank, 0, len(got)))
			equalSlices("the same by Get", got, theirs)
		}
		must(w.Fence(ctx))
		counters := value(w.DataAt(0))
		for range 100 {
			atomic.AddInt64(&counters[0], 1)
			value(rma.FetchAdd(ctx, w.At(0), 1, 1))
		}
		must(w.Fence(ctx))
		equalSlices("the counters", counters[:2], []int64{number(0, 0) + 100*int64(c.Size()), number(0, 1) + 100*int64(c.Size())})
		wantError(errorOf(w.DataAt(-1)), rma.ErrOutOfRange)
		r := w.At(0)
		must(w.Free(ctx))
		wantError(rma.Put(r, []int64{1}, 0), rma.ErrStale)

		plain := value(rma.AllocWindow[int](ctx, c, 1))
		wantError(errorOf(plain.DataAt(0)), mpi.ErrInvalidArgument, "AllocSharedWindow")
		must(plain.Free(ctx))
	},
})
