package coll

import (
	"encoding/binary"
	"math/bits"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// The collectives on a board. Long data goes a slot at a time, and each step
// overlaps the writing of one slot with the reading of the one before.

// bcast lets the root use everybody's slot at once. On a crowded host it does,
// since a step there costs more than overlap can gain.
func (b *board) bcast(data []byte, root int) {
	most := b.slot / 2
	if b.round.team.registry.Crowded {
		most = b.slot * len(b.seats)
	}
	for len(data) > 0 {
		if b.me == root {
			n := min(most, len(data))
			binary.LittleEndian.PutUint64(b.next(8), uint64(n))
			cpu.Copy(b.allSlots(b.steps+1), data[:n])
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
	for offset, more := 0, true; more; offset += b.slot {
		chunk := window(mine, offset, b.slot)
		if cpu.Copy(b.next(len(chunk)), chunk); !b.step() {
			return
		}
		more = false
		for i := range p.n {
			theirs := window(p.at(i), offset, b.slot)
			cpu.Copy(theirs, b.posted(i, len(theirs)))
			more = more || offset+b.slot < len(p.at(i))
		}
	}
}

func (b *board) alltoall(send, recv *blocks) {
	n := len(b.seats)
	most := b.slot / n
	if most > cacheLine {
		most &^= cacheLine - 1
	}
	share := min(send.unit, most)
	for offset := 0; ; offset += share {
		out := b.next(n * share)
		for i := range n {
			if i != b.me {
				cpu.Copy(out[i*share:], window(send.at(i), offset, share))
			}
		}
		if !b.step() {
			return
		}
		for i := range n {
			if in := window(recv.at(i), offset, share); i == b.me {
				move(in, window(send.at(i), offset, share))
			} else {
				cpu.Copy(in, b.posted(i, n*share)[b.me*share:][:len(in)])
			}
		}
		if offset+share >= send.unit {
			return
		}
	}
}

// redundantBytes is how much each member will read, to save a step.
const redundantBytes = 8 << 10

func (b *board) canReduce(unit int) bool { return unit <= b.slot/len(b.seats) }

func (b *board) allreduce(send, recv []byte, unit int) {
	n := len(b.seats)
	if len(send) > min(b.slot, max(redundantBytes/n, cacheLine)) {
		b.allreduceInShares(send, recv, unit)
		return
	}
	if copy(b.next(len(send)), send); b.step() {
		t := tree{board: b, folding: fold(n), posted: len(send)}
		t.reduce(recv, 0, t.power, b.round.scratch(len(send)*bits.Len(uint(n))))
	}
}

// allreduceInShares has each member reduce one share of every chunk. A slot holds
// its writer's operands for the others' shares, and in the place of its own share
// the result from the chunk before.
func (b *board) allreduceInShares(send, recv []byte, unit int) {
	n, elements := len(b.seats), len(send)/unit
	chunks := ceil(elements, n*(b.slot/n/unit))
	share := ceil(elements, chunks*n) * unit
	spare := b.round.scratch(share * bits.Len(uint(n)))
	t := tree{board: b, folding: fold(n), posted: n * share, offset: b.me * share}
	for chunk := 0; chunk <= chunks; chunk++ {
		base, out := chunk*n*share, b.next(n*share)
		for i := range n {
			if i != b.me {
				cpu.Copy(out[i*share:], window(send, base+i*share, share))
			}
		}
		if !b.step() {
			return
		}
		if t.own = window(send, base+t.offset, share); len(t.own) > 0 {
			result := b.next(n * share)[t.offset:][:len(t.own)]
			t.reduce(result, 0, t.power, spare)
			cpu.Copy(recv[base+t.offset:], result)
		}
		for i := 0; i < n && chunk > 0; i++ {
			if in := window(recv, base+(i-n)*share, share); i != b.me {
				cpu.Copy(in, b.posted(i, n*share)[i*share:][:len(in)])
			}
		}
	}
}

func ceil(a, b int) int { return (a + b - 1) / b }

// A tree combines the members' operands, bracketed as recursive doubling does.
type tree struct {
	board *board
	folding
	posted, offset int    // how much each member posted, and where in that the operand is
	own            []byte // this member's operand, if it is not on the board
}

func (t *tree) operand(member, n int) []byte {
	if member == t.board.me && t.own != nil {
		return t.own
	}
	return t.board.posted(member, t.posted)[t.offset:][:n]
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
