package coll

import "math/bits"

// The algorithms that combine. In all of them send may be recv. All but the ring
// keep the operands in rank order. Recursive doubling, the tree, Rabenseifner's and
// the board also bracket them alike, and so give the same bits.

// reduceBinomial leaves the result with member 0, the only one to need recv.
func reduceBinomial(g *group, send, recv []byte) {
	reach, sum := g.subtree(), send
	var theirs []byte
	for step := 1; step < reach && g.me+step < g.size(); step *= 2 {
		if step == 1 {
			if theirs = g.scratch(len(send)); g.me != 0 {
				recv = g.scratch(len(send))
			}
		}
		g.receive(g.at(g.me+step), theirs)
		g.combine(recv, sum, theirs)
		sum = recv
	}
	if g.me != 0 {
		g.send(g.at(g.me-reach), sum)
	} else {
		g.copy(recv, sum)
	}
}

// foldIn returns what this member goes on with, and its place; see folding.
func foldIn(g *group, f folding, send, recv []byte) (sum []byte, place int) {
	switch place = f.place(g.me); {
	case place < 0:
		g.send(g.at(g.me-1), send)
	case place < f.extra:
		theirs := g.scratch(len(send))
		g.receive(g.at(g.me+1), theirs)
		g.combine(recv, send, theirs)
		return recv, place
	}
	return send, place
}

func foldOut(g *group, f folding, recv []byte) {
	if place := f.place(g.me); place < 0 {
		g.receive(g.at(g.me-1), recv)
	} else if place < f.extra {
		g.send(g.at(g.me+1), recv)
	}
}

func (s *schedule) combineInOrder(dst, mine, theirs []byte, mineIsLow bool) {
	if mineIsLow {
		s.combine(dst, mine, theirs)
	} else {
		s.combine(dst, theirs, mine)
	}
}

func allreduceDoubling(g *group, send, recv []byte) {
	f := fold(g.size())
	if sum, place := foldIn(g, f, send, recv); place >= 0 {
		theirs := g.scratch(len(send))
		for step := 1; step < f.power; step *= 2 {
			partner := g.at(f.member(place ^ step))
			g.exchange(partner, sum, partner, theirs)
			g.combineInOrder(recv, sum, theirs, place&step == 0)
			sum = recv
		}
	}
	foldOut(g, f, recv)
}

// allreduceTree reduces up a binomial tree of the places, and sends the result back down.
func allreduceTree(g *group, send, recv []byte) {
	f := fold(g.size())
	if sum, place := foldIn(g, f, send, recv); place >= 0 {
		theirs, step := g.scratch(len(send)), 1
		for ; step < f.power && place&step == 0; step *= 2 {
			g.receive(g.at(f.member(place+step)), theirs)
			g.combine(recv, sum, theirs)
			sum = recv
		}
		if place != 0 {
			g.send(g.at(f.member(place-step)), sum)
			g.receive(g.at(f.member(place-step)), recv)
		}
		for step /= 2; step > 0; step /= 2 {
			g.send(g.at(f.member(place+step)), recv)
		}
	}
	foldOut(g, f, recv)
}

// A stretch is a range of a buffer's bytes.
type stretch struct{ from, to int }

func (s stretch) of(b []byte) []byte { return b[s.from:s.to] }

// rabenseifner halves each member's share of the buffer until the shares are
// reduced, and retraces those steps to collect them: on all members, or only on
// member 0. Every member needs recv.
func rabenseifner(g *group, send, recv []byte, unit int, toAll bool) {
	f := fold(g.size())
	sum, place := foldIn(g, f, send, recv)
	if place >= 0 {
		var kept, given [bits.UintSize / 2]stretch
		share, levels := stretch{0, len(send)}, bits.Len(uint(f.power))-1
		theirs := g.scratch(len(send)/2 + unit)
		for level := range levels {
			middle := share.from + (share.to-share.from)/unit/2*unit
			kept[level], given[level] = stretch{share.from, middle}, stretch{middle, share.to}
			low, partner := place>>level&1 == 0, g.at(f.member(place^1<<level))
			if !low {
				kept[level], given[level] = given[level], kept[level]
			}
			share = kept[level]
			in := theirs[:share.to-share.from]
			g.exchange(partner, given[level].of(sum), partner, in)
			g.combineInOrder(share.of(recv), share.of(sum), in, low)
			sum = recv
		}
		for level := levels - 1; level >= 0; level-- {
			switch partner := g.at(f.member(place ^ 1<<level)); {
			case toAll:
				g.exchange(partner, kept[level].of(recv), partner, given[level].of(recv))
			case place>>level == 0:
				g.receive(partner, given[level].of(recv))
			case place>>level == 1:
				g.send(partner, kept[level].of(recv))
			}
		}
	}
	if toAll {
		foldOut(g, f, recv)
	}
}

// reduceScatterRing leaves the reduction of piece i with member i, in mine. It
// needs a commutative operation, and two spare buffers as long as any piece.
func reduceScatterRing(g *group, p parts, mine []byte, spare [2][]byte) {
	out := p.at(g.wrap(g.me - 1))
	for step := 2; step <= g.size(); step++ {
		own := p.at(g.wrap(g.me - step))
		in := spare[step%2][:len(own)]
		g.exchange(g.at(g.me+1), out, g.at(g.me-1), in)
		if out = in; step == g.size() {
			out = mine
		}
		g.combine(out, in, own)
	}
}

// allreduceRing goes round twice for each segment, whose pieces have up to
// piece bytes. That bounds its spare buffers, and keeps the pieces in cache.
func allreduceRing(g *group, send, recv []byte, unit, piece int) {
	n := g.size()
	piece = max(min(piece, len(send)/n+unit)/unit, 1) * unit
	spare := [2][]byte{g.scratch(piece), g.scratch(piece)}
	for offset := 0; offset == 0 || offset < len(send); offset += n * piece {
		results := evenParts(window(recv, offset, n*piece), n, unit)
		reduceScatterRing(g, evenParts(window(send, offset, n*piece), n, unit), results.at(g.me), spare)
		allgatherRing(g, results)
	}
}

// scan doubles the run of ranks that each sum covers. An exclusive scan leaves
// member 0's recv alone.
func scan(g *group, send, recv []byte, exclusive bool) {
	sum, theirs := recv, g.scratch(len(send))
	if exclusive {
		sum = g.scratch(len(send))
	}
	g.copy(sum, send)
	for step := 1; step < g.size(); step *= 2 {
		if g.me >= step {
			g.startReceive(g.at(g.me-step), theirs)
		}
		if g.me+step < g.size() {
			g.startSend(g.at(g.me+step), sum)
		}
		if g.finish(); g.me < step {
			continue
		}
		g.combine(sum, theirs, sum)
		if exclusive && step == 1 {
			g.copy(recv, theirs)
		} else if exclusive {
			g.combine(recv, theirs, recv)
		}
	}
}
