package mpi

import (
	"cmp"
	"context"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// A Topology is a communicator whose ranks have neighbors: a [*Cart] or a [*Graph].
//
// In a neighborhood collective, a buffer that is sent has a block for each destination, and one that
// is received into has a block for each source, in the order that Neighbors gives. The block of a
// [ProcNull] is skipped. A rank exchanges messages with its neighbors only, and waits for no other.
type Topology interface {
	Neighbors() (sources, destinations []int)

	neighborhood() (*Comm, *coll.Neighborhood)
}

// neighborhoodOf returns t's communicator and the caller's neighbors. T may be nil.
func neighborhoodOf(t Topology) (*Comm, *coll.Neighborhood) {
	if t == nil {
		t = &emptyCart
	}
	return t.neighborhood()
}

func listNeighbors(t Topology) (sources, destinations []int) {
	_, n := t.neighborhood()
	return slices.Clone(n.Sources), slices.Clone(n.Destinations)
}

// NeighborAllgather sends send to each of the caller's neighbors in the grid, and stores what they
// send in recv. For each dimension in turn, recv has a block for the lower neighbor and then a
// block for the upper. A block whose neighbor is beyond an edge is left unchanged.
// NeighborAllgather is a collective on g. For a [Graph], use [NeighborAllgatherv].
func NeighborAllgather[T any](ctx context.Context, g *Cart, send, recv []T) error {
	c, n := g.neighborhood()
	return c.runCollective(ctx, movementCall(coll.NeighborAllgather, send, recv, 0).withNeighbors(n))
}

// NeighborAlltoall sends a different block of send to each of the caller's neighbors in the grid,
// and stores what they send in recv. Both slices are laid out as recv is in [NeighborAllgather]. It
// is a collective on g. For a [Graph], use [NeighborAlltoallv].
func NeighborAlltoall[T any](ctx context.Context, g *Cart, send, recv []T) error {
	c, n := g.neighborhood()
	return c.runCollective(ctx, movementCall(coll.NeighborAlltoall, send, recv, 0).withNeighbors(n))
}

// NeighborAllgatherv sends send to each of the caller's destinations, and stores the counts[i]
// elements from source i at recv[displs[i]:]. If displs is nil the blocks are packed in order, and
// if counts is nil too they have equal lengths. It is a collective on t.
func NeighborAllgatherv[T any](ctx context.Context, t Topology, send, recv []T, counts, displs []int) error {
	c, n := neighborhoodOf(t)
	return c.runCollective(ctx, movementCall(coll.NeighborAllgatherv, send, recv, 0).withNeighbors(n).withRecvLayout(counts, displs))
}

// NeighborAlltoallv sends destination i the sendCounts[i] elements at send[sendDispls[i]:], and
// stores the recvCounts[i] elements from source i at recv[recvDispls[i]:]. Nil displacements and
// counts mean what they do in [NeighborAllgatherv]. It is a collective on t.
func NeighborAlltoallv[T any](ctx context.Context, t Topology, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) error {
	c, n := neighborhoodOf(t)
	return c.runCollective(ctx, movementCall(coll.NeighborAlltoallv, send, recv, 0).withNeighbors(n).
		withSendLayout(sendCounts, sendDispls).withRecvLayout(recvCounts, recvDispls))
}

// NeighborAlltoallvAlloc is a [NeighborAlltoallv] for which the receivers need not know the counts.
// The blocks of send are packed in order. It returns a new slice with the blocks received, packed in
// order, and the number of elements from each source.
func NeighborAlltoallvAlloc[T any](ctx context.Context, t Topology, send []T, sendCounts []int) (recv []T, recvCounts []int, err error) {
	const op = "NeighborAlltoallvAlloc"
	c, n := neighborhoodOf(t)
	if err := cmp.Or(c.checkRuntime(), checkPacked(len(send), sendCounts, len(n.Destinations))); err != nil {
		return nil, nil, callError(op, c.rejectCollective(err))
	}
	recvCounts = make([]int, len(n.Sources))
	if err := NeighborAlltoallv(ctx, t, sendCounts, nil, nil, recvCounts, nil, nil); err != nil {
		return nil, nil, relabelError(op, err)
	}
	recv = make([]T, sum(recvCounts))
	return recv, recvCounts, relabelError(op, NeighborAlltoallv(ctx, t, send, sendCounts, nil, recv, recvCounts, nil))
}

// NeighborAlltoallw sends the view send[i] to destination i, and receives what source i sends into
// the view recv[i]. The views may have different element types, and those of recv must have no
// element in common with any other. It is a collective on t.
func NeighborAlltoallw(ctx context.Context, t Topology, send, recv []View) error {
	c, n := neighborhoodOf(t)
	return c.runViews(ctx, borrowViewCall().neighborAlltoallw(n, send, recv))
}

// IneighborAllgather starts a [NeighborAllgather] and returns without waiting. It borrows its
// slices until the request is complete.
func IneighborAllgather[T any](g *Cart, send, recv []T) Request {
	c, n := g.neighborhood()
	return c.startCollective(movementCall(coll.NeighborAllgather, send, recv, 0).withNeighbors(n))
}

// IneighborAlltoall starts a [NeighborAlltoall] and returns without waiting. It borrows its slices
// until the request is complete.
func IneighborAlltoall[T any](g *Cart, send, recv []T) Request {
	c, n := g.neighborhood()
	return c.startCollective(movementCall(coll.NeighborAlltoall, send, recv, 0).withNeighbors(n))
}

// IneighborAllgatherv starts a [NeighborAllgatherv] and returns without waiting. It borrows its
// slices until the request is complete.
func IneighborAllgatherv[T any](t Topology, send, recv []T, counts, displs []int) Request {
	c, n := neighborhoodOf(t)
	return c.startCollective(movementCall(coll.NeighborAllgatherv, send, recv, 0).withNeighbors(n).withRecvLayout(counts, displs))
}

// IneighborAlltoallv starts a [NeighborAlltoallv] and returns without waiting. It borrows its slices
// until the request is complete.
func IneighborAlltoallv[T any](t Topology, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) Request {
	c, n := neighborhoodOf(t)
	return c.startCollective(movementCall(coll.NeighborAlltoallv, send, recv, 0).withNeighbors(n).
		withSendLayout(sendCounts, sendDispls).withRecvLayout(recvCounts, recvDispls))
}

// IneighborAlltoallw starts a [NeighborAlltoallw] and returns without waiting. It borrows the views'
// elements until the request is complete.
func IneighborAlltoallw(t Topology, send, recv []View) Request {
	c, n := neighborhoodOf(t)
	return c.startCollective(&new(viewCall).neighborAlltoallw(n, send, recv).collectiveCall)
}
