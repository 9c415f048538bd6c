package coll

import "math/bits"

// These are the algorithms that go through a shared area. Like those that use messages, they only
// append steps. Long data takes several phases, a slot or a block at a time.

// fillSlot plans a copy of data to a slot. The slot's lines are still in the caches of all who last
// read it, and an ordinary store would wait to take each line back from every one of them. So long
// data bypasses the caches.
func (a *sharedArea) fillSlot(slot, data []byte) {
	if len(data) >= mediumBlock/2 {
		a.copyBypass(slot, data)
	} else {
		a.copy(slot, data)
	}
}

// bcast is a pipeline: the root writes each chunk while the other members read the one before.
// Only the root writes, so it may use the others' slots too. On an oversubscribed host, where a
// phase costs more, it does so to make the chunks longer.
func (a *sharedArea) bcast(data []byte, root int) {
	chunkBytes := a.slotBytes / 2
	if a.oversubscribed {
		chunkBytes = a.slotBytes * max(len(a.controls)/4, 1)
	}
	for offset := 0; offset < len(data); offset += chunkBytes {
		chunk := chunkAt(data, offset, chunkBytes)
		if a.me == root {
			a.fillSlot(a.allSlots(a.plannedPhases+1), chunk)
		}
		a.barrier()
		if a.me != root {
			a.copy(chunk, a.allSlots(a.plannedPhases))
		}
	}
}

// allgather has each member write a chunk of its piece in every phase, and read all the others'
// chunks, until the longest piece is done.
func (a *sharedArea) allgather(mine []byte, p partition) {
	if len(a.controls) == 2 { // each piece has one reader, so it can go in the pair's blocks
		a.alltoall(max(len(p.piece(0)), len(p.piece(1))), func(int) []byte { return mine }, p.piece)
		return
	}
	for offset, more := 0, true; more; offset += a.slotBytes {
		chunk := chunkAt(mine, offset, a.slotBytes)
		a.fillSlot(a.outgoing(len(chunk)), chunk)
		a.copy(chunkAt(p.piece(a.me), offset, a.slotBytes), chunk)
		a.barrier()
		more = false
		for i := range p.n {
			if theirs := chunkAt(p.piece(i), offset, a.slotBytes); i != a.me {
				a.copy(theirs, a.published(i, len(theirs)))
			}
			more = more || offset+a.slotBytes < len(p.piece(i))
		}
	}
}

// alltoall copies this member's out(i) to member i's in(me), through the pairs' blocks. Longest is
// the greatest length of any of those buffers on any member. The area must have blocks.
func (a *sharedArea) alltoall(longest int, out, in func(member int) []byte) {
	// Empty data still gets one phase, since the call must synchronize the members.
	for offset := 0; offset == 0 || offset < longest; offset += a.blockBytes {
		for i := range a.controls {
			if chunk := chunkAt(out(i), offset, a.blockBytes); i == a.me {
				a.copy(chunkAt(in(i), offset, a.blockBytes), chunk)
			} else {
				a.copy(a.blockFor(i), chunk)
			}
		}
		a.swapBlocks()
		for i := range a.controls {
			if chunk := chunkAt(in(i), offset, a.blockBytes); i != a.me {
				a.copy(chunk, a.blockFor(i))
			}
		}
	}
}

// An Allreduce needs only one phase if every member reads and reduces all the operands. These are
// the most bytes that a member will read to save the second phase: on a host with a core for each
// rank, and on an oversubscribed one, where a phase costs a switch of processes.
const (
	redundantBytes               = 8 << 10
	redundantBytesOversubscribed = 128 << 10
)

// canReduce reports whether allreduce can handle elements of that size, which must fit in a block.
func (a *sharedArea) canReduce(elementSize int) bool { return elementSize <= a.blockBytes }

