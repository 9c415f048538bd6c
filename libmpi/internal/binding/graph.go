package binding

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// readGraph returns the topology of a graph that every rank knows in full.
func (c *comm) readGraph(n int, index, edges array) (t *topology, err error) {
	if c.inter {
		return nil, errInter
	}
	t = &topology{kind: abi.GRAPH}
	if t.index, err = index.read("index", n); err != nil || n == 0 {
		return t, err
	}
	if n > c.Size() || t.index[0] < 0 || !slices.IsSorted(t.index) {
		return nil, errorf(abi.ERR_ARG, "a graph has at most %d nodes here, and its index must ascend from 0", c.Size())
	}
	if t.edges, err = edges.read("edges", t.index[n-1]); err != nil {
		return nil, err
	}
	t.Sources, _ = t.neighborsOf(c.Rank()) // a rank that is left out has none
	t.Destinations = t.Sources
	return t, checkRanks(t.edges, n)
}

func checkRanks(ranks []int, size int) error {
	if i := slices.IndexFunc(ranks, func(rank int) bool { return uint(rank) >= uint(size) }); i >= 0 {
		return errRank(ranks[i], size)
	}
	return nil
}

func (t *topology) neighborsOf(rank int) ([]int, error) {
	switch {
	case uint(rank) >= uint(len(t.index)):
		return nil, errRank(rank, len(t.index))
	case rank == 0:
		return t.edges[:t.index[0]], nil
	}
	return t.edges[t.index[rank-1]:t.index[rank]], nil
}

func graphCreate(c *comm, n int, index, edges array, _ int, result *handle) error {
	t, err := c.readGraph(n, index, edges)
	if err != nil {
		c.coll.Reject()
		return err
	}
	color := 0
	if c.Rank() >= n {
		color = mpi.Undefined
	}
	made, err := c.Split(ctx, color, 0)
	return c.adoptWith(t, made, err, result)
}

func graphMap(c *comm, n int, index, edges array, rank out) error {
	rank.set(c.rankAmongFirst(n))
	_, err := c.readGraph(n, index, edges)
	return err
}

func graphdimsGet(c *comm, nodes, edges out) error {
	t, err := c.topologyOf(abi.GRAPH)
	if err == nil {
		nodes.set(len(t.index))
		edges.set(len(t.edges))
	}
	return err
}

func graphGet(c *comm, indexRoom, edgeRoom int, index, edges array) error {
	t, err := c.topologyOf(abi.GRAPH)
	if err != nil {
		return err
	}
	return cmp.Or(index.write("index", indexRoom, t.index), edges.write("edges", edgeRoom, t.edges))
}

func (c *comm) neighborsInGraph(rank int) ([]int, error) {
	t, err := c.topologyOf(abi.GRAPH)
	if err != nil {
		return nil, err
	}
	return t.neighborsOf(rank)
}

func graphNeighborsCount(c *comm, rank int, count out) error {
	list, err := c.neighborsInGraph(rank)
	count.set(len(list))
	return err
}

func graphNeighbors(c *comm, rank, room int, neighbors array) error {
	list, err := c.neighborsInGraph(rank)
	return cmp.Or(err, neighbors.write("neighbors", room, list))
}

// isUnweighted reports whether an array is MPI_UNWEIGHTED.
func (a array) isUnweighted() bool { return a.address == state.unweighted }

// readWeights returns n weights, or none for MPI_UNWEIGHTED.
func (a array) readWeights(n int) ([]int, error) {
	if a.isUnweighted() {
		return nil, nil
	}
	return a.read("weights", n)
}

func distGraphCreateAdjacent(c *comm, in int, sources, sourceWeights array, out int, destinations, destinationWeights array, _ *info, _ int, result *handle) error {
	t := &topology{kind: abi.DIST_GRAPH, weights: new([2][]int)}
	var errs [4]error
	t.Sources, errs[0] = sources.read("sources", in)
	t.Destinations, errs[1] = destinations.read("destinations", out)
	t.weights[0], errs[2] = sourceWeights.readWeights(in)
	t.weights[1], errs[3] = destinationWeights.readWeights(out)
	if sourceWeights.isUnweighted() && destinationWeights.isUnweighted() {
		t.weights = nil
	}
	realRanks := func(ranks []int) []int {
		return slices.DeleteFunc(slices.Clone(ranks), func(rank int) bool { return rank == abi.PROC_NULL })
	}
	from, to := realRanks(t.Sources), realRanks(t.Destinations)
	if c.inter {
		errs[0] = errInter
	}
	if err := cmp.Or(cmp.Or(errs[:]...), checkRanks(from, c.Size()), checkRanks(to, c.Size())); err != nil {
		c.coll.Reject()
		return err
	}
	g, err := c.DistGraphCreateAdjacent(ctx, from, to)
	if err == nil {
		return c.adoptWith(t, g.Comm, nil, result)
	}
	if !errors.Is(err, mpi.ErrInvalidArgument) {
		return err
	}
	// All ranks have found that only one end lists some edge. Programs do that, and get away with it if they
	// call no neighborhood collective.
	made, err := c.Dup(ctx)
	return c.adoptWith(t, made, err, result)
}

