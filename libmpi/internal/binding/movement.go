package binding

import (
	"github.com/gorun-mpi/mpi/internal/coll"
)

func (k *collective) barrier() error {
	k.Kind = coll.Barrier
	return nil
}

func (k *collective) bcast(d data, root int) error {
	is, err := k.rooted(coll.Bcast, root)
	if err != nil || is == (roles{}) {
		return err
	}
	if err := k.addEqual(&k.recv, d, 1); err != nil {
		return err
	}
	err = k.join()
	k.Bytes = len(k.Recv.Data)
	return err
}

func (k *collective) gather(send, recv data, root int) error {
	return k.rootedBlocks(coll.Gather, send, blocks{equal: recv}, root)
}

func (k *collective) gatherv(send data, recv vector, root int) error {
	return k.rootedBlocks(coll.Gatherv, send, blocks{varying: &recv}, root)
}

func (k *collective) scatter(send, recv data, root int) error {
	return k.rootedBlocks(coll.Scatter, recv, blocks{equal: send}, root)
}

func (k *collective) scatterv(send vector, recv data, root int) error {
	return k.rootedBlocks(coll.Scatterv, recv, blocks{varying: &send}, root)
}

// rootedBlocks describes a gather or a scatter. Own is the rank's block, and all has every rank's.
func (k *collective) rootedBlocks(kind coll.Kind, own data, all blocks, root int) error {
	is, err := k.rooted(kind, root)
	if err != nil || is == (roles{}) {
		return err
	}
	return k.ownAndAll(is, own, all, kind == coll.Scatter || kind == coll.Scatterv)
}

// ownAndAll describes the buffers of a collective between one block and all, and sets Bytes if the blocks are
// equal.
func (k *collective) ownAndAll(is roles, own data, all blocks, scatters bool) error {
	ownSide, allSide, ownBlocks := &k.send, &k.recv, &k.Send
	if scatters {
		ownSide, allSide, ownBlocks = allSide, ownSide, &k.Recv
	}
	n, hasOwnInAll := len(k.comm.peers.Ranks), is.root && !k.comm.inter
	isInPlace := hasOwnInAll && own.address == inPlace
	var err error
	if is.root {
		err = k.addBlocks(allSide, all, n)
	}
	if err == nil && is.member && !isInPlace {
		err = k.addEqual(ownSide, own, 1)
	}
	if err == nil {
		err = k.join()
	}
	switch {
	case err != nil:
	case isInPlace:
		ownBlocks.Data = allSide.blockOf(k.comm.coll.Rank(), n)
	case hasOwnInAll && scatters:
		err = k.checkOwnBlock(allSide.blockOf(k.comm.coll.Rank(), n), ownSide.Data)
	case hasOwnInAll:
		err = k.checkOwnBlock(ownSide.Data, allSide.blockOf(k.comm.coll.Rank(), n))
	}
	if all.varying == nil {
		k.Bytes = max(len(ownSide.Data), len(allSide.Data)/n)
	}
	return err
}

func (k *collective) allgather(send, recv data) error {
	k.Kind = coll.Allgather
	return k.betweenGroups(k.ownAndAll(roles{true, true}, send, blocks{equal: recv}, false))
}

func (k *collective) allgatherv(send data, recv vector) error {
	k.Kind = coll.Allgatherv
	err := k.ownAndAll(roles{true, true}, send, blocks{varying: &recv}, false)
	k.Bytes = sum(k.Recv.Counts)
	return k.betweenGroups(err)
}

// betweenGroups lets the two groups of an intercommunicator send different amounts, and returns err.
func (k *collective) betweenGroups(err error) error {
	if k.comm.inter {
		k.Bytes = coll.AnyLength
	}
	return err
}

func (k *collective) alltoall(send, recv data) error {
	err := k.allToAll(coll.Alltoall, blocks{equal: send}, blocks{equal: recv})
	k.Bytes = len(k.Recv.Data) / len(k.comm.peers.Ranks)
	return k.betweenGroups(err)
}

func (k *collective) alltoallv(send, recv vector) error {
	return k.betweenGroups(k.allToAll(coll.Alltoallv, blocks{varying: &send}, blocks{varying: &recv}))
}

func (k *collective) alltoallw(send, recv vector) error {
	k.Bytes = coll.AnyLength
	return k.allToAll(coll.Alltoallw, blocks{varying: &send}, blocks{varying: &recv})
}

func (k *collective) allToAll(kind coll.Kind, send, recv blocks) error {
	k.Kind = kind
	n, isInPlace := len(k.comm.peers.Ranks), send.inPlace() && !k.comm.inter
	err := k.addBlocks(&k.recv, recv, n)
	if err == nil && !isInPlace {
		err = k.addBlocks(&k.send, send, n)
	}
	if err == nil && isInPlace && k.recv.Displs != nil { // the algorithm would copy all that lies between the blocks
		k.recv = side{asViews: true}
		err = k.addBlocks(&k.recv, recv, n)
	}
	if isInPlace {
		k.send = k.recv
	}
	if err == nil {
		err = k.join()
	}
	if err != nil || k.comm.inter {
		return err
	}
	return k.checkOwnBlock(k.send.blockOf(k.comm.coll.Rank(), n), k.recv.blockOf(k.comm.coll.Rank(), n))
}
