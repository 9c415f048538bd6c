package mpi

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// peers returns the number of ranks that a call on c can name, or zero if c is nil.
func (c *Comm) peers() int {
	if c == nil {
		return 0
	}
	return c.size
}

// isRoot reports whether the caller is the root of a collective to which it has passed root.
func (c *Comm) isRoot(root int) bool {
	if c.IsInter() {
		return root == Root
	}
	return !c.isNil() && root == c.rank
}

// programRoot undoes what checkBetweenGroups does to the root of a call.
func (c *Comm) programRoot(root int) int {
	switch {
	case c.inter == nil:
		return root
	case root == coll.NoRoot:
		return ProcNull
	case root == c.inter.all.rank:
		return Root
	}
	return root - c.coll.RemoteStart()
}

// collectiveCause returns the error to show for a collective that ended with err. Package coll
// numbers the ranks of both groups together, so for an intercommunicator it says how.
func (c *Comm) collectiveCause(err error) error {
	err = c.runtime.Cause(err)
	if c.inter == nil || !errors.Is(err, ErrMismatch) && !errors.Is(err, ErrBroken) {
		return err
	}
	return fmt.Errorf("%w (counting the local group from rank %d, and the remote group from rank %d)", err, c.inter.all.rank-c.rank, c.coll.RemoteStart())
}

// checkBetweenGroups is checkArguments for an intercommunicator. It also translates the root to the
// numbering of package coll.
func (c *Comm) checkBetweenGroups(call *collectiveCall) error {
	send, recv := call.buffers()
	switch kind := call.Kind; {
	case kind.Rooted():
		return c.checkRootBetweenGroups(call)
	case kind == coll.Barrier, kind == coll.SparseExchange:
		return nil
	case kind == coll.Scan, kind == coll.Exscan:
		return errInter
	case kind == coll.Allreduce:
		call.Bytes = len(send.Data)
		return checkSameLength(send, recv)
	}
	// The two groups need not send equally much.
	call.Bytes = coll.AnyLength
	var err error
	switch call.Kind {
	case coll.Allgather:
		err = checkEqualShares(recv, c.size)
	case coll.Alltoall:
		err = cmp.Or(checkEqualShares(send, c.size), checkEqualShares(recv, c.size))
	case coll.Allgatherv:
		err = checkLayout(recv, c.size, true)
	case coll.Alltoallv:
		err = cmp.Or(checkLayout(send, c.size, false), checkLayout(recv, c.size, true))
	case coll.ReduceScatter:
		if len(send.Data) != len(recv.Data)*c.Size() {
			err = invalid("recv has %d elements, so with %d ranks in this group send must have %d, not %d", recv.elements(), c.Size(), recv.elements()*c.Size(), send.elements())
		}
	case coll.ReduceScatterv:
		if err = checkLayout(send, c.Size(), false); err == nil && recv.elements() != send.Counts[c.rank] {
			err = invalid("recv has %d elements, but this rank's count is %d", recv.elements(), send.Counts[c.rank])
		}
	default: // a w-form, which was checked as it was put together
	}
	return cmp.Or(err, checkSeparate(send, recv))
}

// checkRootBetweenGroups is checkBetweenGroups for a rooted call.
func (c *Comm) checkRootBetweenGroups(call *collectiveCall) error {
	switch {
	case call.Root == ProcNull:
		call.Root, call.Bytes, call.Send, call.Recv = coll.NoRoot, coll.AnyLength, coll.Blocks{}, coll.Blocks{}
		return nil
	case c.hasRank(call.Root):
		call.Root += c.coll.RemoteStart()
		call.completeForNonRoot()
		return nil
	case call.Root != Root:
		return invalid("the root passes Root, the rest of its group ProcNull, and the other group the root's rank, from 0 to %d", c.size-1)
	}
	call.Root = c.inter.all.rank
	used, unused := call.buffers()
	if sendsToRoot(call.Kind) || call.Kind == coll.Bcast {
		used, unused = unused, used
	}
	*unused.Blocks = coll.Blocks{}
	switch call.Kind {
	case coll.Bcast, coll.Reduce:
		call.Bytes = len(used.Data)
	case coll.Gather, coll.Scatter:
		call.Bytes = len(used.Data) / c.size
		return checkEqualShares(used, c.size)
	case coll.Gatherv, coll.Scatterv:
		return checkLayout(used, c.size, !used.isSend)
	default: // a w-form
	}
	return nil
}
