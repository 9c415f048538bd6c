package mpi

import (
	"math"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// persist returns the persistent form of a collective, which keeps call.
func (c *Comm) persist(call *collectiveCall) Persistent {
	if !c.isNil() {
		call.Serial = uint16((c.persistentCollectives.Add(1)-1)%math.MaxUint16 + 1)
	}
	return Persistent{comm: c, call: call}
}

// BarrierInit prepares a [Comm.Ibarrier] that can be started many times.
//
// Preparing a collective involves no other rank, and a bad argument is reported by each request. All
// ranks must prepare the same collectives on a communicator in the same order, and start them in the
// same order; a persistent collective matches no other form. It keeps its slices, counts included,
// and borrows them from each start until that request is complete.
func (c *Comm) BarrierInit() Persistent { return c.persist(barrierCall()) }

// BcastInit prepares an [Ibcast] that can be started many times; see [Comm.BarrierInit].
func BcastInit[T any](c *Comm, buf []T, root int) Persistent {
	return c.persist(movementCall(coll.Bcast, nil, buf, root))
}

// GatherInit prepares an [Igather] that can be started many times; see [Comm.BarrierInit].
func GatherInit[T any](c *Comm, send, recv []T, root int) Persistent {
	return c.persist(movementCall(coll.Gather, send, recv, root))
}

// GathervInit prepares an [Igatherv] that can be started many times; see [Comm.BarrierInit].
func GathervInit[T any](c *Comm, send, recv []T, counts, displs []int, root int) Persistent {
	return c.persist(movementCall(coll.Gatherv, send, recv, root).withRecvLayout(counts, displs))
}

// ScatterInit prepares an [Iscatter] that can be started many times; see [Comm.BarrierInit].
func ScatterInit[T any](c *Comm, send, recv []T, root int) Persistent {
	return c.persist(movementCall(coll.Scatter, send, recv, root))
}

// ScattervInit prepares an [Iscatterv] that can be started many times; see
// [Comm.BarrierInit].
func ScattervInit[T any](c *Comm, send []T, counts, displs []int, recv []T, root int) Persistent {
	return c.persist(movementCall(coll.Scatterv, send, recv, root).withSendLayout(counts, displs))
}

// AllgatherInit prepares an [Iallgather] that can be started many times; see
// [Comm.BarrierInit].
func AllgatherInit[T any](c *Comm, send, recv []T) Persistent {
	return c.persist(movementCall(coll.Allgather, send, recv, 0))
}

// AllgathervInit prepares an [Iallgatherv] that can be started many times; see
// [Comm.BarrierInit].
func AllgathervInit[T any](c *Comm, send, recv []T, counts, displs []int) Persistent {
	return c.persist(movementCall(coll.Allgatherv, send, recv, 0).withRecvLayout(counts, displs))
}

// AlltoallInit prepares an [Ialltoall] that can be started many times; see
// [Comm.BarrierInit].
func AlltoallInit[T any](c *Comm, send, recv []T) Persistent {
	return c.persist(movementCall(coll.Alltoall, send, recv, 0))
}

// AlltoallvInit prepares an [Ialltoallv] that can be started many times; see
// [Comm.BarrierInit].
func AlltoallvInit[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) Persistent {
	return c.persist(movementCall(coll.Alltoallv, send, recv, 0).withSendLayout(sendCounts, sendDispls).withRecvLayout(recvCounts, recvDispls))
}

// AlltoallwInit prepares an [Ialltoallw] that can be started many times; see
// [Comm.BarrierInit].
func AlltoallwInit(c *Comm, send, recv []View) Persistent {
	return c.persist(&new(viewCall).alltoallw(c, send, recv).collectiveCall)
}

// ReduceInit prepares an [Ireduce] that can be started many times; see [Comm.BarrierInit].
func ReduceInit[T any](c *Comm, send, recv []T, op func() Op[T], root int) Persistent {
	return c.persist(reductionCall(coll.Reduce, send, recv, op, root))
}

// AllreduceInit prepares an [Iallreduce] that can be started many times; see
// [Comm.BarrierInit].
func AllreduceInit[T any](c *Comm, send, recv []T, op func() Op[T]) Persistent {
	return c.persist(reductionCall(coll.Allreduce, send, recv, op, 0))
}

// ReduceScatterInit prepares an [IreduceScatter] that can be started many times; see
// [Comm.BarrierInit].
func ReduceScatterInit[T any](c *Comm, send, recv []T, op func() Op[T]) Persistent {
	return c.persist(reductionCall(coll.ReduceScatter, send, recv, op, 0))
}

// ReduceScattervInit prepares an [IreduceScatterv] that can be started many times; see
// [Comm.BarrierInit].
func ReduceScattervInit[T any](c *Comm, send, recv []T, counts []int, op func() Op[T]) Persistent {
	return c.persist(reductionCall(coll.ReduceScatterv, send, recv, op, 0).withSendLayout(counts, nil))
}

// ScanInit prepares an [Iscan] that can be started many times; see [Comm.BarrierInit].
func ScanInit[T any](c *Comm, send, recv []T, op func() Op[T]) Persistent {
	return c.persist(reductionCall(coll.Scan, send, recv, op, 0))
}

// ExscanInit prepares an [Iexscan] that can be started many times; see [Comm.BarrierInit].
func ExscanInit[T any](c *Comm, send, recv []T, op func() Op[T]) Persistent {
	return c.persist(reductionCall(coll.Exscan, send, recv, op, 0))
}

// NeighborAllgathervInit prepares an [IneighborAllgatherv] that can be started many times; see
// [Comm.BarrierInit].
func NeighborAllgathervInit[T any](t Topology, send, recv []T, counts, displs []int) Persistent {
	c, n := neighborhoodOf(t)
	return c.persist(movementCall(coll.NeighborAllgatherv, send, recv, 0).withNeighbors(n).withRecvLayout(counts, displs))
}

// NeighborAlltoallvInit prepares an [IneighborAlltoallv] that can be started many times; see
// [Comm.BarrierInit].
func NeighborAlltoallvInit[T any](t Topology, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) Persistent {
	c, n := neighborhoodOf(t)
	return c.persist(movementCall(coll.NeighborAlltoallv, send, recv, 0).withNeighbors(n).
		withSendLayout(sendCounts, sendDispls).withRecvLayout(recvCounts, recvDispls))
}

// NeighborAlltoallwInit prepares an [IneighborAlltoallw] that can be started many times; see
// [Comm.BarrierInit].
func NeighborAlltoallwInit(t Topology, send, recv []View) Persistent {
	c, n := neighborhoodOf(t)
	return c.persist(&new(viewCall).neighborAlltoallw(n, send, recv).collectiveCall)
}
