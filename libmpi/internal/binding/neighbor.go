package binding

import (
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

func (k *collective) neighborAllgather(send, recv data) error {
	return k.asInGrid(coll.NeighborAllgather, 1, k.withNeighbors(coll.NeighborAllgatherv, blocks{equal: send}, blocks{equal: recv}))
}

func (k *collective) neighborAllgatherv(send data, recv vector) error {
	return k.withNeighbors(coll.NeighborAllgatherv, blocks{equal: send}, blocks{varying: &recv})
}

func (k *collective) neighborAlltoall(send, recv data) error {
	if err := k.withNeighbors(coll.NeighborAlltoallv, blocks{equal: send}, blocks{equal: recv}); err != nil {
		return err
	}
	return k.asInGrid(coll.NeighborAlltoall, len(k.Neighbors.Destinations), nil)
}

func (k *collective) neighborAlltoallv(send, recv vector) error {
	return k.withNeighbors(coll.NeighborAlltoallv, blocks{varying: &send}, blocks{varying: &recv})
}

func (k *collective) neighborAlltoallw(send, recv vector) error {
	k.Bytes = coll.AnyLength
	return k.withNeighbors(coll.NeighborAlltoallw, blocks{varying: &send}, blocks{varying: &recv})
}

// withNeighbors describes a neighborhood collective as a v-form or a w-form.
func (k *collective) withNeighbors(kind coll.Kind, send, recv blocks) error {
	if k.comm.topology == nil {
		return errorf(abi.ERR_TOPOLOGY, "the communicator has no topology")
	}
	k.Kind, k.Neighbors = kind, &k.comm.topology.Neighborhood
	sent := len(k.Neighbors.Destinations)
	if kind == coll.NeighborAllgatherv {
		sent = min(sent, 1)
	}
	if err := k.addBlocks(&k.send, send, sent); err != nil {
		return err
	}
	if err := k.addBlocks(&k.recv, recv, len(k.Neighbors.Sources)); err != nil {
		return err
	}
	return k.join()
}

// asInGrid turns the call into a plain form where Go would make one: on a grid, with blocks of one length. The
// send buffer has that many blocks. It returns err.
func (k *collective) asInGrid(kind coll.Kind, sent int, err error) error {
	if err != nil || !k.Neighbors.Grid || len(k.Neighbors.Sources) == 0 {
		return err
	}
	if block := len(k.Send.Data) / sent; block == len(k.Recv.Data)/len(k.Neighbors.Sources) {
		k.Kind, k.Bytes = kind, block
	}
	return nil
}
