package jobs

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
)

func TestCommunicators(t *testing.T) { runOn(t, transports, 6, communicatorScenarios...) }

func TestManyCommunicators(t *testing.T) {
	if raceDetectorOn() || testing.Short() {
		t.Skip("slow")
	}
	sm.run(t, 2, "many communicators")
}

func TestCollectivesDoNotAllocate(t *testing.T) {
	if raceDetectorOn() {
		t.Skip("the race detector allocates")
	}
	runOn(t, []setup{sm, tcp, mixedHosts}, 4, "steady collectives")
}

func TestDimsCreate(t *testing.T) {
	for _, test := range []struct {
		ranks      int
		dims, want []int
	}{
		{1, []int{0, 0}, []int{1, 1}}, {7, []int{0, 0}, []int{7, 1}}, {72, []int{0, 0}, []int{9, 8}},
		{360, []int{0, 0, 0}, []int{10, 6, 6}}, {24, []int{0, 3, 0}, []int{4, 3, 2}}, {6, []int{2, 3}, []int{2, 3}},
		{7, []int{0, 3}, nil}, {6, []int{2, 2}, nil}, {0, []int{0}, nil}, {4, []int{-2, 0}, nil},
	} {
		if got, err := mpi.DimsCreate(test.ranks, test.dims); !slices.Equal(got, test.want) || (err != nil) != (test.want == nil) {
			t.Errorf("DimsCreate(%d, %v) = %v, %v; want %v", test.ranks, test.dims, got, err, test.want)
		}
	}
}

// A cancelOnWait is a context that is cancelled when a call asks for its Done channel in order to
// sleep, and so never before the call has started.
type cancelOnWait struct {
	context.Context
	cancel context.CancelFunc
}

func (c cancelOnWait) Done() <-chan struct{} {
	c.cancel()
	return c.Context.Done()
}

