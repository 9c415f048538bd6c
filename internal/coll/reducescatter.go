package coll

import "github.com/gorun-mpi/mpi/internal/datatype"

// reduceScatter plans a ReduceScatter or ReduceScatterv, which leaves the reduction of all members'
// piece i of p in member i's mine. Long data goes round a ring, if the operation is commutative and
// the communicator has a single level. Otherwise each member takes its piece of an Allreduce.
func (h *hierarchy) reduceScatter(g *group, p partition, mine []byte) {
	if !h.commutative || h.hosts != nil || g.size() == 1 || len(p.data) < longReduce {
		send := p.data
		p.data = g.scratch(len(send))
		h.allreduce(g, send, p.data)
		g.copy(mine, p.piece(g.me))
		return
	}
	longest := 0
	for i := range p.n {
		longest = max(longest, len(p.piece(i)))
	}
	reduceScatterRing(g, p, mine, [2][]byte{g.scratch(longest), g.scratch(longest)})
}

// reduceScatterRing takes n-1 rounds. Piece i starts at member i+1 and goes round the ring, and each
// member on the way combines its own piece i with it. The result ends in member i's mine.
//
// It needs at least two members, a commutative operation, and two spare buffers as long as the
// longest piece: one is received into while the other is sent.
func reduceScatterRing(g *group, p partition, mine []byte, spare [2][]byte) {
	out := p.piece(g.wrap(g.me - 1))
	for behind := 2; behind <= g.size(); behind++ {
		own := p.piece(g.wrap(g.me - behind))
		in := spare[behind%2][:len(own)]
		g.exchange(g.peer(g.me+1), out, g.peer(g.me-1), in)
		out = in
		if behind == g.size() && !partlyOverlap(mine, own) { // this member's own piece has come round
			out = mine
		}
		g.combine(out, in, own)
	}
	g.copy(mine, out)
}

// partlyOverlap reports whether a result would overwrite its operand before that has been read. In place, C
// has each member's result at the start of the buffer.
func partlyOverlap(result, operand []byte) bool {
	return datatype.Overlap(result, operand) && !datatype.Same(result, operand)
}
