package binding

import (
	"strings"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// adopt stores the handle for a communicator that was made from c, or is nil. It returns err, and the new
// communicator unless there is none.
func (c *comm) adopt(made *mpi.Comm, err error, result *handle) (*comm, error) {
	*result = abi.COMM_NULL
	if err != nil || made == nil {
		return nil, err
	}
	child := newComm(c)
	child.bind(made)
	*result = child.handle
	return child, nil
}

// adoptPlain is adopt for a communicator that needs nothing more.
func (c *comm) adoptPlain(made *mpi.Comm, err error, result *handle) error {
	_, err = c.adopt(made, err, result)
	return err
}

// inherit gives a duplicate what it has of c's, and the hints.
func (c *comm) inherit(child *comm, hints *info) error {
	child.topology = c.topology
	_ = child.hints.update(hints) // cannot fail
	return c.copyTo(&child.attributes)
}

func commDup(c *comm, result *handle) error { return commDupWithInfo(c, &noHints, result) }

func commDupWithInfo(c *comm, hints *info, result *handle) error {
	made, err := c.Dup(ctx)
	child, err := c.adopt(made, err, result)
	if err != nil {
		return err
	}
	if err = c.inherit(child, hints); err != nil {
		_ = commFree(ref[comm]{child, result}) // the callback's error is the one to report
	}
	return err
}

func commIdup(c *comm, result, request *handle) error {
	return commIdupWithInfo(c, &noHints, result, request)
}

// commIdupWithInfo makes the collective of mpi.Comm.Dup, without waiting.
func commIdupWithInfo(c *comm, hints *info, result, request *handle) error {
	child := newComm(c)
	*result = child.handle
	inheritErr := c.inherit(child, hints)
	registry := &process.runtime.Comms
	d := &duplication{endCreation: registry.BeginCreation()}
	id, t := []uint64{registry.NewID()}, &datatype.Of[uint64]().Type
	least, _ := reduce.Builtin(reduce.Min, t.Signature)
	buffer := coll.Blocks{Data: datatype.Bytes(id)}
	*request = newRequest(waiting, c, c.coll.Start(&coll.Call{
		Kind: coll.Dup, Type: t, Op: least, Bytes: t.Size, Send: buffer, Recv: buffer,
		Then: func() (*coll.Call, error) {
			child.bind(rank.Derive(c.Comm, id[0], nil))
			return nil, nil
		},
	})).with(d).handle
	return inheritErr
}

// A duplication is the operation of MPI_Comm_idup.
type duplication struct{ endCreation func() }

func (d *duplication) complete(r *request, s *status) error { return r.plainStatus(s) }

func (d *duplication) release() error {
	d.endCreation()
	return nil
}

func commSplit(c *comm, color, key int, result *handle) error {
	if color == abi.UNDEFINED {
		color = mpi.Undefined
	} else if color < 0 {
		c.coll.Reject()
		return errorf(abi.ERR_ARG, "the color is %d: it must be 0 or more, or MPI_UNDEFINED", color)
	}
	made, err := c.Split(ctx, color, key)
	return c.adoptPlain(made, err, result)
}

// commSplitType knows of hosts only. For any other resource the rank gets no communicator, as MPI allows.
func commSplitType(c *comm, kind, key int, hints *info, result *handle) error {
	resource, _ := hints.get("mpi_hw_resource_type")
	isGuided := kind == abi.COMM_TYPE_HW_GUIDED || kind == abi.COMM_TYPE_RESOURCE_GUIDED
	color := abi.UNDEFINED
	if kind == abi.COMM_TYPE_SHARED || isGuided && strings.EqualFold(resource, "mpi_shared_memory") {
		color = process.runtime.Hosts[process.runtime.Rank]
	}
	return commSplit(c, color, key, result)
}

func commCreate(c *comm, g *group, result *handle) error {
	if _, err := g.ranksIn(c.Group()); err != nil {
		c.coll.Reject()
		return err
	}
	made, err := c.Create(ctx, g.Group)
	return c.adoptPlain(made, err, result)
}

func commCreateGroup(c *comm, g *group, tag int, result *handle) error {
	*result = abi.COMM_NULL
	ranks, err := g.ranksIn(c.Group())
	switch {
	case c.inter:
		return errInter
	case tag < 0:
		return c.checkOddEnvelope(0, tag)
	case err != nil || g.Rank() == mpi.Undefined:
		return err
	}
	members := &coll.Members{Ranks: make([]int32, len(ranks))}
	for i, r := range ranks {
		members.Ranks[i] = c.peers.Ranks[r]
	}
	defer process.runtime.Comms.BeginCreation()()
	id, err := c.coll.AgreeOnID(ctx, members.Ranks, g.Rank(), int32(tag))
	if err != nil {
		return err
	}
	return c.adoptPlain(rank.Derive(c.Comm, id, members), nil, result)
}

func intercommCreate(c *comm, localLeader int, bridge handle, remoteLeader, tag int, result *handle) error {
	var peers *mpi.Comm // if it stays nil at the leader, the whole group fails
	if b := comms.get(bridge); b != nil {
		peers = b.Comm
	}
	made, err := c.IntercommCreate(ctx, localLeader, peers, remoteLeader, tag)
	return c.adoptPlain(made, err, result)
}

func intercommMerge(c *comm, high int, result *handle) error {
	if err := c.checkInter(); err != nil {
		return err
	}
	made, err := c.Merge(ctx, high != 0)
	return c.adoptPlain(made, err, result)
}