var communicatorScenarios = defineScenarios(map[string]scenario{
	"contexts are apart": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 1 {
			time.Sleep(20 * time.Millisecond) // rank 0's message on the duplicate comes before it exists here
		}
		dup, got := value(c.Dup(ctx)), []int{0}
		switch c.Rank() {
		case 0:
			must(mpi.Send(ctx, dup, []int{1}, 1, 0))
			must(mpi.Send(ctx, c, []int{2}, 1, 0))
		case 1:
			value(mpi.Recv(ctx, c, got, mpi.AnySource, mpi.AnyTag))
			equal(got[0], 2)
			value(mpi.Recv(ctx, dup, got, mpi.AnySource, mpi.AnyTag))
			equal(got[0], 1)
		}
		must(dup.Free())
		for _, err := range []error{dup.Free(), dup.Barrier(ctx), mpi.Send(ctx, dup, got, 0, 0), errorOf(dup.Dup(ctx)), c.Free(), c.Self().Free()} {
			wantError(err, mpi.ErrInvalidArgument, "free")
		}
	},

	"split": func(ctx context.Context, c *mpi.Comm) {
		half := value(c.Split(ctx, c.Rank()%2, -c.Rank()))
		equal([2]int{half.Rank(), half.Size()}, [2]int{2 - c.Rank()/2, 3})
		got := []int{0}
		st := value(mpi.Sendrecv(ctx, half, []int{c.Rank()}, (half.Rank()+1)%3, 0, got, mpi.AnySource, 0))
		equal([2]int{st.Source, got[0]}, [2]int{(half.Rank() + 2) % 3, (c.Rank() + 2) % 6})
		equal(value(c.Split(ctx, min(c.Rank()-1, 0), 0)) == nil, c.Rank() == 0)
		wantError(errorOf(c.Split(ctx, -2, 0)), mpi.ErrInvalidArgument)
		equal(value(c.SplitByHost(ctx)).Rank(), c.Rank())
		equal(value(mpi.AllreduceValue(ctx, half.Self(), 5, mpi.Sum)), 5)
	},

	"groups": func(ctx context.Context, c *mpi.Comm) {
		all := c.Group()
		ranks := func(g mpi.Group) []int { return tabulate(g.Size(), func(i int) int { return g.Translate(i, all) }) }
		some, rest := value(all.Incl(4, 1, 3)), value(all.Excl(0, 1))
		equalSlices("union", ranks(some.Union(rest)), []int{4, 1, 3, 2, 5})
		equalSlices("intersection", ranks(some.Intersection(rest)), []int{4, 3})
		equalSlices("difference", ranks(rest.Difference(some)), []int{2, 5})
		equal(mpi.Group{}.Union(all).Rank(), c.Rank())
		wantError(errorOf(all.Incl(1, 1)), mpi.ErrInvalidArgument)
		made := value(c.Create(ctx, some))
		equal(made == nil, some.Rank() == mpi.Undefined)
		if made != nil {
			got, _, err := mpi.AllgathervAlloc(ctx, made, []int{c.Rank()})
			must(err)
			equalSlices("members", got, []int{4, 1, 3})
			wantError(errorOf(made.Create(ctx, all)), mpi.ErrInvalidArgument, "not in the communicator")
		}
	},

	"goroutines on their own communicators": func(ctx context.Context, c *mpi.Comm) {
		var all sync.WaitGroup
		for g := range 6 {
			dup := value(c.Dup(ctx))
			all.Go(func() {
				for i := range 30 {
					equal(value(mpi.AllreduceValue(ctx, dup, g+i, mpi.Sum)), (g+i)*c.Size())
				}
				must(dup.Free())
			})
		}
		all.Wait()
	},

	"nonblocking collectives advance by themselves": func(ctx context.Context, c *mpi.Comm) {
		sum, word := []int{1}, []int{c.Rank()}
		reqs := []mpi.Request{mpi.Iallreduce(c, sum, sum, mpi.Sum), c.Ibarrier(), mpi.Ibcast(c, word, 2)}
		if c.Rank() == 0 { // rank 0 waits for its requests only after rank 5's are complete
			value(mpi.Recv(ctx, c, []byte{}, 5, 0))
		}
		equal(value(mpi.AllreduceValue(ctx, c.Self(), 1, mpi.Max)), 1)
		if c.Rank()%2 == 0 {
			must(c.Barrier(ctx)) // queues behind the nonblocking collectives
		}
		must(mpi.WaitAll(ctx, reqs...))
		equal([2]int{sum[0], word[0]}, [2]int{6, 2})
		if c.Rank() == 5 {
			must(mpi.Send(ctx, c, []byte{}, 0, 0))
		}
		if c.Rank()%2 == 1 {
			value(c.Ibarrier().Wait(ctx))
		}
	},

	"a cancelled collective breaks its communicator": func(ctx context.Context, world *mpi.Comm) {
		for _, nonblocking := range []bool{false, true} {
			c := value(world.Dup(ctx))
			must(c.Barrier(ctx))
			switch {
			case c.Rank() == 0 && nonblocking:
				req := c.Ibarrier()
				must(req.Cancel())
				wantError(errorOf(req.Wait(ctx)), mpi.ErrBroken, "Ibarrier")
			case c.Rank() == 0:
				brief, cancel := context.WithCancel(ctx)
				wantError(c.Barrier(cancelOnWait{brief, cancel}), context.Canceled)
				wantError(mpi.Send(ctx, c, []int{1}, 1, 0), mpi.ErrBroken)
			case c.Rank() > 1:
				wantError(c.Barrier(ctx), mpi.ErrBroken, "rank 0 cancelled")
			}
			must(world.Barrier(ctx))
			wantError(c.Barrier(ctx), mpi.ErrBroken)
		}
	},

	"bad collective arguments": func(ctx context.Context, c *mpi.Comm) {
		buf, ones := make([]int, 20), slices.Repeat([]int{1}, 6)
		for phrase, err := range map[string]error{
			"must have 12, not 11":   mpi.Allgather(ctx, c, make([]int, 2), buf[:11]),
			"own block":              mpi.Allgather(ctx, c, buf[1:3], buf[:12]),
			"as many":                mpi.Scan(ctx, c, buf[:2], buf[2:5], mpi.Sum),
			"not the same slice":     mpi.Allreduce(ctx, c, buf[:2], buf[1:3], mpi.Sum),
			"operation is missing":   mpi.Allreduce(ctx, c, buf, buf, nil),
			"cannot share equally":   mpi.Alltoall(ctx, c, buf, buf),
			"2 counts for 6 ranks":   mpi.Allgatherv(ctx, c, ones[:1], buf, ones[:2], nil),
			"add up to":              mpi.ReduceScatterv(ctx, c, buf, ones[:1], ones, mpi.Sum),
			"blocks 0 and 5 overlap": mpi.Allgatherv(ctx, c, ones[:1], buf, ones, []int{9, 1, 2, 3, 4, 9}),
			"not within":             mpi.Allgatherv(ctx, c, ones[:1], buf, ones, []int{0, 1, 2, 3, 4, 20}),
			"count is 1":             mpi.Gatherv(ctx, c, ones[:2], buf[:6], ones, nil, c.Rank()),
			"Ireduce with root 6":    errorOf(mpi.Ireduce(c, buf, buf, mpi.Sum, 6).Wait(ctx)),
			"holds a pointer":        mpi.Bcast(ctx, c, []string{""}, 0),
		} {
			wantError(err, mpi.ErrInvalidArgument, phrase)
		}
	},

	"forms that allocate": func(ctx context.Context, c *mpi.Comm) {
		me, counts := c.Rank(), []int{0, 1, 2, 3, 4, 5}
		all, gotCounts, err := mpi.GathervAlloc(ctx, c, numbers(me, 0, me), 2)
		must(err)
		if me == 2 {
			equalSlices("counts", gotCounts, counts)
		}
		equalSlices("scattered", value(mpi.ScattervAlloc(ctx, c, all, gotCounts, 2)), numbers(me, 0, me))
		in, gotCounts, err := mpi.AlltoallvAlloc(ctx, c, slices.Repeat([]int{me}, 15), counts)
		must(err)
		equalSlices("counts", gotCounts, slices.Repeat([]int{me}, 6))
		equalSlices("blocks", in, tabulate(6*me, func(i int) int { return i / me }))
		equal(value(mpi.AllreduceValue(ctx, c, mpi.Loc[float64]{Value: float64(me % 3), Index: me}, mpi.MaxLoc)), mpi.Loc[float64]{Value: 2, Index: 2})
	},

	"gob": func(ctx context.Context, c *mpi.Comm) {
		words := map[string]int{strings.Repeat("x", long): c.Rank()}
		equal(slices.Max(slices.Collect(maps.Values(value(mpi.BcastGob(ctx, c, words, 3))))), 3)
		names := value(mpi.GatherGob(ctx, c, strings.Repeat("a", c.Rank()), 1))
		if c.Rank() == 1 {
			equal(strings.Join(names, ","), ",a,aa,aaa,aaaa,aaaaa")
		}
		expect(errorOf(mpi.BcastGob(ctx, c, func() {}, 0)) != nil, "a function was broadcast")
		wantError(mpi.SendGob[*int](ctx, c, nil, 0, 0), mpi.ErrInvalidArgument, "nil pointer")
		for range 2 {
			must(mpi.SendGob(ctx, c, []string{"a", "b"}, c.Rank(), 0))
		}
		got, _, err := mpi.RecvGob[[]string](ctx, c, c.Rank(), 0)
		must(err)
		equalSlices("strings", got, []string{"a", "b"})
		_, _, err = mpi.RecvGob[float64](ctx, c, c.Rank(), 0)
		wantError(err, mpi.ErrTypeMismatch)
	},

	"grids": func(ctx context.Context, c *mpi.Comm) {
		g := value(c.CartCreate(ctx, []int{0, 0}, []bool{false, true}))
		me := g.Rank()
		equalSlices("dims", g.Dims(), []int{3, 2})
		equalSlices("coords", g.Coords(me), []int{me / 2, me % 2})
		equal([2]int{value(g.RankAt(1, -1)), value(g.RankAt(3, 0))}, [2]int{3, mpi.ProcNull})
		above, below, err := g.Shift(0, 1)
		must(err)
		equal([2]bool{above == mpi.ProcNull, below == me+2}, [2]bool{me < 2, me < 4})

		got, want := []int{-1, -1, -1, -1}, []int{-1, -1, 10*(me^1) + 3, 10*(me^1) + 2}
		if me >= 2 {
			want[0] = 10*above + 1
		}
		if me < 4 {
			want[1] = 10 * below
		}
		must(mpi.NeighborAlltoall(ctx, g, tabulate(4, func(i int) int { return 10*me + i }), got))
		equalSlices("NeighborAlltoall", got, want)
		value(mpi.IneighborAllgather(g, []int{me}, got).Wait(ctx))
		equalSlices("NeighborAllgather", got[2:], []int{me ^ 1, me ^ 1})
		value(mpi.IneighborAlltoall(g, tabulate(4, func(i int) int { return 10*me + i }), got).Wait(ctx))
		equalSlices("IneighborAlltoall", got, want)
		must(mpi.NeighborAllgather(ctx, g, []int{me}, got))
		equalSlices("blocking NeighborAllgather", got[2:], []int{me ^ 1, me ^ 1})

		column := value(g.Sub(ctx, true, false))
		equal([2]int{column.Rank(), value(mpi.AllreduceValue(ctx, column.Comm, me, mpi.Sum))}, [2]int{me / 2, 6 + 3*(me%2)})
		equal(value(c.CartCreate(ctx, []int{2, 2}, nil)) == nil, me >= 4)
		wantError(errorOf(c.CartCreate(ctx, []int{7}, nil)), mpi.ErrInvalidArgument)
	},
})

