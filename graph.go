package mpi

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// A Graph is a communicator with a distributed graph topology: each rank knows the ranks that it
// receives from, its sources, and those that it sends to, its destinations. No rank holds the whole
// graph. The ranks keep the numbers that they have in the communicator that the graph was made from.
// Pass its Comm field to the functions that take a [*Comm].
type Graph struct {
	*Comm
	neighbors coll.Neighborhood
}

// An Edge of a graph says that one rank sends to another. An edge may lead from a rank to itself, and
// may be there several times.
type Edge struct{ From, To int }

// DistGraphCreate returns a new communicator of c's ranks, whose graph has the edges that all the
// ranks pass. Any rank may pass any edge; usually each passes those that it knows of from its own
// data, and learns the rest. Each rank's sources and destinations are in ascending order. It is a
// collective on c.
func (c *Comm) DistGraphCreate(ctx context.Context, edges []Edge) (*Graph, error) {
	const op = "DistGraphCreate"
	byRank := map[int][]Edge{}
	for _, e := range edges {
		byRank[e.From] = append(byRank[e.From], e)
		if e.To != e.From {
			byRank[e.To] = append(byRank[e.To], e)
		}
	}
	if err := c.checkGraphRanks("edges", slices.Sorted(maps.Keys(byRank))); err != nil {
		return nil, c.rejectCollective(callError(op, err))
	}
	received, err := SparseExchange(ctx, c, byRank)
	if err != nil {
		return nil, relabelError(op, err)
	}
	var sources, destinations []int
	for _, edges := range received {
		for _, e := range edges {
			if e.To == c.rank {
				sources = append(sources, e.From)
			}
			if e.From == c.rank {
				destinations = append(destinations, e.To)
			}
		}
	}
	slices.Sort(sources)
	slices.Sort(destinations)
	return c.newGraph(ctx, op, sources, destinations)
}

// DistGraphCreateAdjacent returns a new communicator of c's ranks, in whose graph the caller has the
// given sources and destinations, in the given order. It is a collective on c. If a rank is not among
// the sources of each of its destinations, or the reverse, every rank gets [ErrInvalidArgument].
func (c *Comm) DistGraphCreateAdjacent(ctx context.Context, sources, destinations []int) (*Graph, error) {
	const op = "DistGraphCreateAdjacent"
	if err := cmp.Or(c.checkGraphRanks("sources", sources), c.checkGraphRanks("destinations", destinations)); err != nil {
		return nil, c.rejectCollective(callError(op, err))
	}
	edgesTo := map[int][]bool{} // an element for each edge
	for _, rank := range destinations {
		edgesTo[rank] = append(edgesTo[rank], true)
	}
	edgesFrom, err := SparseExchange(ctx, c, edgesTo)
	if err != nil {
		return nil, relabelError(op, err)
	}
	surplus := map[int]int{} // by source: its edges to the caller, less those that the caller lists
	for rank, edges := range edgesFrom {
		surplus[rank] = len(edges)
	}
	for _, rank := range sources {
		surplus[rank]--
	}
	maps.DeleteFunc(surplus, func(_, n int) bool { return n == 0 })
	disputed := Loc[int]{Value: math.MaxInt} // the source and the destination of an edge
	if len(surplus) > 0 {
		disputed = Loc[int]{slices.Min(slices.Collect(maps.Keys(surplus))), c.rank}
	}
	if disputed, err = AllreduceValue(ctx, c, disputed, MinLoc); err != nil {
		return nil, relabelError(op, err)
	}
	if from, to := disputed.Value, disputed.Index; from != math.MaxInt {
		return nil, callError(op, invalid("rank %d must have rank %d among its destinations as often as rank %d has rank %d among its sources", from, to, to, from))
	}
	return c.newGraph(ctx, op, slices.Clone(sources), slices.Clone(destinations))
}

// checkGraphRanks checks that c can have a graph, and has the ranks in the argument of that name.
func (c *Comm) checkGraphRanks(name string, ranks []int) error {
	switch err := c.checkRuntime(); {
	case err != nil:
		return err
	case c.inter != nil:
		return errInter
	}
	for _, rank := range ranks {
		if !c.hasRank(rank) {
			return invalid("%s has rank %d, but the ranks here are 0 to %d", name, rank, c.size-1)
		}
	}
	return nil
}

// newGraph duplicates c, and gives the duplicate the neighbors, which it keeps.
func (c *Comm) newGraph(ctx context.Context, op string, sources, destinations []int) (*Graph, error) {
	comm, err := c.Dup(ctx)
	if err != nil {
		return nil, relabelError(op, err)
	}
	return &Graph{comm, coll.Neighborhood{Sources: sources, Destinations: destinations}}, nil
}

// Neighbors returns the caller's sources and destinations, like MPI_Dist_graph_neighbors.
func (g *Graph) Neighbors() (sources, destinations []int) { return listNeighbors(g) }

func (g *Graph) neighborhood() (*Comm, *coll.Neighborhood) {
	if g == nil {
		return emptyCart.neighborhood()
	}
	return g.Comm, &g.neighbors
}
