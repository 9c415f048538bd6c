package mpi

import "github.com/gorun-mpi/mpi/internal/coll"

// Ibarrier starts a [Comm.Barrier] and returns without waiting. The request completes once every
// rank of c has entered the barrier.
func (c *Comm) Ibarrier() Request { return c.startCollective(barrierCall()) }

// Ibcast starts a [Bcast] and returns without waiting. It borrows its slices until the request is
// complete.
func Ibcast[T any](c *Comm, buf []T, root int) Request {
	return c.startCollective(movementCall(coll.Bcast, nil, buf, root))
}

// Igather starts a [Gather] and returns without waiting. It borrows its slices until the request is
// complete.
func Igather[T any](c *Comm, send, recv []T, root int) Request {
	return c.startCollective(movementCall(coll.Gather, send, recv, root))
}

// Igatherv starts a [Gatherv] and returns without waiting. It borrows its slices until the request
// is complete.
func Igatherv[T any](c *Comm, send, recv []T, counts, displs []int, root int) Request {
	return c.startCollective(movementCall(coll.Gatherv, send, recv, root).withRecvLayout(counts, displs))
}

// Iscatter starts a [Scatter] and returns without waiting. It borrows its slices until the request
// is complete.
func Iscatter[T any](c *Comm, send, recv []T, root int) Request {
	return c.startCollective(movementCall(coll.Scatter, send, recv, root))
}

// Iscatterv starts a [Scatterv] and returns without waiting. It borrows its slices until the
// request is complete.
func Iscatterv[T any](c *Comm, send []T, counts, displs []int, recv []T, root int) Request {
	return c.startCollective(movementCall(coll.Scatterv, send, recv, root).withSendLayout(counts, displs))
}

// Iallgather starts an [Allgather] and returns without waiting. It borrows its slices until the
// request is complete.
func Iallgather[T any](c *Comm, send, recv []T) Request {
	return c.startCollective(movementCall(coll.Allgather, send, recv, 0))
}

// Iallgatherv starts an [Allgatherv] and returns without waiting. It borrows its slices until the
// request is complete.
func Iallgatherv[T any](c *Comm, send, recv []T, counts, displs []int) Request {
	return c.startCollective(movementCall(coll.Allgatherv, send, recv, 0).withRecvLayout(counts, displs))
}

// Ialltoall starts an [Alltoall] and returns without waiting. It borrows its slices until the
// request is complete.
func Ialltoall[T any](c *Comm, send, recv []T) Request {
	return c.startCollective(movementCall(coll.Alltoall, send, recv, 0))
}

// Ialltoallv starts an [Alltoallv] and returns without waiting. It borrows its slices until the
// request is complete.
func Ialltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) Request {
	return c.startCollective(movementCall(coll.Alltoallv, send, recv, 0).withSendLayout(sendCounts, sendDispls).withRecvLayout(recvCounts, recvDispls))
}

// Ireduce starts a [Reduce] and returns without waiting. It borrows its slices until the request is
// complete.
func Ireduce[T any](c *Comm, send, recv []T, op func() Op[T], root int) Request {
	return c.startCollective(reductionCall(coll.Reduce, send, recv, op, root))
}

// Iallreduce starts an [Allreduce] and returns without waiting. It borrows its slices until the
// request is complete.
func Iallreduce[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.startCollective(reductionCall(coll.Allreduce, send, recv, op, 0))
}

// IreduceScatter starts a [ReduceScatter] and returns without waiting. It borrows its slices until
// the request is complete.
func IreduceScatter[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.startCollective(reductionCall(coll.ReduceScatter, send, recv, op, 0))
}

// IreduceScatterv starts a [ReduceScatterv] and returns without waiting. It borrows its slices
// until the request is complete.
func IreduceScatterv[T any](c *Comm, send, recv []T, counts []int, op func() Op[T]) Request {
	return c.startCollective(reductionCall(coll.ReduceScatterv, send, recv, op, 0).withSendLayout(counts, nil))
}

// Iscan starts a [Scan] and returns without waiting. It borrows its slices until the request is
// complete.
func Iscan[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.startCollective(reductionCall(coll.Scan, send, recv, op, 0))
}

// Iexscan starts an [Exscan] and returns without waiting. It borrows its slices until the request
// is complete.
func Iexscan[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.startCollective(reductionCall(coll.Exscan, send, recv, op, 0))
}
