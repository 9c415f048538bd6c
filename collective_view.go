package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// Bcast is the function [Bcast] for a view. Other ranks may pass a slice to that function, or a view
// with another layout.
func (v View) Bcast(ctx context.Context, c *Comm, root int) error {
	return c.runViews(ctx, borrowViewCall().bcast(c, v, root))
}

// ReduceView is a [Reduce] of views, and matches one of slices. The views' elements must be of the
// operation's type, which Go cannot infer here: write, say, mpi.Sum[float64]. Only the root needs
// recv. To reduce in place, pass the same view twice; otherwise the two must have no element in
// common.
func ReduceView[T any](ctx context.Context, c *Comm, send, recv View, op func() Op[T], root int) error {
	return c.runViews(ctx, reduceViews(borrowViewCall(), c, coll.Reduce, send, recv, op, root))
}

// AllreduceView is an [Allreduce] of views, by the rules of [ReduceView].
func AllreduceView[T any](ctx context.Context, c *Comm, send, recv View, op func() Op[T]) error {
	return c.runViews(ctx, reduceViews(borrowViewCall(), c, coll.Allreduce, send, recv, op, 0))
}

// Gatherw is a [Gatherv] of views: what rank i sends goes to the root's recv[i]. Only the root needs
// recv, whose views must have no element in common. Each rank may use another element type.
func Gatherw(ctx context.Context, c *Comm, send View, recv []View, root int) error {
	return c.runViews(ctx, borrowViewCall().gatherw(c, send, recv, root))
}

// Scatterw is a [Scatterv] of views: the root's send[i] goes to rank i. Only the root needs send. Each
// rank may use another element type.
func Scatterw(ctx context.Context, c *Comm, send []View, recv View, root int) error {
	return c.runViews(ctx, borrowViewCall().scatterw(c, send, recv, root))
}

// Allgatherw is an [Allgatherv] of views: what rank i sends goes to every rank's recv[i]. The views
// must have one element type, and those of recv no element in common. To gather in place, a rank
// passes its own view of recv as send.
func Allgatherw(ctx context.Context, c *Comm, send View, recv []View) error {
	return c.runViews(ctx, borrowViewCall().allgatherw(c, send, recv))
}

// Alltoallw sends the view send[i] to rank i, and receives what rank i sends into the view recv[i].
// Each pair of ranks may use another element type, and a zero View stands for no elements. The views
// of recv must have no element in common with any other, except that to exchange in place all ranks
// pass the same views twice. That takes a copy of the data.
func Alltoallw(ctx context.Context, c *Comm, send, recv []View) error {
	return c.runViews(ctx, borrowViewCall().alltoallw(c, send, recv))
}

// Ibcast starts a [View.Bcast] and returns without waiting. It borrows the view's elements until the
// request is complete.
func (v View) Ibcast(c *Comm, root int) Request {
	return c.startCollective(&new(viewCall).bcast(c, v, root).collectiveCall)
}

// IreduceView starts a [ReduceView] and returns without waiting. It borrows the views' elements until
// the request is complete.
func IreduceView[T any](c *Comm, send, recv View, op func() Op[T], root int) Request {
	return c.startCollective(&reduceViews(new(viewCall), c, coll.Reduce, send, recv, op, root).collectiveCall)
}

// IallreduceView starts an [AllreduceView] and returns without waiting. It borrows the views'
// elements until the request is complete.
func IallreduceView[T any](c *Comm, send, recv View, op func() Op[T]) Request {
	return c.startCollective(&reduceViews(new(viewCall), c, coll.Allreduce, send, recv, op, 0).collectiveCall)
}

// Igatherw starts a [Gatherw] and returns without waiting. It borrows the views' elements until the
// request is complete.
func Igatherw(c *Comm, send View, recv []View, root int) Request {
	return c.startCollective(&new(viewCall).gatherw(c, send, recv, root).collectiveCall)
}

// Iscatterw starts a [Scatterw] and returns without waiting. It borrows the views' elements until the
// request is complete.
func Iscatterw(c *Comm, send []View, recv View, root int) Request {
	return c.startCollective(&new(viewCall).scatterw(c, send, recv, root).collectiveCall)
}

// Iallgatherw starts an [Allgatherw] and returns without waiting. It borrows the views' elements until
// the request is complete.
func Iallgatherw(c *Comm, send View, recv []View) Request {
	return c.startCollective(&new(viewCall).allgatherw(c, send, recv).collectiveCall)
}

// Ialltoallw starts an [Alltoallw] and returns without waiting. It borrows the views' elements until
// the request is complete.
func Ialltoallw(c *Comm, send, recv []View) Request {
	return c.startCollective(&new(viewCall).alltoallw(c, send, recv).collectiveCall)
}
