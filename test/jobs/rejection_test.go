package jobs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

func TestOneRankFailsItsChecks(t *testing.T) {
	runOn(t, []setup{inProcess, sm}, 2, "one rank fails its checks")
	if !testing.Short() {
		runOn(t, []setup{sm, mixedHosts}, 4, "one rank fails its checks")
	}
}

func TestEveryRankFailsItsChecks(t *testing.T) {
	runOn(t, []setup{inProcess}, 3, "every rank fails its checks")
	if !testing.Short() {
		runOn(t, []setup{sm, mixedHosts}, 4, "every rank fails its checks")
	}
}

func TestRejectionsThatAreNotCollectives(t *testing.T) {
	runOn(t, []setup{inProcess, sm}, 3, "one rank's agreement is cancelled", "one rank has freed", "groups that differ", "one rank's part of a window is bad")
}

// An attempt is one rank's part in a collective. If wrong is set, the rank passes a bad argument or
// a cancelled context.
type attempt struct {
	context.Context
	*mpi.Cart
	wrong bool
}

// pick returns the argument right, or the argument wrong if the attempt is wrong.
func pick[T any](a attempt, right, wrong T) T {
	if a.wrong {
		return wrong
	}
	return right
}

func (a attempt) one() []int              { return []int{7} }
func (a attempt) each() []int             { return slices.Repeat([]int{7}, a.Size()) }
func (a attempt) counts() []int           { return slices.Repeat([]int{1}, a.Size()) }
func (a attempt) root() int               { return pick(a, 0, -1) }
func (a attempt) sum() func() mpi.Op[int] { return pick(a, mpi.Sum[int], nil) }

func (a attempt) wait(r mpi.Request) error { return errorOf(r.Wait(a)) }

// ctx returns the attempt's context, or a cancelled one if the attempt is wrong.
func (a attempt) ctx() context.Context {
	ended, cancel := context.WithCancel(a)
	cancel()
	return pick(a, a.Context, ended)
}

// checkResult checks that a call which succeeds leaves want in got.
func checkResult(err error, got []int, want int) error {
	expect(err != nil || got[0] == want, "got %d, want %d", got[0], want)
	return err
}