// allreduce has each member reduce all of short data by itself, and divides the work on long data.
func (a *sharedArea) allreduce(send, recv []byte, elementSize int) {
	n := len(a.controls)
	redundant := redundantBytes
	if a.oversubscribed {
		redundant = redundantBytesOversubscribed
	}
	switch {
	case n == 2:
		a.allreduceInPair(send, recv, elementSize)
	case len(send) > min(a.slotBytes, max(redundant/n, cacheLine)):
		a.allreduceInShares(send, recv, elementSize)
	default:
		a.copy(a.outgoing(len(send)), send)
		a.barrier()
		t := reductionTree{area: a, folding: newFolding(n)}
		t.reduce(recv, 0, t.power, a.scratch(len(send)*bits.Len(uint(n))))
	}
}

// allreduceInPair has both of two members reduce everything, which moves no more bytes than dividing
// the work would.
func (a *sharedArea) allreduceInPair(send, recv []byte, elementSize int) {
	if n := len(send); n <= inlineBytes {
		a.copy(a.outgoing(n), send)
		a.barrier()
		a.combine(recv, a.published(0, n), a.published(1, n))
		return
	}
	chunkBytes := a.blockBytes / elementSize * elementSize
	for offset := 0; offset < len(send); offset += chunkBytes {
		mine := chunkAt(send, offset, chunkBytes)
		a.copy(a.blockFor(1-a.me), mine)
		a.swapBlocks()
		a.combineInOrder(chunkAt(recv, offset, chunkBytes), mine, a.blockFor(1-a.me), a.me == 0)
	}
}

// allreduceInShares is a reduce-scatter and then an allgather, on one chunk of the buffer at a time.
// A chunk has a share for each member. The member reduces its share straight out of the blocks that
// bring the operands, and the same blocks take the result back.
func (a *sharedArea) allreduceInShares(send, recv []byte, elementSize int) {
	n := len(a.controls)
	elements := len(send) / elementSize
	// Take as few chunks as the blocks allow, and make them about equal.
	chunks := ceilDiv(elements, n*(a.blockBytes/elementSize))
	share := ceilDiv(elements, n*chunks) * elementSize // in bytes
	spare := a.scratch(share * (1 + bits.Len(uint(n))))
	t := reductionTree{area: a, folding: newFolding(n)}
	for base := 0; base < len(send); base += n * share {
		for i := range n {
			if i != a.me {
				a.copy(a.blockFor(i), chunkAt(send, base+i*share, share))
			}
		}
		a.swapBlocks()
		t.own = chunkAt(send, base+a.me*share, share)
		if len(t.own) > 0 {
			result := t.reduce(spare[:len(t.own)], 0, t.power, spare[share:])
			for i := range n {
				if i == a.me {
					a.copy(recv[base+i*share:], result)
				} else {
					a.copy(a.blockFor(i), result)
				}
			}
		}
		a.swapBlocks()
		for i := range n {
			if theirs := chunkAt(recv, base+i*share, share); i != a.me {
				a.copy(theirs, a.blockFor(i))
			}
		}
	}
}

// ceilDiv returns a/b, rounded up.
func ceilDiv(a, b int) int { return (a + b - 1) / b }

// A reductionTree plans how one member combines all the members' operands. It brackets them as
// [allreduceRecursiveDoubling] does, so that the results have the same bits.
type reductionTree struct {
	area *sharedArea
	folding
	own []byte // this member's operand if the others' are in blocks; nil if all were published
}

// operand returns a member's operand, which has n bytes.
func (t *reductionTree) operand(member, n int) []byte {
	switch {
	case t.own == nil:
		return t.area.published(member, n)
	case member == t.area.me:
		return t.own
	}
	return t.area.blockFor(member)[:n]
}

// reduce plans the reduction of the operands of width virtual ranks, a power of two, from first on.
// It returns the buffer that will hold the result: dst, or the operand itself if there is only one.
// Spare needs len(dst) bytes for each halving of width.
func (t *reductionTree) reduce(dst []byte, first, width int, spare []byte) []byte {
	var low, high []byte
	switch n := len(dst); {
	case width > 1:
		low = t.reduce(dst, first, width/2, spare)
		high = t.reduce(spare[:n], first+width/2, width/2, spare[n:])
	case first < t.extra: // the virtual rank stands for two members
		low, high = t.operand(2*first, n), t.operand(2*first+1, n)
	default:
		return t.operand(t.member(first), n)
	}
	t.area.combine(dst, low, high)
	return dst
}
