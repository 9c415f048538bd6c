package mpi

import "github.com/gorun-mpi/mpi/internal/coll"

// Ibarrier starts a [Comm.Barrier].
func (c *Comm) Ibarrier() Request { return c.launch(barrier()) }

// Ibcast starts a [Bcast].
func Ibcast[T any](c *Comm, buf []T, root int) Request {
	return c.launch(moving(coll.Bcast, nil, buf, root))
}

// Igather starts a [Gather].
func Igather[T any](c *Comm, send, recv []T, root int) Request {
	return c.launch(moving(coll.Gather, send, recv, root))
}

// Igatherv starts a [Gatherv].
func Igatherv[T any](c *Comm, send, recv []T, counts, displs []int, root int) Request {
	return c.launch(moving(coll.Gatherv, send, recv, root).into(counts, displs))
}

// Iscatter starts a [Scatter].
func Iscatter[T any](c *Comm, send, recv []T, root int) Request {
	return c.launch(moving(coll.Scatter, send, recv, root))
}

// Iscatterv starts a [Scatterv].
func Iscatterv[T any](c *Comm, send []T, counts, displs []int, recv []T, root int) Request {
	return c.launch(moving(coll.Scatterv, send, recv, root).outOf(counts, displs))
}

// Iallgather starts an [Allgather].
func Iallgather[T any](c *Comm, send, recv []T) Request {
	return c.launch(moving(coll.Allgather, send, recv, 0))
}

// Iallgatherv starts an [Allgatherv].
func Iallgatherv[T any](c *Comm, send, recv []T, counts, displs []int) Request {
	return c.launch(moving(coll.Allgatherv, send, recv, 0).into(counts, displs))
}

// Ialltoall starts an [Alltoall].
func Ialltoall[T any](c *Comm, send, recv []T) Request {
	return c.launch(moving(coll.Alltoall, send, recv, 0))
}

// Ialltoallv starts an [Alltoallv].
func Ialltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) Request {
	return c.launch(moving(coll.Alltoallv, send, recv, 0).outOf(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// Ireduce starts a [Reduce].
func Ireduce[T any](c *Comm, send, recv []T, op func() Op[T], root int) Request {
	return c.launch(reducing(coll.Reduce, send, recv, op, root))
}

// Iallreduce starts an [Allreduce].
func Iallreduce[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.launch(reducing(coll.Allreduce, send, recv, op, 0))
}

// IreduceScatter starts a [ReduceScatter].
func IreduceScatter[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.launch(reducing(coll.ReduceScatter, send, recv, op, 0))
}

// IreduceScatterv starts a [ReduceScatterv].
func IreduceScatterv[T any](c *Comm, send, recv []T, counts []int, op func() Op[T]) Request {
	return c.launch(reducing(coll.ReduceScatterv, send, recv, op, 0).outOf(counts, nil))
}

// Iscan starts a [Scan].
func Iscan[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.launch(reducing(coll.Scan, send, recv, op, 0))
}

// Iexscan starts an [Exscan].
func Iexscan[T any](c *Comm, send, recv []T, op func() Op[T]) Request {
	return c.launch(reducing(coll.Exscan, send, recv, op, 0))
}
