package coll

import (
	"encoding/binary"
	"math/bits"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// The collectives on a board. Long data goes a slot or a block at a time.

// writeForAll fills a slot. Its lines are still in the caches of all who last read
// it, and an ordinary store would wait to take each back from every one.
func writeForAll(slot, data []byte) {
	if len(data) >= mediumBlock/2 {
		cpu.CopyBypass(slot, data)
	} else {
		cpu.Copy(slot, data)
	}
}

// bcast overlaps the writing of each part with the reading of the one before. The
// root may use the others' slots too. On a crowded host it does, as steps cost more.
func (b *board) bcast(data []byte, root int) {
	most := b.slot / 2
	if b.round.team.registry.Crowded {
		most = b.slot * max(len(b.seats)/4, 1)
	}
	for len(data) > 0 {
		if b.me == root {
			n := min(most, len(data))
			binary.LittleEndian.PutUint64(b.next(8), uint64(n))
			writeForAll(b.allSlots(b.steps+1), data[:n])
		}
		if !b.step() {
			return
		}
		n := binary.LittleEndian.Uint64(b.posted(root, 8))
		if b.me != root {
			cpu.Copy(data, b.allSlots(b.steps)[:n])
		}
		data = data[n:]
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
		writeForAll(b.next(len(chunk)), chunk)
		if move(window(p.at(b.me), offset, b.slot), chunk); !b.step() {
			return
		}
		more = false
		for i := range p.n {
			if theirs := window(p.at(i), offset, b.slot); i != b.me {
				cpu.Copy(theirs, b.posted(i, len(theirs)))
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
				move(window(in(i), offset, b.block), part)
			} else {
				cpu.Copy(b.blockFor(i), part)
			}
		}
		if !b.swap() {
			return
		}
		for i := range b.seats {
			if part := window(in(i), offset, b.block); i != b.me {
				cpu.Copy(part, b.blockFor(i)[:len(part)])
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
	if b.round.team.registry.Crowded {
		redundant = redundantBytesCrowded
	}
	switch {
	case n == 2 && len(send) > inlineBytes:
		b.allreduceInPair(send, recv, unit)
	case len(send) > min(b.slot, max(redundant/n, cacheLine)):
		b.allreduceInShares(send, recv, unit)
	default:
		if copy(b.next(len(send)), send); b.step() {
			t := tree{board: b, folding: fold(n)}
			t.reduce(recv, 0, t.power, b.round.scratch(len(send)*bits.Len(uint(n))))
		}
	}
}

// allreduceInPair has both members reduce everything, which for two moves no more
// bytes than sharing the work would.
func (b *board) allreduceInPair(send, recv []byte, unit int) {
	for offset, chunk := 0, b.block/unit*unit; offset < len(send); offset += chunk {
		mine := window(send, offset, chunk)
		if cpu.Copy(b.blockFor(1-b.me), mine); !b.swap() {
			return
		}
		combineInOrder(b.round.all, window(recv, offset, chunk), mine, b.blockFor(1 - b.me)[:len(mine)], b.me == 0)
	}
}

// allreduceInShares has each member reduce one share of every chunk, straight out of
// the blocks that bring the operands. The same blocks take the result back.
func (b *board) allreduceInShares(send, recv []byte, unit int) {
	n, elements := len(b.seats), len(send)/unit
	share := ceil(elements, n*ceil(elements, n*(b.block/unit))) * unit
	spare := b.round.scratch(share * (1 + bits.Len(uint(n))))
	t := tree{board: b, folding: fold(n)}
	for base := 0; base < len(send); base += n * share {
		for i := range n {
			if i != b.me {
				cpu.Copy(b.blockFor(i), window(send, base+i*share, share))
			}
		}
		if !b.swap() {
			return
		}
		if t.own = window(send, base+b.me*share, share); len(t.own) > 0 {
			result := t.reduce(spare[:len(t.own)], 0, t.power, spare[share:])
			for i := range n {
				if i == b.me {
					cpu.Copy(recv[base+i*share:], result)
				} else {
					cpu.Copy(b.blockFor(i), result)
				}
			}
		}
		if !b.swap() {
			return
		}
		for i := range n {
			if part := window(recv, base+i*share, share); i != b.me {
				cpu.Copy(part, b.blockFor(i)[:len(part)])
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
	t.board.round.combine(dst, low, high)
	return dst
}
