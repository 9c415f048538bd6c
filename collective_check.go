package mpi

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

var errNoOp = errors.New("the operation is missing: give one such as Sum, or one that NewOp made of a function")

// checkCollective returns what is wrong with this rank's arguments to a collective, or nil. It also
// sets call.Bytes, the length that package coll compares between the ranks to detect a mismatch.
func (c *Comm) checkCollective(call *collectiveCall) error {
	if c.isNil() || c.runtime.Finalized() || c.freed.Load() {
		return c.checkUsable()
	}
	return c.checkArguments(call)
}

// checkArguments is checkCollective without the check of c itself.
func (c *Comm) checkArguments(call *collectiveCall) error {
	switch {
	case call.err != nil:
		return invalid("%v", call.err)
	case c.inter != nil:
		return c.checkBetweenGroups(call)
	case call.Kind.Rooted() && !c.hasRank(call.Root):
		return invalid("the ranks here are 0 to %d", c.size-1)
	case call.Kind == coll.Barrier || call.Kind == coll.Bcast:
		call.Bytes = len(call.Recv.Data)
		return nil
	case call.Kind.Rooted() && c.rank != call.Root:
		call.completeForNonRoot()
		return nil
	}
	send, recv := call.buffers()
	switch call.Kind {
	case coll.Gather, coll.Allgather, coll.Split, coll.Merge:
		call.Bytes = len(call.Send.Data)
		return c.checkEqualBlocks(send, recv)
	case coll.Scatter, coll.ReduceScatter:
		call.Bytes = len(call.Recv.Data)
		return c.checkEqualBlocks(recv, send)
	case coll.Gatherv:
		return c.checkVaryingBlocks(send, recv, true)
	case coll.Allgatherv, coll.Allgatherw:
		call.Bytes = sum(call.Recv.Counts) * call.Type.Size
		return c.checkVaryingBlocks(send, recv, true)
	case coll.Scatterv:
		return c.checkVaryingBlocks(recv, send, false)
	case coll.ReduceScatterv:
		call.Bytes = len(call.Send.Data)
		return c.checkVaryingBlocks(recv, send, false)
	case coll.Alltoall:
		call.Bytes = len(call.Send.Data) / c.size
		return cmp.Or(checkEqualShares(send, c.size), checkSameLength(send, recv))
	case coll.Alltoallv:
		return c.checkAlltoallv(send, recv)
	case coll.NeighborAllgather, coll.NeighborAlltoall, coll.NeighborAllgatherv, coll.NeighborAlltoallv:
		return checkNeighbors(call, send, recv)
	case coll.Gatherw, coll.Scatterw, coll.Alltoallw, coll.NeighborAlltoallw, coll.SparseExchange:
		return nil // checked as the call was put together
	default: // a reduction whose result is as long as its input
		call.Bytes = len(call.Send.Data)
		return checkSameLength(send, recv)
	}
}

// completeForNonRoot prepares a rooted call on a rank other than the root. It drops the buffer that
// only the root uses, and sets Bytes unless the lengths may differ from rank to rank.
func (call *collectiveCall) completeForNonRoot() {
	used, unused := &call.Recv, &call.Send
	if sendsToRoot(call.Kind) {
		used, unused = unused, used
	}
	*unused = coll.Blocks{}
	if call.Kind == coll.Gather || call.Kind == coll.Scatter || call.Kind == coll.Reduce || call.Kind == coll.Bcast {
		call.Bytes = len(used.Data)
	}
}

// sendsToRoot reports whether a rooted collective's data goes to the root, and not from it.
func sendsToRoot(kind coll.Kind) bool {
	return kind == coll.Gather || kind == coll.Gatherv || kind == coll.Gatherw || kind == coll.Reduce
}

func (call *collectiveCall) buffers() (send, recv collectiveBuffer) {
	return collectiveBuffer{&call.Send, call.Type.Size, true}, collectiveBuffer{&call.Recv, call.Type.Size, false}
}

// A collectiveBuffer is a collective's send or receive buffer, with what the checks need to
// describe it in the program's terms.
type collectiveBuffer struct {
	*coll.Blocks
	elementSize int
	isSend      bool
}

func (buf collectiveBuffer) name() string {
	if buf.isSend {
		return "send"
	}
	return "recv"
}

func (buf collectiveBuffer) elements() int { return len(buf.Data) / buf.elementSize }

// checkSameLength checks a collective whose two buffers must be equally long.
func checkSameLength(send, recv collectiveBuffer) error {
	if len(send.Data) != len(recv.Data) {
		return invalid("send has %d elements and recv %d; they must have as many", send.elements(), recv.elements())
	}
	return checkSeparateOrInPlace(send, recv)
}

// checkSeparateOrInPlace refuses buffers that overlap without being the same slice.
func checkSeparateOrInPlace(send, recv collectiveBuffer) error {
	if datatype.Overlap(send.Data, recv.Data) && !datatype.Same(send.Data, recv.Data) {
		return invalid("send and recv overlap, and are not the same slice")
	}
	return nil
}

// checkEqualBlocks checks a collective in which the buffer all has one block for each rank, and
// every block is as long as own, the buffer for this rank's block.
func (c *Comm) checkEqualBlocks(own, all collectiveBuffer) error {
	if len(all.Data) != len(own.Data)*c.size {
		return invalid("%s has %d elements, so with %d ranks %s must have %d, not %d",
			own.name(), own.elements(), c.size, all.name(), own.elements()*c.size, all.elements())
	}
	return checkOwnBlock(own, all, c.rank*len(own.Data))
}

