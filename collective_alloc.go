package mpi

import (
	"context"
	"slices"
)

// Each of these exchanges the counts first, so it is two collectives.

// GathervAlloc is a [Gatherv] that returns the blocks, packed in rank order, and
// their lengths. Ranks other than the root get nil.
func GathervAlloc[T any](ctx context.Context, c *Comm, send []T, root int) (recv []T, counts []int, err error) {
	if err := c.checkRank(); err != nil {
		return nil, nil, rootError("GathervAlloc", root, err)
	}
	if c.rank == root {
		counts = make([]int, c.size)
	}
	if err := Gather(ctx, c, []int{len(send)}, counts, root); err != nil {
		return nil, nil, attribute("GathervAlloc", err)
	}
	if c.rank == root {
		recv = make([]T, sum(counts))
	}
	return recv, counts, attribute("GathervAlloc", Gatherv(ctx, c, send, recv, counts, nil, root))
}

// ScattervAlloc is a [Scatterv] of packed blocks that returns the caller's. Only
// the root needs send and counts.
func ScattervAlloc[T any](ctx context.Context, c *Comm, send []T, counts []int, root int) ([]T, error) {
	if err := c.checkRank(); err != nil {
		return nil, rootError("ScattervAlloc", root, err)
	}
	if c.rank == root {
		if err := c.checkPacked(len(send), counts); err != nil {
			return nil, rootError("ScattervAlloc", root, c.reject(err))
		}
	}
	count := []int{0}
	if err := Scatter(ctx, c, counts, count, root); err != nil {
		return nil, attribute("ScattervAlloc", err)
	}
	recv := make([]T, count[0])
	return recv, attribute("ScattervAlloc", Scatterv(ctx, c, send, counts, nil, recv, root))
}

// AllgathervAlloc is a [GathervAlloc] to every rank.
func AllgathervAlloc[T any](ctx context.Context, c *Comm, send []T) (recv []T, counts []int, err error) {
	if err := c.checkRank(); err != nil {
		return nil, nil, callError("AllgathervAlloc", err)
	}
	counts = make([]int, c.size)
	if err := Allgather(ctx, c, []int{len(send)}, counts); err != nil {
		return nil, nil, attribute("AllgathervAlloc", err)
	}
	recv = make([]T, sum(counts))
	return recv, counts, attribute("AllgathervAlloc", Allgatherv(ctx, c, send, recv, counts, nil))
}

// AlltoallvAlloc is an [Alltoallv] of packed blocks that returns those received,
// and their lengths.
func AlltoallvAlloc[T any](ctx context.Context, c *Comm, send []T, sendCounts []int) (recv []T, recvCounts []int, err error) {
	if err := c.checkRank(); err != nil {
		return nil, nil, callError("AlltoallvAlloc", err)
	}
	if err := c.checkPacked(len(send), sendCounts); err != nil {
		return nil, nil, callError("AlltoallvAlloc", c.reject(err))
	}
	recvCounts = slices.Clone(sendCounts)
	if err := Alltoall(ctx, c, recvCounts, recvCounts); err != nil {
		return nil, nil, attribute("AlltoallvAlloc", err)
	}
	recv = make([]T, sum(recvCounts))
	return recv, recvCounts, attribute("AlltoallvAlloc", Alltoallv(ctx, c, send, sendCounts, nil, recv, recvCounts, nil))
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
