package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/datatype"
)

// Barrier returns once every rank of c has called it.
//
// Like all collectives it must be called by every rank, in the same order. One
// that is cancelled leaves c broken for further collectives; see [ErrBroken].
func (c *Comm) Barrier(ctx context.Context) error { return callError("Barrier", c.team.Barrier(ctx)) }

// Bcast copies root's buf into every other rank's, which has the same length.
func Bcast[T any](ctx context.Context, c *Comm, buf []T, root int) error {
	b, err := bufferOf(buf)
	if err == nil {
		err = c.checkRoot(root)
	}
	if err == nil {
		err = c.team.Bcast(ctx, b, root)
	}
	return rootError("Bcast", root, err)
}

// Gather collects every rank's send, in rank order, in root's recv; other ranks
// may pass nil for that. The root's send may be its own block of recv.
func Gather[T any](ctx context.Context, c *Comm, send, recv []T, root int) error {
	b, err := bufferOf(send)
	all := datatype.Bytes(recv)
	switch {
	case err != nil:
	case c.rank != root:
		err = c.checkRoot(root)
	case len(recv) != len(send)*c.size:
		err = invalid("recv has %d elements, but %d ranks send %d each", len(recv), c.size, len(send))
	case datatype.Overlap(b.Bytes, all) && !datatype.Same(b.Bytes, all[root*len(b.Bytes):][:len(b.Bytes)]):
		err = invalid("send overlaps recv, and is not the root's own block of it")
	}
	if err == nil {
		err = c.team.Gather(ctx, b, all, root)
	}
	return rootError("Gather", root, err)
}

// Allreduce combines the ranks' send, element by element, and stores the result
// in every rank's recv. The same slice twice means in place.
func Allreduce[T any](ctx context.Context, c *Comm, send, recv []T, op func() Op[T]) error {
	b, err := bufferOf(recv)
	switch mine := datatype.Bytes(send); {
	case err != nil:
	case len(send) != len(recv):
		err = invalid("send has %d elements and recv %d; they must have as many", len(send), len(recv))
	case datatype.Overlap(mine, b.Bytes) && !datatype.Same(mine, b.Bytes):
		err = invalid("send and recv overlap, and are not the same slice")
	default:
		copy(recv, send)
		err = c.team.Allreduce(ctx, b, op().core.Combine)
	}
	return callError("Allreduce", err)
}

func (c *Comm) checkRoot(root int) error {
	if !c.has(root) {
		return invalid("the ranks here are 0 to %d", c.size-1)
	}
	return nil
}
