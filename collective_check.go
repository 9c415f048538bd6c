package mpi

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

var errNoOp = errors.New("the operation is missing: give one such as Sum, or one that NewOp made of a function")

// check completes a collective's arguments, or says what is wrong with them.
func (c *Comm) check(k *collective) error {
	switch {
	case c.missing() || c.member.Finalized() || c.freed.Load():
		return c.checkUsable()
	case k.err != nil:
		return invalid("%v", k.err)
	case k.Kind.Rooted() && !c.has(k.Root):
		return invalid("the ranks here are 0 to %d", c.size-1)
	case k.Kind == coll.Barrier || k.Kind == coll.Bcast:
		k.Bytes = len(k.Recv.Data)
		return nil
	case k.Kind.Rooted() && c.rank != k.Root:
		k.trimToLeaf()
		return nil
	}
	send, recv := side{&k.Send, k.Type.Size, true}, side{&k.Recv, k.Type.Size, false}
	switch k.Kind {
	case coll.Gather, coll.Allgather, coll.Split:
		k.Bytes = len(k.Send.Data)
		return c.checkEqualBlocks(send, recv)
	case coll.Scatter, coll.ReduceScatter:
		k.Bytes = len(k.Recv.Data)
		return c.checkEqualBlocks(recv, send)
	case coll.Gatherv:
		return c.checkVaryingBlocks(send, recv, true)
	case coll.Allgatherv:
		k.Bytes = sum(k.Recv.Counts) * k.Type.Size
		return c.checkVaryingBlocks(send, recv, true)
	case coll.Scatterv:
		return c.checkVaryingBlocks(recv, send, false)
	case coll.ReduceScatterv:
		k.Bytes = len(k.Send.Data)
		return c.checkVaryingBlocks(recv, send, false)
	case coll.Alltoall:
		if k.Bytes = len(k.Send.Data) / c.size; send.elements()%c.size != 0 {
			return invalid("send has %d elements, which %d ranks cannot share equally", send.elements(), c.size)
		}
		return checkTwins(send, recv)
	case coll.Alltoallv:
		return c.checkAlltoallv(send, recv)
	case coll.NeighborAllgather, coll.NeighborAlltoall:
		return checkNeighbors(k, send, recv)
	default:
		k.Bytes = len(k.Send.Data)
		return checkTwins(send, recv)
	}
}

// trimToLeaf drops what matters only at the root.
func (k *collective) trimToLeaf() {
	used, unused := &k.Recv, &k.Send
	if k.Kind == coll.Gather || k.Kind == coll.Gatherv || k.Kind == coll.Reduce {
		used, unused = unused, used
	}
	if *unused = (coll.Blocks{}); k.Kind != coll.Gatherv && k.Kind != coll.Scatterv {
		k.Bytes = len(used.Data)
	}
}

// A side is one of a collective's two buffers.
type side struct {
	*coll.Blocks
	unit  int
	sends bool
}

func (s side) name() string {
	if s.sends {
		return "send"
	}
	return "recv"
}

func (s side) elements() int { return len(s.Data) / s.unit }

func checkTwins(send, recv side) error {
	if len(send.Data) != len(recv.Data) {
		return invalid("send has %d elements and recv %d; they must have as many", send.elements(), recv.elements())
	}
	return checkApartOrSame(send, recv)
}

func checkApartOrSame(send, recv side) error {
	if datatype.Overlap(send.Data, recv.Data) && !datatype.Same(send.Data, recv.Data) {
		return invalid("send and recv overlap, and are not the same slice")
	}
	return nil
}

func (c *Comm) checkEqualBlocks(one, all side) error {
	if len(all.Data) != len(one.Data)*c.size {
		return invalid("%s has %d elements, so with %d ranks %s must have %d, not %d",
			one.name(), one.elements(), c.size, all.name(), one.elements()*c.size, all.elements())
	}
	return checkOwnBlock(one, all, c.rank*len(one.Data))
}

