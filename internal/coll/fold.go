package coll

import "math/bits"

// A folding fits a group of any size to a reduction algorithm that needs a power of two. The first
// 2*extra members pair up, and the even member of each pair acts for both. The members that take
// part get consecutive virtual ranks, so the operands stay in rank order. With six members:
//
//	member         0  1  2  3  4  5
//	virtual rank   0  -  1  -  2  3
type folding struct {
	power int // the number of virtual ranks: the largest power of two that is at most the size
	extra int // the size minus power
}

func newFolding(size int) folding {
	power := 1 << (bits.Len(uint(size)) - 1)
	return folding{power, size - power}
}

// member returns the member that has a virtual rank.
func (f folding) member(vrank int) int { return vrank + min(vrank, f.extra) }

// virtualRank returns a member's virtual rank, or -1 if the member before it acts for both.
func (f folding) virtualRank(member int) int {
	switch {
	case member >= 2*f.extra:
		return member - f.extra
	case member%2 == 0:
		return member / 2
	}
	return -1
}

// foldIn plans the first round of a folded reduction, in which the odd member of each pair sends
// its operand to the even one, which combines the two in recv. It returns the buffer that holds
// this member's operand from then on, and the member's virtual rank.
func foldIn(g *group, f folding, send, recv []byte) (partial []byte, vrank int) {
	vrank = f.virtualRank(g.me)
	switch {
	case vrank < 0:
		g.send(g.peer(g.me-1), send)
	case vrank < f.extra:
		theirs := g.scratch(len(send))
		g.receive(g.peer(g.me+1), theirs)
		g.combine(recv, send, theirs)
		return recv, vrank
	}
	return send, vrank
}

// foldOut plans the last round of a folded Allreduce, in which the even member of each pair sends
// the result, in recv, to the odd one.
func foldOut(g *group, f folding, recv []byte) {
	if vrank := f.virtualRank(g.me); vrank < 0 {
		g.receive(g.peer(g.me-1), recv)
	} else if vrank < f.extra {
		g.send(g.peer(g.me+1), recv)
	}
}
