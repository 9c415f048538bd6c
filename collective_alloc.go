package mpi

import "context"

// Each function in this file is two collectives: the first exchanges the counts, so that the
// result can be allocated, and the second moves the data.

// GathervAlloc is a [Gatherv] for which the root need not know the counts. At the root it returns a
// new slice with every rank's send, packed in rank order, and the number of elements from each
// rank. Other ranks get nil for both.
func GathervAlloc[T any](ctx context.Context, c *Comm, send []T, root int) (recv []T, counts []int, err error) {
	if err := c.checkRuntime(); err != nil {
		return nil, nil, rootError("GathervAlloc", root, err)
	}
	if c.isRoot(root) {
		counts = make([]int, c.size)
	}
	if err := Gather(ctx, c, []int{len(send)}, counts, root); err != nil {
		return nil, nil, relabelError("GathervAlloc", err)
	}
	if c.isRoot(root) {
		recv = make([]T, sum(counts))
	}
	return recv, counts, relabelError("GathervAlloc", Gatherv(ctx, c, send, recv, counts, nil, root))
}

// ScattervAlloc is a [Scatterv] for which the receivers need not know their counts. The root's send
// holds the blocks, packed in rank order, with counts[i] elements for rank i. Each rank gets its
// block in a new slice. Only the root needs send and counts.
func ScattervAlloc[T any](ctx context.Context, c *Comm, send []T, counts []int, root int) ([]T, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, rootError("ScattervAlloc", root, err)
	}
	if c.isRoot(root) {
		if err := checkPacked(len(send), counts, c.size); err != nil {
			return nil, rootError("ScattervAlloc", root, c.rejectCollective(err))
		}
	}
	count := []int{0}
	if err := Scatter(ctx, c, counts, count, root); err != nil {
		return nil, relabelError("ScattervAlloc", err)
	}
	recv := make([]T, count[0])
	return recv, relabelError("ScattervAlloc", Scatterv(ctx, c, send, counts, nil, recv, root))
}

// AllgathervAlloc is an [Allgatherv] for which no rank need know the counts. It returns a new slice
// with every rank's send, packed in rank order, and the number of elements from each rank.
func AllgathervAlloc[T any](ctx context.Context, c *Comm, send []T) (recv []T, counts []int, err error) {
	if err := c.checkRuntime(); err != nil {
		return nil, nil, callError("AllgathervAlloc", err)
	}
	counts = make([]int, c.size)
	if err := Allgather(ctx, c, []int{len(send)}, counts); err != nil {
		return nil, nil, relabelError("AllgathervAlloc", err)
	}
	recv = make([]T, sum(counts))
	return recv, counts, relabelError("AllgathervAlloc", Allgatherv(ctx, c, send, recv, counts, nil))
}

// AlltoallvAlloc is an [Alltoallv] for which the receivers need not know the counts. The blocks of
// send are packed in rank order, with sendCounts[i] elements for rank i. It returns a new slice
// with the blocks received, packed in rank order, and the number of elements from each rank.
func AlltoallvAlloc[T any](ctx context.Context, c *Comm, send []T, sendCounts []int) (recv []T, recvCounts []int, err error) {
	if err := c.checkRuntime(); err != nil {
		return nil, nil, callError("AlltoallvAlloc", err)
	}
	if err := checkPacked(len(send), sendCounts, c.size); err != nil {
		return nil, nil, callError("AlltoallvAlloc", c.rejectCollective(err))
	}
	recvCounts = make([]int, c.size)
	if err := Alltoall(ctx, c, sendCounts, recvCounts); err != nil {
		return nil, nil, relabelError("AlltoallvAlloc", err)
	}
	recv = make([]T, sum(recvCounts))
	return recv, recvCounts, relabelError("AlltoallvAlloc", Alltoallv(ctx, c, send, sendCounts, nil, recv, recvCounts, nil))
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
