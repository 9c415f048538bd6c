// Mesh smooths values on an irregular mesh, and checks the result against one rank's:
//
//	gorun -n 4 ./examples/mesh
//
// Each rank owns some vertices, and needs copies of their neighbors on other ranks: its ghosts. A rank
// knows whose vertices it needs, but not who needs its own. One sparse exchange settles that, and from then
// on each step is one neighborhood collective, straight between the ranks' arrays.
package main

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/gorun-mpi/mpi"
)

const (
	vertices = 20_000
	steps    = 50
)

// neighborsOf returns the vertices whose values a vertex reads: a few that are near it in number, and now
// and then one that is far.
func neighborsOf(vertex int) (neighbors []int) {
	random := rand.New(rand.NewPCG(uint64(vertex), 0))
	for range 2 + random.IntN(5) {
		reach := 200
		if random.IntN(2000) == 0 {
			reach = vertices / 2
		}
		neighbors = append(neighbors, (vertex+vertices+random.IntN(2*reach)-reach)%vertices)
	}
	return neighbors
}

// A part is one rank's vertices.
type part struct {
	values    []float64 // of its own vertices, and then of its ghosts
	next      []float64 // of its own vertices, after the step
	neighbors [][]int   // of each of its own vertices, as indexes in values
	exchange  mpi.Persistent
}

// newPart returns the caller's part. It is a collective.
func newPart(ctx context.Context, c *mpi.Comm) (*part, error) {
	firstOf := func(rank int) int { return (rank*vertices + c.Size() - 1) / c.Size() }
	first, end := firstOf(c.Rank()), firstOf(c.Rank()+1)
	p := &part{next: make([]float64, end-first)}
	index := map[int]int{} // of each vertex in values
	for vertex := first; vertex < end; vertex++ {
		index[vertex] = len(p.values)
		p.values = append(p.values, float64(vertex%97))
	}

	// Find the ghosts. By owner, needed has their indexes there, and ghosts their indexes here.
	needed, ghosts := map[int][]int{}, map[int][]int{}
	for vertex := first; vertex < end; vertex++ {
		neighbors := neighborsOf(vertex)
		for i, neighbor := range neighbors {
			if _, known := index[neighbor]; !known {
				owner := neighbor * c.Size() / vertices
				index[neighbor] = len(p.values)
				needed[owner], ghosts[owner] = append(needed[owner], neighbor-firstOf(owner)), append(ghosts[owner], len(p.values))
				p.values = append(p.values, 0)
			}
			neighbors[i] = index[neighbor]
		}
		p.neighbors = append(p.neighbors, neighbors)
	}

	// Tell the owners, and learn what the other ranks need from this one.
	asked, err := mpi.SparseExchange(ctx, c, needed)
	if err != nil {
		return nil, err
	}
	sources, destinations := slices.Sorted(maps.Keys(needed)), slices.Sorted(maps.Keys(asked))
	graph, err := c.DistGraphCreateAdjacent(ctx, sources, destinations)
	if err != nil {
		return nil, err
	}
	var send, recv []mpi.View
	for _, rank := range destinations {
		send = append(send, mpi.Indexed(p.values, asked[rank]))
	}
	for _, rank := range sources {
		recv = append(recv, mpi.Indexed(p.values, ghosts[rank]))
	}
	p.exchange = mpi.NeighborAlltoallwInit(graph, send, recv)
	return p, nil
}

// smooth replaces each value with the mean of it and its neighbors, again and again. It returns the values
// of all the vertices on rank 0.
func smooth(ctx context.Context, c *mpi.Comm) ([]float64, error) {
	p, err := newPart(ctx, c)
	if err != nil {
		return nil, err
	}
	for range steps {
		if _, err := p.exchange.Start().Wait(ctx); err != nil {
			return nil, err
		}
		for vertex, neighbors := range p.neighbors {
			sum := p.values[vertex]
			for _, neighbor := range neighbors {
				sum += p.values[neighbor]
			}
			p.next[vertex] = sum / float64(len(neighbors)+1)
		}
		copy(p.values, p.next)
	}
	all, _, err := mpi.GathervAlloc(ctx, c, p.next, 0)
	return all, err
}

func main() {
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		got, err := smooth(ctx, c)
		if err != nil || c.Rank() != 0 {
			return err
		}
		want, err := smooth(ctx, c.Self()) // one rank has no ghosts, and exchanges nothing
		if err != nil {
			return err
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("the values from %d ranks differ from those of one", c.Size())
		}
		fmt.Printf("ok: %d vertices on %d ranks have the same values as on one, from %.4f to %.4f\n", len(got), c.Size(), slices.Min(got), slices.Max(got))
		return nil
	})
}
