package binding

import (
	"sync"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// A collective is a call for package coll, with the memory that describes it. A method with the collective's
// name fills it in, as package mpi would, so that C's calls match Go's. Then run, start or persist takes that
// method's error, and carries the call out.
type collective struct {
	coll.Call
	comm        *comm
	elementType pml.Type // what Call.Type points to
	send, recv  side
	views       datatype.Joined
	viewCount   int
	numbers     []int // the counts and displacements of both sides

	held      *typeObject // the datatype of a user's operation, whose handle must outlast the call
	duplicate *mpi.Comm   // on which a persistent collective runs
	pooled    bool
}

var collectives = sync.Pool{New: func() any { return &collective{pooled: true} }}

// collectiveToRun returns an empty collective for a blocking call. A communicator has one of those at a time.
func (c *comm) collectiveToRun() *collective {
	if c.blocking == nil {
		c.blocking = new(collective)
	}
	return c.blocking.reset(c)
}

func (c *comm) collectiveToStart() *collective   { return collectives.Get().(*collective).reset(c) }
func (c *comm) collectiveToPersist() *collective { return c.collectiveToStart() }

func (k *collective) reset(c *comm) *collective {
	if k.viewCount > 0 {
		k.views.Reset()
	}
	k.Call, k.elementType = coll.Call{Type: &k.elementType}, coll.Untyped
	k.comm, k.viewCount, k.numbers = c, 0, k.numbers[:0]
	k.send, k.recv = side{}, side{}
	return k
}

// reject tells the other ranks that this one has a bad argument, and returns err.
func (k *collective) reject(err error) error {
	k.comm.coll.Reject()
	_ = k.release() // the argument's error is the one to report
	return err
}

func (k *collective) run(err error) error {
	if err != nil {
		return k.reject(err)
	}
	if err = k.comm.coll.Do(ctx, &k.Call); err != nil {
		err = process.runtime.Cause(err)
	}
	if k.held != nil && err == nil {
		return k.releaseType()
	}
	return err
}

func (k *collective) start(err error, result *handle) error {
	if err != nil {
		return k.reject(err)
	}
	*result = newRequest(waiting, k.comm, k.comm.coll.Start(&k.Call)).with(k).handle
	return nil
}

// persist gives the collective a communicator of its own, since MPI lets the ranks start their persistent
// collectives in different orders.
func (k *collective) persist(err error, _ *info, result *handle) error {
	if err != nil {
		return k.reject(err)
	}
	if k.duplicate, err = k.comm.Dup(ctx); err != nil {
		return err
	}
	own := rank.Collectives(k.duplicate)
	*result = newPersistent(waiting, k.comm, func() (pml.ID, error) { return own.Start(&k.Call), nil }).with(k).handle
	return nil
}

func (k *collective) complete(r *request, s *status) error { return r.plainStatus(s) }

func (k *collective) release() error {
	if k.duplicate != nil {
		_ = k.duplicate.Free() // fails only after Finalize
		k.duplicate = nil
	}
	err := k.releaseType()
	if k.pooled {
		collectives.Put(k)
	}
	return err
}

func (k *collective) releaseType() error {
	held := k.held
	k.held = nil
	return held.release()
}

// roles says what a rank does in a rooted collective. On an intercommunicator it has at most one role.
type roles struct {
	root   bool // it has a block for each rank
	member bool // it has a block of its own
}

// rooted begins the description of a rooted collective.
func (k *collective) rooted(kind coll.Kind, root int) (roles, error) {
	k.Kind = kind
	switch c := k.comm; {
	case uint(root) < uint(len(c.peers.Ranks)) && c.inter:
		k.Root = c.coll.RemoteStart() + root
		return roles{member: true}, nil
	case uint(root) < uint(len(c.peers.Ranks)):
		k.Root = root
		return roles{root: root == c.coll.Rank(), member: true}, nil
	case root == abi.ROOT && c.inter:
		k.Root = c.coll.Rank()
		return roles{root: true}, nil
	case root == abi.PROC_NULL && c.inter:
		k.Root, k.Bytes = coll.NoRoot, coll.AnyLength
		return roles{}, nil
	}
	return roles{}, errorf(abi.ERR_ROOT, "the root is %d, but the ranks here are 0 to %d", root, len(k.comm.peers.Ranks)-1)
}
