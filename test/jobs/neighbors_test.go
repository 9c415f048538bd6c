package jobs

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/rank"
)

func TestIrregularNeighbors(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp, mixedHosts, inProcess.with("coll_check_first=1")}, scaled(7, 4),
		"random graphs", "random sparse exchanges", "v-forms on a grid", "mistakes with neighbors")
}

func TestASparseExchangeTalksToFewRanks(t *testing.T) {
	inProcess.with("btl_pretend_hosts=64").run(t, 64, "a sparse exchange in a ring")
}

// checkGraph tries the neighborhood collectives on a graph that should have the given edges. A rank lists its
// neighbors in the order of those edges.
func checkGraph(ctx context.Context, g *mpi.Graph, edges []mpi.Edge, counts []int, own *rand.Rand) {
	var sources, destinations, sendCounts, recvCounts, gatherCounts []int
	var send, want, gathered []int64
	var sendViews, recvViews []testView
	for i, e := range edges {
		if block := numbers(e.From, i, counts[i]); e.From == g.Rank() {
			destinations, sendCounts, send = append(destinations, e.To), append(sendCounts, counts[i]), append(send, block...)
			sendViews = append(sendViews, newTestView(own, block))
		}
		if e.To == g.Rank() {
			sources, recvCounts, want = append(sources, e.From), append(recvCounts, counts[i]), append(want, numbers(e.From, i, counts[i])...)
			gatherCounts, gathered = append(gatherCounts, e.From), append(gathered, numbers(e.From, 0, e.From)...)
			recvViews = append(recvViews, emptyTestView(own, counts[i]))
		}
	}
	gotSources, gotDestinations := g.Neighbors()
	equalSlices("sources", gotSources, sources)
	equalSlices("destinations", gotDestinations, destinations)

	got, gotCounts, err := mpi.NeighborAlltoallvAlloc(ctx, g, send, sendCounts)
	must(err)
	equalSlices("NeighborAlltoallvAlloc", got, want)
	equalSlices("its counts", gotCounts, recvCounts)
	for _, call := range []func() error{
		func() error { return mpi.NeighborAlltoallv(ctx, g, send, sendCounts, nil, got, recvCounts, nil) },
		func() error {
			return mpi.WaitAll(ctx, mpi.IneighborAlltoallv(g, send, sendCounts, nil, got, recvCounts, nil))
		},
		func() error {
			return mpi.WaitAll(ctx, mpi.NeighborAlltoallvInit(g, send, sendCounts, nil, got, recvCounts, nil).Start())
		},
	} {
		clear(got)
		must(call())
		equalSlices("NeighborAlltoallv", got, want)
	}
	got = make([]int64, len(gathered))
	must(mpi.NeighborAllgatherv(ctx, g, numbers(g.Rank(), 0, g.Rank()), got, gatherCounts, nil))
	equalSlices("NeighborAllgatherv", got, gathered)
	ranks := make([]int, len(sources))
	must(mpi.WaitAll(ctx, mpi.IneighborAllgatherv(g, []int{g.Rank()}, ranks, nil, nil)))
	equalSlices("IneighborAllgatherv", ranks, sources)
	must(mpi.NeighborAlltoallw(ctx, g, viewsOf(sendViews), viewsOf(recvViews)))
	for i, v := range recvViews {
		v.check("NeighborAlltoallw", want[:recvCounts[i]])
		want = want[recvCounts[i]:]
	}
	must(g.Free())
}