var attempts = map[string]func(a attempt) error{
	"Barrier": func(a attempt) error { return a.Barrier(a.ctx()) },
	"Bcast": func(a attempt) error {
		buf := []int{7 + a.Rank()}
		return checkResult(mpi.Bcast(a, a.Comm, buf, a.root()), buf, 7)
	},
	"a long Bcast": func(a attempt) error { return mpi.Bcast(a, a.Comm, make([]byte, 40_000), a.root()) },
	"Bcast of pointers": func(a attempt) error {
		if a.wrong {
			return mpi.Bcast(a, a.Comm, []string{""}, 0)
		}
		return mpi.Bcast(a, a.Comm, a.one(), 0)
	},
	"Gather":  func(a attempt) error { return mpi.Gather(a, a.Comm, a.one(), a.each(), a.root()) },
	"Gatherv": func(a attempt) error { return mpi.Gatherv(a, a.Comm, a.one(), a.each(), a.counts(), nil, a.root()) },
	"Scatter": func(a attempt) error {
		buf := []int{0}
		return checkResult(mpi.Scatter(a, a.Comm, a.each(), buf, a.root()), buf, 7)
	},
	"Scatterv":  func(a attempt) error { return mpi.Scatterv(a, a.Comm, a.each(), a.counts(), nil, a.one(), a.root()) },
	"Allgather": func(a attempt) error { return mpi.Allgather(a, a.Comm, a.one(), pick(a, a.each(), nil)) },
	"Allgatherv": func(a attempt) error {
		return mpi.Allgatherv(a, a.Comm, a.one(), a.each(), pick(a, a.counts(), nil), nil)
	},
	"Alltoall": func(a attempt) error { return mpi.Alltoall(a, a.Comm, a.each(), pick(a, a.each(), nil)) },
	"Alltoallv": func(a attempt) error {
		return mpi.Alltoallv(a, a.Comm, a.each(), a.counts(), nil, a.each(), a.counts(), pick(a, nil, a.counts()))
	},
	"Reduce":         func(a attempt) error { return mpi.Reduce(a, a.Comm, a.one(), a.one(), a.sum(), 0) },
	"Allreduce":      func(a attempt) error { return mpi.Allreduce(a, a.Comm, a.one(), pick(a, a.one(), nil), mpi.Sum) },
	"AllreduceValue": func(a attempt) error { return errorOf(mpi.AllreduceValue(a.ctx(), a.Comm, 7, mpi.Sum)) },
	"ReduceScatter":  func(a attempt) error { return mpi.ReduceScatter(a, a.Comm, a.each(), a.one(), a.sum()) },
	"ReduceScatterv": func(a attempt) error {
		return mpi.ReduceScatterv(a, a.Comm, a.each(), a.one(), pick(a, a.counts(), a.each()), mpi.Sum)
	},
	"Scan": func(a attempt) error {
		buf := a.one()
		return checkResult(mpi.Scan(a, a.Comm, buf, buf, a.sum()), buf, 7*(a.Rank()+1))
	},
	"Exscan":            func(a attempt) error { return mpi.Exscan(a, a.Comm, a.one(), a.one(), a.sum()) },
	"NeighborAllgather": func(a attempt) error { return mpi.NeighborAllgather(a, a.Cart, a.one(), pick(a, []int{0, 0}, nil)) },
	"NeighborAlltoall":  func(a attempt) error { return mpi.NeighborAlltoall(a, a.Cart, []int{7, 7}, pick(a, []int{0, 0}, nil)) },

	"Ibcast":     func(a attempt) error { return a.wait(mpi.Ibcast(a.Comm, a.one(), a.root())) },
	"Iallreduce": func(a attempt) error { return a.wait(mpi.Iallreduce(a.Comm, a.one(), a.one(), a.sum())) },
	"Iallreduce behind an Ibarrier": func(a attempt) error {
		before, req := a.Ibarrier(), mpi.Iallreduce(a.Comm, a.one(), a.one(), a.sum())
		must(a.wait(before))
		return a.wait(req)
	},

	"GathervAlloc": func(a attempt) error {
		_, _, err := mpi.GathervAlloc(a, a.Comm, a.one(), a.root())
		return err
	},
	"ScattervAlloc": func(a attempt) error { // a rank that is wrong takes itself for the root
		return errorOf(mpi.ScattervAlloc(a, a.Comm, a.each(), pick(a, a.counts(), nil), pick(a, 0, a.Rank())))
	},
	"AllgathervAlloc": func(a attempt) error {
		_, _, err := mpi.AllgathervAlloc(a.ctx(), a.Comm, a.one())
		return err
	},
	"AlltoallvAlloc": func(a attempt) error {
		_, _, err := mpi.AlltoallvAlloc(a, a.Comm, a.each(), pick(a, a.counts(), nil))
		return err
	},
	"BcastGob":  func(a attempt) error { return errorOf(mpi.BcastGob(a, a.Comm, "word", a.root())) },
	"GatherGob": func(a attempt) error { return errorOf(mpi.GatherGob(a, a.Comm, "word", a.root())) },

	"AllgatherGob": func(a attempt) error { return errorOf(mpi.AllgatherGob(a.ctx(), a.Comm, "word")) },
	"ScatterGob": func(a attempt) error {
		return errorOf(mpi.ScatterGob(a, a.Comm, pick(a, a.each(), nil), pick(a, 0, a.Rank())))
	},
	"IallgatherGob": func(a attempt) error { return a.wait(mpi.IallgatherGob(a.Comm, 7, pick(a, new([]int), nil))) },

	"AllreduceInit":  func(a attempt) error { return a.wait(mpi.AllreduceInit(a.Comm, a.one(), a.one(), a.sum()).Start()) },
	"View.Bcast":     func(a attempt) error { return pick(a, view(), mpi.View{}).Bcast(a, a.Comm, 0) },
	"Alltoallw":      func(a attempt) error { return mpi.Alltoallw(a, a.Comm, views(a.Size()), views(pick(a, a.Size(), 0))) },
	"SparseExchange": func(a attempt) error { return errorOf(mpi.SparseExchange(a, a.Comm, map[int][]int{a.root(): a.one()})) },
	"NeighborAlltoallvAlloc": func(a attempt) error {
		return errorOfThree(mpi.NeighborAlltoallvAlloc(a, a.Cart, two(), pick(a, two(), nil)))
	},

	"DistGraphCreate": func(a attempt) error { return wantCreationError(a.DistGraphCreate(a, []mpi.Edge{{To: a.root()}})) },
	"DistGraphCreateAdjacent": func(a attempt) error {
		return wantCreationError(a.DistGraphCreateAdjacent(a, pick(a, nil, []int{-1}), nil))
	},
	"SplitInter": func(a attempt) error {
		return wantCreationError(a.SplitInter(a, a.Rank()%2, pick(a, 1-a.Rank()%2, -7)))
	},
	"Dup":         func(a attempt) error { return wantCreationError(a.Dup(a.ctx())) },
	"Split":       func(a attempt) error { return wantCreationError(a.Split(a, pick(a, 0, -2), 0)) },
	"SplitByHost": func(a attempt) error { return wantCreationError(a.SplitByHost(a.ctx())) },
	"Create": func(a attempt) error {
		return wantCreationError(a.Create(a.ctx(), a.Group()))
	},
	"CartCreate, too large":     func(a attempt) error { return wantCreationError(a.CartCreate(a, []int{pick(a, 1, 99)}, nil)) },
	"CartCreate, not divisible": func(a attempt) error { return wantCreationError(a.CartCreate(a, []int{0, pick(a, 1, 99)}, nil)) },
	"CartCreate, periodic":      func(a attempt) error { return wantCreationError(a.CartCreate(a, []int{0}, pick(a, nil, []bool{}))) },
	"Sub":                       func(a attempt) error { return wantCreationError(a.Sub(a, pick(a, []bool{true}, nil)...)) },
	"AllocWindow":               func(a attempt) error { return wantCreationError(rma.AllocWindow[int](a.ctx(), a.Comm, 1)) },
	"BindWindow":                func(a attempt) error { return wantCreationError(rma.BindWindow(a.ctx(), a.Comm, a.one())) },
}