// A weightedEdge is an mpi.Edge with a weight.
type weightedEdge struct {
	mpi.Edge
	weight int
}

// readEdges returns the edges that a rank gives to MPI_Dist_graph_create.
func (c *comm) readEdges(n int, sources, degrees, destinations, weights array) (edges []weightedEdge, err error) {
	from, sourcesErr := sources.read("sources", n)
	counts, degreesErr := degrees.read("degrees", n)
	if err := cmp.Or(sourcesErr, degreesErr, checkCounts(counts...), checkRanks(from, c.Size())); err != nil {
		return nil, err
	}
	to, destinationsErr := destinations.read("destinations", sum(counts))
	given, weightsErr := weights.readWeights(len(to))
	for i := 0; i < n && destinationsErr == nil; i++ {
		for range counts[i] {
			edges = append(edges, weightedEdge{Edge: mpi.Edge{From: from[i], To: to[len(edges)]}})
		}
	}
	for i, weight := range given {
		edges[i].weight = weight
	}
	return edges, cmp.Or(destinationsErr, weightsErr, checkRanks(to, c.Size()))
}

// distGraphCreate is mpi.Comm.DistGraphCreate with weights in the edges.
func distGraphCreate(c *comm, n int, sources, degrees, destinations, weights array, _ *info, _ int, result *handle) error {
	edges, err := c.readEdges(n, sources, degrees, destinations, weights)
	if c.inter {
		err = errInter
	}
	if err != nil {
		c.coll.Reject()
		return err
	}
	byRank := map[int][]weightedEdge{}
	for _, e := range edges {
		byRank[e.From] = append(byRank[e.From], e)
		if e.To != e.From {
			byRank[e.To] = append(byRank[e.To], e)
		}
	}
	received, err := mpi.SparseExchange(ctx, c.Comm, byRank)
	if err != nil {
		return err
	}
	t := &topology{kind: abi.DIST_GRAPH, weights: new([2][]int)}
	for _, sender := range slices.Sorted(maps.Keys(received)) { // so that both ends order repeated edges alike
		for _, e := range received[sender] {
			if e.To == c.Rank() {
				t.Sources, t.weights[0] = append(t.Sources, e.From), append(t.weights[0], e.weight)
			}
			if e.From == c.Rank() {
				t.Destinations, t.weights[1] = append(t.Destinations, e.To), append(t.weights[1], e.weight)
			}
		}
	}
	if weights.isUnweighted() {
		t.weights = nil
	}
	made, err := c.Dup(ctx)
	return c.adoptWith(t, made, err, result)
}

func distGraphNeighborsCount(c *comm, sources, destinations, weighted out) error {
	t, err := c.topologyOf(abi.DIST_GRAPH)
	if err == nil {
		sources.set(len(t.Sources))
		destinations.set(len(t.Destinations))
		weighted.setBool(t.weights != nil)
	}
	return err
}

func distGraphNeighbors(c *comm, in int, sources, sourceWeights array, out int, destinations, destinationWeights array) error {
	t, err := c.topologyOf(abi.DIST_GRAPH)
	if err != nil {
		return err
	}
	err = cmp.Or(sources.write("sources", in, t.Sources), destinations.write("destinations", out, t.Destinations))
	if t.weights != nil && !sourceWeights.isUnweighted() {
		err = cmp.Or(err, sourceWeights.write("sourceweights", in, t.weights[0]))
	}
	if t.weights != nil && !destinationWeights.isUnweighted() {
		err = cmp.Or(err, destinationWeights.write("destweights", out, t.weights[1]))
	}
	return err
}
