package coll

import "math/bits"

// allreduce plans an Allreduce of the members' send buffers into every member's recv, which may be
// the same slice as send.
//
// An algorithm may assume at least two members, and may cut the buffers only between elements. It
// must give every member the same bits. All but the ring keep the operands in rank order. They and
// the shared area also bracket the operands alike, so a floating-point result does not change when
// the communicator gets its shared area.
func (c *chooser) allreduce(g *group, send, recv []byte) {
	if g.size() == 1 {
		g.copy(recv, send)
		return
	}
	if a := areaFor(g, c.Allreduce, len(send)); a != nil && a.canReduce(c.elementSize) {
		a.allreduce(send, recv, c.elementSize)
		return
	}
	// The ring brackets differently, so it is never chosen where a shared area might be.
	preferRing := !g.local && bits.OnesCount(uint(g.size())) > 1 &&
		len(send) >= max(longBuffer, g.size()*mediumBlock)
	switch {
	case g.setupGroup != nil: // the call will be planned again, so take no scratch memory
	case c.commutative && (c.Allreduce == "segmented_ring" || c.Allreduce == "" && preferRing):
		allreduceRing(g, send, recv, c.elementSize, c.RingPieceBytes)
	case c.Allreduce == "" && len(send) < longReduce && preferFewConnections(g):
		allreduceTree(g, send, recv)
	case c.Allreduce == "recursive_doubling", c.Allreduce == "" && len(send) < longReduce:
		allreduceRecursiveDoubling(g, send, recv)
	default: // "rabenseifner"
		rabenseifner(g, send, recv, c.elementSize, true)
	}
}

// allreduceRecursiveDoubling takes log n rounds, one for each bit of a virtual rank. In each, a
// member swaps its partial result with the member that differs in that bit, and both combine the two.
func allreduceRecursiveDoubling(g *group, send, recv []byte) {
	f := newFolding(g.size())
	partial, vrank := foldIn(g, f, send, recv)
	if vrank >= 0 {
		theirs := g.scratch(len(send))
		for bit := 1; bit < f.power; bit *= 2 {
			partner := g.peer(f.member(vrank ^ bit))
			g.exchange(partner, partial, partner, theirs)
			g.combineInOrder(recv, partial, theirs, vrank&bit == 0)
			partial = recv
		}
	}
	foldOut(g, f, recv)
}

// allreduceTree reduces up a binomial tree of the virtual ranks, and sends the result back down.
// See [preferFewConnections] for when that pays.
func allreduceTree(g *group, send, recv []byte) {
	f := newFolding(g.size())
	partial, vrank := foldIn(g, f, send, recv)
	if vrank >= 0 {
		theirs := g.scratch(len(send))
		distance := 1
		for ; distance < f.power && vrank&distance == 0; distance *= 2 { // from the children
			g.receive(g.peer(f.member(vrank+distance)), theirs)
			g.combine(recv, partial, theirs)
			partial = recv
		}
		if vrank != 0 { // to the parent, and back
			g.send(g.peer(f.member(vrank-distance)), partial)
			g.receive(g.peer(f.member(vrank-distance)), recv)
		}
		for distance /= 2; distance > 0; distance /= 2 { // to the children
			g.send(g.peer(f.member(vrank+distance)), recv)
		}
	}
	foldOut(g, f, recv)
}

// A byteRange is the bytes of a buffer from offset from up to, but not including, offset to.
type byteRange struct{ from, to int }

func (r byteRange) of(b []byte) []byte { return b[r.from:r.to] }

// rabenseifner is Rabenseifner's algorithm for long data: an Allreduce if toAll is set, and
// otherwise a Reduce to member 0. Every member needs recv, and there must be at least two.
//
// The first half is a reduce-scatter by recursive halving. At each level a member gives half of its
// share of the buffer to a partner, and reduces the half that it keeps. The second half retraces
// those levels, to collect the reduced shares on all members or only on member 0.
func rabenseifner(g *group, send, recv []byte, elementSize int, toAll bool) {
	f := newFolding(g.size())
	partial, vrank := foldIn(g, f, send, recv)
	if vrank >= 0 {
		var kept, given [bits.UintSize / 2]byteRange // by level
		share := byteRange{0, len(send)}
		levels := bits.Len(uint(f.power)) - 1
		theirs := g.scratch(len(send)/2 + elementSize)
		for level := range levels {
			middle := share.from + (share.to-share.from)/elementSize/2*elementSize
			kept[level], given[level] = byteRange{share.from, middle}, byteRange{middle, share.to}
			mineIsLow := vrank>>level&1 == 0
			partner := g.peer(f.member(vrank ^ 1<<level))
			if !mineIsLow {
				kept[level], given[level] = given[level], kept[level]
			}
			share = kept[level]
			in := theirs[:share.to-share.from]
			g.exchange(partner, given[level].of(partial), partner, in)
			g.combineInOrder(share.of(recv), share.of(partial), in, mineIsLow)
			partial = recv
		}
		for level := levels - 1; level >= 0; level-- {
			partner := g.peer(f.member(vrank ^ 1<<level))
			switch {
			case toAll:
				g.exchange(partner, kept[level].of(recv), partner, given[level].of(recv))
			case vrank>>level == 0:
				g.receive(partner, given[level].of(recv))
			case vrank>>level == 1: // after this send the member has no more to do
				g.send(partner, kept[level].of(recv))
			}
		}
	}
	if toAll {
		foldOut(g, f, recv)
	}
}

// allreduceRing is a reduce-scatter round a ring, followed by an allgather round the ring. It needs
// a commutative operation. It works on one segment of the buffer at a time, made up of a piece for
// each member. A piece has at most pieceBytes, or else one element. That bounds the scratch memory,
// and keeps the pieces in cache.
func allreduceRing(g *group, send, recv []byte, elementSize, pieceBytes int) {
	n := g.size()
	pieceBytes = max(min(pieceBytes, len(send)/n+elementSize)/elementSize, 1) * elementSize
	spare := [2][]byte{g.scratch(pieceBytes), g.scratch(pieceBytes)}
	// An empty buffer still gets one segment, since the call must synchronize the members.
	for offset := 0; offset == 0 || offset < len(send); offset += n * pieceBytes {
		results := balancedPieces(chunkAt(recv, offset, n*pieceBytes), n, elementSize)
		operands := balancedPieces(chunkAt(send, offset, n*pieceBytes), n, elementSize)
		reduceScatterRing(g, operands, results.piece(g.me), spare)
		allgatherRing(g, results)
	}
}