// checkOwnBlock lets own overlap all only in place: it must then be exactly this rank's block,
// which starts offset bytes into all.
func checkOwnBlock(own, all collectiveBuffer, offset int) error {
	if datatype.Overlap(own.Data, all.Data) && !datatype.Same(own.Data, all.Data[offset:][:len(own.Data)]) {
		return invalid("%s overlaps %s, and is not this rank's own block of it", own.name(), all.name())
	}
	return nil
}

// checkVaryingBlocks is checkEqualBlocks for blocks that are given by counts and displacements. The
// written flag says whether the collective writes to all.
func (c *Comm) checkVaryingBlocks(own, all collectiveBuffer, written bool) error {
	if err := checkLayout(all, c.size, written); err != nil {
		return err
	}
	if own.elements() != all.Counts[c.rank] {
		return invalid("%s has %d elements, but this rank's count is %d", own.name(), own.elements(), all.Counts[c.rank])
	}
	if all.Displs != nil {
		return checkOwnBlock(own, all, all.Displs[c.rank]*all.elementSize)
	}
	return checkOwnBlock(own, all, sum(all.Counts[:c.rank])*all.elementSize)
}

func (c *Comm) checkAlltoallv(send, recv collectiveBuffer) error {
	if err := cmp.Or(checkLayout(send, c.size, false), checkLayout(recv, c.size, true)); err != nil {
		return err
	}
	if out, in := send.Counts[c.rank], recv.Counts[c.rank]; out != in {
		return invalid("this rank sends itself %d elements, but expects %d", out, in)
	}
	return checkSeparateOrInPlace(send, recv)
}

// checkPacked checks that counts has an entry for each of n ranks, and that blocks of those lengths
// exactly fill a buffer with the given number of elements.
func checkPacked(elements int, counts []int, n int) error {
	if len(counts) != n {
		return invalid("there are %d counts for %d ranks", len(counts), n)
	}
	if slices.ContainsFunc(counts, func(count int) bool { return count < 0 || count > elements }) || sum(counts) != elements {
		return invalid("the counts must be 0 or more and add up to the buffer's %d elements; they add up to %d", elements, sum(counts))
	}
	return nil
}

// checkLayout checks that the counts and displacements give each of n ranks a block within buf. The
// blocks may overlap unless they are to be written.
func checkLayout(buf collectiveBuffer, n int, written bool) error {
	if buf.Displs == nil {
		return checkPacked(buf.elements(), buf.Counts, n)
	}
	if len(buf.Counts) != n || len(buf.Displs) != n {
		return invalid("%s has %d counts and %d displacements for %d ranks", buf.name(), len(buf.Counts), len(buf.Displs), n)
	}
	end, ascending := 0, true
	for i, count := range buf.Counts {
		if count == 0 {
			continue
		}
		if count < 0 || buf.Displs[i] < 0 || buf.Displs[i] > buf.elements()-count {
			return invalid("block %d, of %d elements at %d, is not within the %d of %s", i, count, buf.Displs[i], buf.elements(), buf.name())
		}
		ascending = ascending && buf.Displs[i] >= end
		end = buf.Displs[i] + count
	}
	if ascending || !written {
		return nil
	}
	return checkBlocksDisjoint(buf)
}

// checkBlocksDisjoint refuses blocks that overlap. It allocates and sorts, so checkLayout calls it
// only when the blocks are out of order. At least one block must not be empty.
func checkBlocksDisjoint(buf collectiveBuffer) error {
	var ranks []int
	for rank, count := range buf.Counts {
		if count > 0 {
			ranks = append(ranks, rank)
		}
	}
	slices.SortFunc(ranks, func(a, b int) int { return cmp.Compare(buf.Displs[a], buf.Displs[b]) })
	for i, rank := range ranks[1:] {
		if before := ranks[i]; buf.Displs[before]+buf.Counts[before] > buf.Displs[rank] {
			return invalid("blocks %d and %d overlap in %s", before, rank, buf.name())
		}
	}
	return nil
}

// checkEqualShares checks that buf divides into n blocks of one length.
func checkEqualShares(buf collectiveBuffer, n int) error {
	if n == 0 && buf.elements() > 0 || n > 0 && buf.elements()%n != 0 {
		return invalid("%s has %d elements, which %d ranks cannot share equally", buf.name(), buf.elements(), n)
	}
	return nil
}

// checkSeparate refuses buffers that overlap, for a collective that cannot be in place.
func checkSeparate(send, recv collectiveBuffer) error {
	if datatype.Overlap(send.Data, recv.Data) {
		return invalid("send and recv overlap")
	}
	return nil
}

// checkNeighbors checks a neighborhood collective on slices. Unless that is a v-form, it sets
// call.Bytes to the length of one block.
func checkNeighbors(call *collectiveCall, send, recv collectiveBuffer) error {
	sources, destinations := len(call.Neighbors.Sources), len(call.Neighbors.Destinations)
	checkBlocks := func(buf collectiveBuffer, n int) error {
		if buf.Counts == nil && buf.Displs == nil {
			return checkEqualShares(buf, n)
		}
		return checkLayout(buf, n, !buf.isSend)
	}
	switch call.Kind {
	case coll.NeighborAllgatherv:
		return cmp.Or(checkBlocks(recv, sources), checkSeparate(send, recv))
	case coll.NeighborAlltoallv:
		return cmp.Or(checkBlocks(send, destinations), checkBlocks(recv, sources), checkSeparate(send, recv))
	case coll.NeighborAllgather:
		call.Bytes, destinations = len(send.Data), 1
	default:
		call.Bytes = send.elements() / max(destinations, 1) * send.elementSize
	}
	if len(send.Data) != destinations*call.Bytes || len(recv.Data) != sources*call.Bytes {
		return invalid("send has %d elements and recv %d, which do not make a block for each of %d neighbors", send.elements(), recv.elements(), sources)
	}
	return checkSeparate(send, recv)
}