// wantCreationError checks that a call failed to make a communicator or window. No rank may get one
// that another rank lacks.
func wantCreationError[T any](_ T, err error) error {
	expect(err != nil, "it was made without one of its ranks")
	return err
}

// isLocalError reports whether err is what the rank that made the mistake should get.
func isLocalError(err error) bool {
	return errors.Is(err, mpi.ErrInvalidArgument) || errors.Is(err, context.Canceled)
}

// forEveryAttempt calls try for all the attempts concurrently, each on a periodic grid of its own.
// It tries each twice: on a new grid, and on one that has had enough collectives to get a shared
// area.
func forEveryAttempt(ctx context.Context, world *mpi.Comm, try func(name string, ring *mpi.Cart)) {
	var all sync.WaitGroup
	for _, name := range slices.Sorted(maps.Keys(attempts)) {
		for _, warmUp := range []int{0, 9} {
			ring := value(world.CartCreate(ctx, []int{0}, []bool{true}))
			all.Go(func() {
				for range warmUp {
					must(ring.Barrier(ctx))
				}
				try(name, ring)
				must(ring.Free())
			})
		}
	}
	all.Wait()
}

var _ = defineScenarios(map[string]scenario{
	"one rank fails its checks": func(ctx context.Context, world *mpi.Comm) {
		for _, badRank := range []int{0, world.Size() - 1} {
			namesBadRank := func(err error) bool {
				return errors.Is(err, mpi.ErrBroken) && strings.Contains(err.Error(), fmt.Sprintf("rank %d could not start", badRank))
			}
			forEveryAttempt(ctx, world, func(name string, ring *mpi.Cart) {
				a := attempt{ctx, ring, ring.Rank() == badRank}
				err := attempts[name](a)
				expect(pick(a, err == nil || namesBadRank(err), isLocalError(err)), "%s, which is wrong on rank %d: %v", name, badRank, err)
				sum, err := mpi.AllreduceValue(ctx, ring.Comm, 100, mpi.Sum)
				expect(namesBadRank(err), "after %s, which is wrong on rank %d: %d, %v", name, badRank, sum, err)
			})
		}
		part := value(world.Split(ctx, world.Rank()/(world.Size()-1), 0))
		wantError(errorOf(part.Create(ctx, world.Group())), mpi.ErrInvalidArgument)
		must(part.Barrier(ctx))
	},

	"every rank fails its checks": func(ctx context.Context, world *mpi.Comm) {
		forEveryAttempt(ctx, world, func(name string, ring *mpi.Cart) {
			for step := range 2 {
				err := attempts[name](attempt{ctx, ring, true})
				expect(isLocalError(err), "%s: %v", name, err)
				sum, err := mpi.AllreduceValue(ctx, ring.Comm, step, mpi.Sum)
				expect(err == nil && sum == step*ring.Size(), "after %s: %d, %v", name, sum, err)
			}
		})
		for range 20 { // Free and Finalize overtake these
			wantError(mpi.Bcast(ctx, world, []int{0}, -1), mpi.ErrInvalidArgument)
		}
	},

	"one rank's agreement is cancelled": func(ctx context.Context, c *mpi.Comm) {
		a := attempt{ctx, nil, c.Rank() == 1}
		wantError(errorOf(c.Agree(a.ctx(), true)), mpi.ErrCancelled, pick(a, "rank 1 could not start", "Agree"))
		wantError(errorOf(c.Shrink(a.ctx())), mpi.ErrCancelled, pick(a, "rank 1 could not start", "Shrink"))
		equal(value(c.Agree(ctx, true)), true)
		equal(value(c.Shrink(ctx)).Size(), c.Size())
	},

	"one rank has freed": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		if c.Rank() == 1 {
			must(c.Free())
			wantError(c.Barrier(ctx), mpi.ErrInvalidArgument, "freed")
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrInvalidArgument, "freed")
		} else {
			wantError(c.Barrier(ctx), mpi.ErrBroken, "rank 1 could not start")
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrCancelled, "rank 1 could not start")
		}
	},

	"one rank's part of a window is bad": func(ctx context.Context, c *mpi.Comm) {
		a := attempt{ctx, nil, c.Rank() == 1}
		_, err := rma.AllocWindow[int](ctx, c, pick(a, 1, -1))
		wantError(err, pick(a, mpi.ErrCancelled, mpi.ErrInvalidArgument), "rank 1 could not make")
		must(value(rma.AllocWindow[int](ctx, c, 1)).Free(ctx))
	},

	// Rank 0's group is just the ranks that name it as their first, yet rank 1 gave another.
	"groups that differ": func(ctx context.Context, c *mpi.Comm) {
		g := value(c.Group().Incl([][]int{{0, 1}, {0, 1, 2}, {}}[c.Rank()]...))
		_, err := c.Create(ctx, g)
		if c.Rank() < 2 {
			wantError(err, mpi.ErrInvalidArgument, "did not all give the same")
		}
	},
})
