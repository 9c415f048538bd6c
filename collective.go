package mpi

import (
	"context"
	"sync"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// Barrier returns once every rank of c has called it.
func (c *Comm) Barrier(ctx context.Context) error { return c.do(ctx, barrier()) }

// Bcast copies root's buf into every other rank's, which has the same length.
func Bcast[T any](ctx context.Context, c *Comm, buf []T, root int) error {
	return c.do(ctx, moving(coll.Bcast, nil, buf, root))
}

// Gather collects every rank's send, in rank order, in root's recv; other ranks
// may pass nil for that. The root's send may be its own block of recv.
func Gather[T any](ctx context.Context, c *Comm, send, recv []T, root int) error {
	return c.do(ctx, moving(coll.Gather, send, recv, root))
}

// Gatherv is a [Gather] in which rank i sends counts[i] elements, which go to
// recv[displs[i]:]. With nil displs the blocks are packed in order. Only the root
// needs recv, counts and displs.
func Gatherv[T any](ctx context.Context, c *Comm, send, recv []T, counts, displs []int, root int) error {
	return c.do(ctx, moving(coll.Gatherv, send, recv, root).into(counts, displs))
}

// Scatter hands each rank, in order, a block of root's send; other ranks may pass
// nil for that. The root's recv may be its own block of send.
func Scatter[T any](ctx context.Context, c *Comm, send, recv []T, root int) error {
	return c.do(ctx, moving(coll.Scatter, send, recv, root))
}

// Scatterv is the reverse of [Gatherv].
func Scatterv[T any](ctx context.Context, c *Comm, send []T, counts, displs []int, recv []T, root int) error {
	return c.do(ctx, moving(coll.Scatterv, send, recv, root).outOf(counts, displs))
}

// Allgather is a [Gather] to every rank. Send may be the caller's own block of recv.
func Allgather[T any](ctx context.Context, c *Comm, send, recv []T) error {
	return c.do(ctx, moving(coll.Allgather, send, recv, 0))
}

// Allgatherv is a [Gatherv] to every rank.
func Allgatherv[T any](ctx context.Context, c *Comm, send, recv []T, counts, displs []int) error {
	return c.do(ctx, moving(coll.Allgatherv, send, recv, 0).into(counts, displs))
}

// Alltoall sends block i of send to rank i, and stores what rank i sends in block
// i of recv. The same slice twice means in place.
func Alltoall[T any](ctx context.Context, c *Comm, send, recv []T) error {
	return c.do(ctx, moving(coll.Alltoall, send, recv, 0))
}

// Alltoallv is an [Alltoall] whose blocks are laid out as in [Gatherv].
func Alltoallv[T any](ctx context.Context, c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) error {
	return c.do(ctx, moving(coll.Alltoallv, send, recv, 0).outOf(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// Reduce combines the ranks' send, element by element, and stores the result in
// root's recv; other ranks may pass nil for that. The same slice twice means in place.
func Reduce[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T], root int) error {
	return c.do(ctx, reducing(coll.Reduce, send, recv, op, root))
}

// Allreduce is a [Reduce] to every rank. All get the same bits, as does every run
// with the same placement of ranks on hosts.
func Allreduce[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.do(ctx, reducing(coll.Allreduce, send, recv, op, 0))
}

// cells spare AllreduceValue an allocation.
var cells = sync.Pool{New: func() any { return new(cell) }}

type cell [8]uint64

// AllreduceValue is an [Allreduce] of one value.
func AllreduceValue[T any](ctx context.Context, c *Comm, value T, op func() Op[T]) (T, error) {
	var one []T
	if _, err := bufferOf(one); err == nil && unsafe.Sizeof(value) <= unsafe.Sizeof(cell{}) {
		space := cells.Get().(*cell)
		defer cells.Put(space)
		one = unsafe.Slice((*T)(unsafe.Pointer(space)), 1)
	} else {
		one = make([]T, 1)
	}
	one[0] = value
	err := Allreduce(ctx, c, one, one, op)
	return one[0], attribute("AllreduceValue", err)
}

// ReduceScatter reduces send, which has a block for each rank, and stores block i
// of the result in rank i's recv. That may be the caller's own block of send.
func ReduceScatter[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.do(ctx, reducing(coll.ReduceScatter, send, recv, op, 0))
}

// ReduceScatterv is a [ReduceScatter] in which block i has counts[i] elements.
func ReduceScatterv[T any](ctx context.Context, c *Comm, send, recv []T, counts []int, op func() Op[T]) error {
	return c.do(ctx, reducing(coll.ReduceScatterv, send, recv, op, 0).outOf(counts, nil))
}

// Scan stores in recv the reduction of the send of ranks 0 up to the caller. The
// same slice twice means in place.
func Scan[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.do(ctx, reducing(coll.Scan, send, recv, op, 0))
}

// Exscan is a [Scan] that leaves out the caller's own send. Rank 0's recv stays as it is.
func Exscan[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.do(ctx, reducing(coll.Exscan, send, recv, op, 0))
}
