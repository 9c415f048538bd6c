package mpi

import (
	"context"
	"sync"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// Barrier returns once every rank of c has called it.
func (c *Comm) Barrier(ctx context.Context) error { return c.runCollective(ctx, barrierCall()) }

// Bcast copies root's buf into the buf of every other rank of c. All ranks must pass the same
// length.
func Bcast[T any](ctx context.Context, c *Comm, buf []T, root int) error {
	return c.runCollective(ctx, movementCall(coll.Bcast, nil, buf, root))
}

// Gather collects every rank's send, in rank order, in root's recv, which must have c.Size() times
// as many elements as send. Other ranks may pass nil for recv. To gather in place, the root passes
// its own block of recv as send.
func Gather[T any](ctx context.Context, c *Comm, send, recv []T, root int) error {
	return c.runCollective(ctx, movementCall(coll.Gather, send, recv, root))
}

// Gatherv collects blocks of different lengths at root: rank i sends counts[i] elements, which go
// to recv[displs[i]:]. If displs is nil, the blocks are packed in rank order and must fill recv.
// Only the root needs recv, counts and displs. To gather in place, the root passes its own block of
// recv as send.
func Gatherv[T any](ctx context.Context, c *Comm, send, recv []T, counts, displs []int, root int) error {
	return c.runCollective(ctx, movementCall(coll.Gatherv, send, recv, root).withRecvLayout(counts, displs))
}

// Scatter divides root's send into c.Size() equal blocks, and stores block i in rank i's recv.
// Other ranks may pass nil for send. To scatter in place, the root passes its own block of send as
// recv.
func Scatter[T any](ctx context.Context, c *Comm, send, recv []T, root int) error {
	return c.runCollective(ctx, movementCall(coll.Scatter, send, recv, root))
}

// Scatterv hands out blocks of different lengths from root: rank i receives the counts[i] elements
// at send[displs[i]:]. If displs is nil, the blocks are packed in rank order and must fill send.
// Only the root needs send, counts and displs. To scatter in place, the root passes its own block
// of send as recv.
func Scatterv[T any](ctx context.Context, c *Comm, send []T, counts, displs []int, recv []T, root int) error {
	return c.runCollective(ctx, movementCall(coll.Scatterv, send, recv, root).withSendLayout(counts, displs))
}

// Allgather collects every rank's send, in rank order, in every rank's recv, which must have
// c.Size() times as many elements as send. To gather in place, a rank passes its own block of recv
// as send.
func Allgather[T any](ctx context.Context, c *Comm, send, recv []T) error {
	return c.runCollective(ctx, movementCall(coll.Allgather, send, recv, 0))
}

// Allgatherv collects blocks of different lengths at every rank: rank i sends counts[i] elements,
// which go to recv[displs[i]:]. If displs is nil, the blocks are packed in rank order and must fill
// recv. To gather in place, a rank passes its own block of recv as send.
func Allgatherv[T any](ctx context.Context, c *Comm, send, recv []T, counts, displs []int) error {
	return c.runCollective(ctx, movementCall(coll.Allgatherv, send, recv, 0).withRecvLayout(counts, displs))
}

// Alltoall sends block i of send to rank i, and stores what rank i sends in block i of recv. Each
// slice is made of c.Size() equal blocks. To exchange in place, pass the same slice as send and
// recv.
func Alltoall[T any](ctx context.Context, c *Comm, send, recv []T) error {
	return c.runCollective(ctx, movementCall(coll.Alltoall, send, recv, 0))
}

// Alltoallv is an [Alltoall] with blocks of different lengths. It sends rank i the sendCounts[i]
// elements at send[sendDispls[i]:], and stores the recvCounts[i] elements from rank i at
// recv[recvDispls[i]:]. Nil displacements mean that the blocks are packed in rank order and fill
// their slice.
func Alltoallv[T any](ctx context.Context, c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) error {
	return c.runCollective(ctx, movementCall(coll.Alltoallv, send, recv, 0).withSendLayout(sendCounts, sendDispls).withRecvLayout(recvCounts, recvDispls))
}

// Reduce combines the send slices of all ranks with op, element by element, and stores the result
// in root's recv. Other ranks may pass nil for recv. To reduce in place, the root passes the same
// slice as send and recv.
func Reduce[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T], root int) error {
	return c.runCollective(ctx, reductionCall(coll.Reduce, send, recv, op, root))
}

// Allreduce combines the send slices of all ranks with op, element by element, and stores the
// result in every rank's recv. To reduce in place, pass the same slice as send and recv.
//
// Every rank gets the same bits, even for floating-point numbers, and so does every run with the
// same placement of ranks on hosts.
func Allreduce[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.runCollective(ctx, reductionCall(coll.Allreduce, send, recv, op, 0))
}

// valueBuffers spares AllreduceValue an allocation.
var valueBuffers = sync.Pool{New: func() any { return new(valueBuffer) }}

// A valueBuffer is aligned space for one value of a small type that holds no pointers.
type valueBuffer [8]uint64

// AllreduceValue combines one value from each rank with op, as [Allreduce] does, and returns the
// result on every rank.
func AllreduceValue[T any](ctx context.Context, c *Comm, value T, op func() Op[T]) (T, error) {
	var buf []T
	if _, err := bufferOf(buf); err == nil && unsafe.Sizeof(value) <= unsafe.Sizeof(valueBuffer{}) {
		pooled := valueBuffers.Get().(*valueBuffer)
		defer valueBuffers.Put(pooled)
		buf = unsafe.Slice((*T)(unsafe.Pointer(pooled)), 1)
	} else {
		buf = make([]T, 1)
	}
	buf[0] = value
	err := Allreduce(ctx, c, buf, buf, op)
	return buf[0], relabelError("AllreduceValue", err)
}

// ReduceScatter combines the send slices of all ranks with op, and stores block i of the result in
// rank i's recv, like MPI_Reduce_scatter_block. The send slice must have c.Size() times as many
// elements as recv. To reduce in place, a rank passes its own block of send as recv.
func ReduceScatter[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.runCollective(ctx, reductionCall(coll.ReduceScatter, send, recv, op, 0))
}

// ReduceScatterv is a [ReduceScatter] in which block i has counts[i] elements, like
// MPI_Reduce_scatter.
func ReduceScatterv[T any](ctx context.Context, c *Comm, send, recv []T, counts []int, op func() Op[T]) error {
	return c.runCollective(ctx, reductionCall(coll.ReduceScatterv, send, recv, op, 0).withSendLayout(counts, nil))
}

// Scan is an inclusive prefix reduction: it stores in rank i's recv the send slices of ranks 0 to
// i, combined with op. To scan in place, pass the same slice as send and recv.
func Scan[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.runCollective(ctx, reductionCall(coll.Scan, send, recv, op, 0))
}

// Exscan is an exclusive prefix reduction: it stores in rank i's recv the send slices of ranks 0 to
// i-1, combined with op. Rank 0's recv is left unchanged. To scan in place, pass the same slice as
// send and recv.
func Exscan[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	return c.runCollective(ctx, reductionCall(coll.Exscan, send, recv, op, 0))
}
