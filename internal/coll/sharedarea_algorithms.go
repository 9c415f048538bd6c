package coll

import "math/bits"

// The collectives on a board. Long data goes a slot or a block at a time.

// writeForAll fills a slot. Its lines are still in the caches of all who last read
// it, and an ordinary store would wait to take each back from every one.
func (b *board) writeForAll(slot, data []byte) {
	if len(data) >= mediumBlock/2 {
		b.copyBypass(slot, data)
	} else {
		b.copy(slot, data)
	}
}

// bcast overlaps the writing of each part with the reading of the one before. The
// root may use the others' slots too. On a crowded host it does, as steps cost more.
func (b *board) bcast(data []byte, root int) {
	most := b.slot / 2
	if b.crowded {
		most = b.slot * max(len(b.seats)/4, 1)
	}
	for offset := 0; offset < len(data); offset += most {
		part := window(data, offset, most)
		if b.me == root {
			b.writeForAll(b.allSlots(b.plannedSteps+1), part)
		}
		b.step()
		if b.me != root {
			b.copy(part, b.allSlots(b.plannedSteps))
		}
	}
}

func (b *board) allSlots(step uint64) []byte { return b.slots[int(step%2)*len(b.slots)/2:] }

func (b *board) allgather(mine []byte, p parts) {
	if len(b.seats) == 2 { // one reader each, so the blocks can travel
		b.deal(max(len(p.at(0)), len(p.at(1))), func(int) []byte { return mine }, p.at)
		return
	}
	for offset, more := 0, true; more; offset += b.slot {
		chunk := window(mine, offset, b.slot)
		b.writeForAll(b.next(len(chunk)), chunk)
		b.copy(window(p.at(b.me), offset, b.slot), chunk)
		b.step()
		more = false
		for i := range p.n {
			if theirs := window(p.at(i), offset, b.slot); i != b.me {
				b.copy(theirs, b.posted(i, len(theirs)))
			}
			more = more || offset+b.slot < len(p.at(i))
		}
	}
}

// deal copies this member's out(i) to member i's in(me). None is longer than longest.
func (b *board) deal(longest int, out, in func(member int) []byte) {
	for offset := 0; offset == 0 || offset < longest; offset += b.block {
		for i := range b.seats {
			if part := window(out(i), offset, b.block); i == b.me {
				b.copy(window(in(i), offset, b.block), part)
			} else {
				b.copy(b.blockFor(i), part)
			}
		}
		b.swap()
		for i := range b.seats {
			if part := window(in(i), offset, b.block); i != b.me {
				b.copy(part, b.blockFor(i))
			}
		}
	}
}

// How much each member will read, to save a step: on a host with a core for each
// rank, and on one where a step is a switch of processes.
const (
	redundantBytes        = 8 << 10
	redundantBytesCrowded = 128 << 10
)

func (b *board) canReduce(unit int) bool { return unit <= b.block }

func (b *board) allreduce(send, recv []byte, unit int) {
	n, redundant := len(b.seats), redundantBytes
	if b.crowded {
		redundant = redundantBytesCrowded
	}
	switch {
	case n == 2:
		b.allreduceInPair(send, recv, unit)
	case len(send) > min(b.slot, max(redundant/n, cacheLine)):
		b.allreduceInShares(send, recv, unit)
	default:
		b.copy(b.next(len(send)), send)
		b.step()
		t := tree{board: b, folding: fold(n)}
		t.reduce(recv, 0, t.power, b.scratch(len(send)*bits.Len(uint(n))))
	}
}

// allreduceInPair has both members reduce everything, which for two moves no more
// bytes than sharing the work would.
func (b *board) allreduceInPair(send, recv []byte, unit int) {
	if n := len(send); n <= inlineBytes {
		b.copy(b.next(n), send)
		b.step()
		b.combine(recv, b.posted(0, n), b.posted(1, n))
		return
	}
	for offset, chunk := 0, b.block/unit*unit; offset < len(send); offset += chunk {
		mine := window(send, offset, chunk)
		b.copy(b.blockFor(1-b.me), mine)
		b.swap()
		b.combineInOrder(window(recv, offset, chunk), mine, b.blockFor(1-b.me), b.me == 0)
	}
}

// allreduceInShares has each member reduce one share of every chunk, straight out of
// the blocks that bring the operands. The same blocks take the result back.
func (b *board) allreduceInShares(send, recv []byte, unit int) {
	n, elements := len(b.seats), len(send)/unit
	share := ceil(elements, n*ceil(elements, n*(b.block/unit))) * unit
	spare := b.scratch(share * (1 + bits.Len(uint(n))))
	t := tree{board: b, folding: fold(n)}
	for base := 0; base < len(send); base += n * share {
		for i := range n {
			if i != b.me {
				b.copy(b.blockFor(i), window(send, base+i*share, share))
			}
		}
		b.swap()
		if t.own = window(send, base+b.me*share, share); len(t.own) > 0 {
			result := t.reduce(spare[:len(t.own)], 0, t.power, spare[share:])
			for i := range n {
				if i == b.me {
					b.copy(recv[base+i*share:], result)
				} else {
					b.copy(b.blockFor(i), result)
				}
			}
		}
		b.swap()
		for i := range n {
			if part := window(recv, base+i*share, share); i != b.me {
				b.copy(part, b.blockFor(i))
			}
		}
	}
}

func ceil(a, b int) int { return (a + b - 1) / b }

// A tree combines the members' operands, bracketed as recursive doubling does.
type tree struct {
	board *board
	folding
	own []byte // this member's operand if the others' are in blocks; nil if all are in slots
}

func (t *tree) operand(member, n int) []byte {
	switch {
	case t.own == nil:
		return t.board.posted(member, n)
	case member == t.board.me:
		return t.own
	}
	return t.board.blockFor(member)[:n]
}

// reduce returns the combination of width places from first on: in dst, unless
// it is a single operand.
func (t *tree) reduce(dst []byte, first, width int, spare []byte) []byte {
	var low, high []byte
	switch n := len(dst); {
	case width > 1:
		low = t.reduce(dst, first, width/2, spare)
		high = t.reduce(spare[:n], first+width/2, width/2, spare[n:])
	case first < t.extra:
		low, high = t.operand(2*first, n), t.operand(2*first+1, n)
	default:
		return t.operand(t.member(first), n)
	}
	t.board.combine(dst, low, high)
	return dst
}