var _ = defineScenarios(map[string]scenario{
	"random graphs": func(ctx context.Context, world *mpi.Comm) {
		forRandomSizes(ctx, world, scaled(10, 4), func(c *mpi.Comm, random *rand.Rand) {
			n, own := c.Size(), rand.New(rand.NewPCG(1, uint64(c.Rank())))
			edges := tabulate(random.IntN(3*n), func(int) mpi.Edge { return mpi.Edge{From: random.IntN(n), To: random.IntN(n)} })
			counts := tabulate(len(edges), func(int) int { return randomCount(random) })
			var sources, destinations []int
			var known []mpi.Edge
			for _, e := range edges {
				if e.To == c.Rank() {
					sources = append(sources, e.From)
				}
				if e.From == c.Rank() {
					destinations = append(destinations, e.To)
				}
				if random.IntN(n) == c.Rank() {
					known = append(known, e)
				}
			}
			checkGraph(ctx, value(c.DistGraphCreateAdjacent(ctx, sources, destinations)), edges, counts, own)
			slices.SortFunc(edges, func(a, b mpi.Edge) int { return (a.From-b.From)*n + a.To - b.To })
			checkGraph(ctx, value(c.DistGraphCreate(ctx, known)), edges, counts, own)
		})
	},

	// The exchanges follow each other closely, so that a quick rank announces its next messages early.
	"random sparse exchanges": func(ctx context.Context, world *mpi.Comm) {
		forRandomSizes(ctx, world, scaled(6, 3), func(c *mpi.Comm, random *rand.Rand) {
			for round := range 12 {
				send, want := map[int][]int64{mpi.ProcNull: {1}}, map[int][]int64{}
				for range random.IntN(2 * c.Size()) {
					from, to, n := random.IntN(c.Size()), random.IntN(c.Size()), randomCount(random)
					if from == c.Rank() {
						send[to] = numbers(from, round+to, n)
					}
					if to == c.Rank() {
						want[from] = numbers(from, round+to, n)
					}
				}
				var before mpi.Request // makes the exchange queue, and run as a task
				if round%3 == 0 {
					before = c.Ibarrier()
				}
				got := value(mpi.SparseExchange(ctx, c, send))
				expect(maps.EqualFunc(got, want, slices.Equal), "round %d: got %d messages, want %d", round, len(got), len(want))
				value(before.Wait(ctx))
			}
		})
	},

	// In a ring of two, both neighbors are the same rank.
	"v-forms on a grid": func(ctx context.Context, world *mpi.Comm) {
		g := value(world.CartCreate(ctx, []int{2, 1}, []bool{true, false}))
		if g == nil {
			return
		}
		me, peer := g.Rank(), 1-g.Rank()
		recv := []int{-1, -1, -1, -1, -1}
		must(mpi.NeighborAlltoallv(ctx, g, []int{me, 10 + me, 20 + me, 9}, []int{1, 2, 1, 0}, nil, recv, []int{2, 1, 1, 1}, []int{3, 0, 1, 2}))
		equalSlices("a ring of two", recv, []int{peer, -1, -1, 10 + peer, 20 + peer})
	},

	"mistakes with neighbors": func(ctx context.Context, world *mpi.Comm) {
		var destinations []int
		if world.Rank() == 1 {
			destinations = []int{2}
		}
		wantError(errorOf(world.DistGraphCreateAdjacent(ctx, nil, destinations)), mpi.ErrInvalidArgument, "rank 1 must have rank 2 among its destinations")
		wantError(errorOf(world.DistGraphCreate(ctx, []mpi.Edge{{From: 99}})), mpi.ErrInvalidArgument, "edges has rank 99")
		wantError(errorOf(mpi.SparseExchange(ctx, world, map[int][]int{99: nil})), mpi.ErrInvalidArgument, "rank 99")

		g := value(world.DistGraphCreate(ctx, []mpi.Edge{{From: world.Rank(), To: (world.Rank() + 1) % world.Size()}}))
		wantError(mpi.NeighborAlltoallv(ctx, g, two(), two(), nil, one(), nil, nil), mpi.ErrInvalidArgument, "2 counts for 1 ranks")
		wantError(mpi.NeighborAlltoallv(ctx, g, two(), nil, nil, one(), nil, nil), mpi.ErrMismatch, "2 elements", "1 elements")

		for _, other := range []func(c *mpi.Comm) error{
			func(c *mpi.Comm) error { return c.Barrier(ctx) },
			func(c *mpi.Comm) error { return errorOf(mpi.SparseExchange(ctx, c, map[int][]float64{1: {1}})) },
		} {
			if c := value(world.Dup(ctx)); c.Rank() == 0 {
				wantError(other(c), mpi.ErrMismatch, "SparseExchange")
			} else {
				wantError(errorOf(mpi.SparseExchange(ctx, c, map[int][]int{0: {1}})), mpi.ErrMismatch, "SparseExchange")
			}
		}
	},

	"a sparse exchange in a ring": func(ctx context.Context, c *mpi.Comm) {
		got := value(mpi.SparseExchange(ctx, c, map[int][]int{(c.Rank() + 3) % c.Size(): {c.Rank()}}))
		source := (c.Rank() + c.Size() - 3) % c.Size()
		expect(len(got) == 1 && got[source][0] == source, "got %v", got)
		rt, _ := rank.Unwrap(c)
		usage := rt.Engine.Usage()
		equal(usage.Total().Sent.Messages, 1+6) // its own, and a barrier's log n
	},
})