var _ = defineScenarios(map[string]scenario{
	"many communicators": func(ctx context.Context, c *mpi.Comm) {
		runtime.GC()
		before := memStats().HeapAlloc
		for range 2 {
			live := tabulate(100_000, func(int) *mpi.Comm { return value(c.Dup(ctx)) })
			runtime.GC()
			expect(memStats().HeapAlloc-before < 60<<20, "100,000 communicators take %d bytes", memStats().HeapAlloc-before)
			for i, dup := range live {
				if i%1000 == 0 {
					equal(value(mpi.AllreduceValue(ctx, dup, i, mpi.Sum)), 2*i)
				}
				must(dup.Free())
			}
		}
		for range 100 { // each gets shared memory of its own
			dup := value(c.Dup(ctx))
			for range 20 {
				must(dup.Barrier(ctx))
			}
			must(dup.Free())
		}
		expect(ownedSharedMemory() < 8<<20, "%d bytes of shared memory", ownedSharedMemory())
	},

	"steady collectives": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{1, 10_000} {
			one, other, all, each := make([]float64, n), make([]float64, n), make([]float64, n*c.Size()), make([]float64, n*c.Size())
			allocatesNothing("collectives", func() {
				must(c.Barrier(ctx))
				must(mpi.Bcast(ctx, c, one, 1))
				must(mpi.Allreduce(ctx, c, one, other, mpi.Sum))
				must(mpi.Reduce(ctx, c, one, other, mpi.Max, 2))
				must(mpi.Gather(ctx, c, one, all, 0))
				must(mpi.Allgather(ctx, c, one, all))
				must(mpi.Alltoall(ctx, c, all, each))
				value(mpi.AllreduceValue(ctx, c, 1.0, mpi.Sum))
				must(mpi.WaitAll(ctx, c.Ibarrier(), mpi.Iallreduce(c, one, other, mpi.Sum)))
			})
		}
	},
})