func checkOwnBlock(one, all side, offset int) error {
	if datatype.Overlap(one.Data, all.Data) && !datatype.Same(one.Data, all.Data[offset:][:len(one.Data)]) {
		return invalid("%s overlaps %s, and is not this rank's own block of it", one.name(), all.name())
	}
	return nil
}

func (c *Comm) checkVaryingBlocks(one, all side, written bool) error {
	if err := c.checkLayout(all, written); err != nil {
		return err
	}
	if one.elements() != all.Counts[c.rank] {
		return invalid("%s has %d elements, but this rank's count is %d", one.name(), one.elements(), all.Counts[c.rank])
	}
	if all.Displs != nil {
		return checkOwnBlock(one, all, all.Displs[c.rank]*all.unit)
	}
	return checkOwnBlock(one, all, sum(all.Counts[:c.rank])*all.unit)
}

func (c *Comm) checkAlltoallv(send, recv side) error {
	if err := cmp.Or(c.checkLayout(send, false), c.checkLayout(recv, true)); err != nil {
		return err
	}
	if out, in := send.Counts[c.rank], recv.Counts[c.rank]; out != in {
		return invalid("this rank sends itself %d elements, but expects %d", out, in)
	}
	return checkApartOrSame(send, recv)
}

func (c *Comm) checkPacked(elements int, counts []int) error {
	if len(counts) != c.size {
		return invalid("there are %d counts for %d ranks", len(counts), c.size)
	}
	if slices.Min(counts) < 0 || slices.Max(counts) > elements || sum(counts) != elements {
		return invalid("the counts must be 0 or more and add up to the buffer's %d elements; they add up to %d", elements, sum(counts))
	}
	return nil
}

// checkLayout lets blocks overlap unless they are to be written.
func (c *Comm) checkLayout(s side, written bool) error {
	if s.Displs == nil {
		return c.checkPacked(s.elements(), s.Counts)
	}
	if len(s.Counts) != c.size || len(s.Displs) != c.size {
		return invalid("%s has %d counts and %d displacements for %d ranks", s.name(), len(s.Counts), len(s.Displs), c.size)
	}
	end, ascending := 0, true
	for i, count := range s.Counts {
		if count == 0 {
			continue
		}
		if count < 0 || s.Displs[i] < 0 || s.Displs[i] > s.elements()-count {
			return invalid("rank %d's block of %d elements at %d is not within the %d of %s", i, count, s.Displs[i], s.elements(), s.name())
		}
		end, ascending = s.Displs[i]+count, ascending && s.Displs[i] >= end
	}
	if ascending || !written {
		return nil
	}
	return checkDisjoint(s)
}

func checkDisjoint(s side) error {
	var ranks []int
	for rank, count := range s.Counts {
		if count > 0 {
			ranks = append(ranks, rank)
		}
	}
	slices.SortFunc(ranks, func(a, b int) int { return cmp.Compare(s.Displs[a], s.Displs[b]) })
	for i, rank := range ranks[1:] {
		if before := ranks[i]; s.Displs[before]+s.Counts[before] > s.Displs[rank] {
			return invalid("the blocks of ranks %d and %d overlap in %s", before, rank, s.name())
		}
	}
	return nil
}

func checkNeighbors(k *collective, send, recv side) error {
	blocks := len(k.Neighbors)
	if k.Bytes = len(send.Data); k.Kind == coll.NeighborAlltoall && blocks > 0 {
		k.Bytes = send.elements() / blocks * send.unit
	}
	if len(recv.Data) != blocks*k.Bytes || k.Kind == coll.NeighborAlltoall && len(send.Data) != len(recv.Data) {
		return invalid("send has %d elements and recv %d, which do not make a block for each of %d neighbors", send.elements(), recv.elements(), blocks)
	}
	if datatype.Overlap(send.Data, recv.Data) {
		return invalid("send and recv overlap")
	}
	return nil
}
