package coll

// linearAlltoallWidth is how many peers the linear Alltoall sends to in one round.
const linearAlltoallWidth = 16

// alltoall plans an Alltoall, in which block i of send goes to member i, and block i of recv comes
// from member i. The blocks have the same length. If the call is in place, send and recv have the
// same data.
func (c *chooser) alltoall(g *group, send, recv *blockLayout) {
	// Once the data outgrows the caches, a message's single copy beats the shared area's two.
	if g.size() > 1 && len(send.Data) <= cachedBytes {
		if a := areaFor(g, c.Alltoall, len(send.Data)); a != nil && a.blockBytes > 0 {
			a.alltoall(send.unit, send.block, recv.block)
			return
		}
	}
	switch {
	case g.setupGroup != nil: // the call will be planned again, so take no scratch memory
	case c.Alltoall == "bruck",
		c.Alltoall == "" && g.size() > manyRanks && send.unit <= shortBlock:
		alltoallBruck(g, send, recv)
	case c.Alltoall == "pairwise",
		c.Alltoall == "" && (g.size() == 2 || send.unit > mediumBlock && !g.local):
		alltoallPairwise(g, copyIfInPlace(g, send, recv), recv, 1)
	default: // "linear"
		alltoallPairwise(g, copyIfInPlace(g, send, recv), recv, linearAlltoallWidth)
	}
}

// copyIfInPlace makes sure that send does not overlap recv, and returns send. If the call is in
// place, it plans a copy of the data to scratch memory, and points send at the copy.
func copyIfInPlace(g *group, send, recv *blockLayout) *blockLayout {
	if len(send.Data) > 0 && len(recv.Data) > 0 && &send.Data[0] == &recv.Data[0] {
		saved := g.scratch(len(send.Data))
		g.copy(saved, send.Data)
		send.Data = saved
	}
	return send
}

// alltoallPairwise sends each block straight to its member. For each distance round the ring, a
// member sends to the one that far ahead and receives from the one that far behind. A round covers
// width distances. The blocks may differ in length, and send must not overlap recv.
func alltoallPairwise(g *group, send, recv *blockLayout, width int) {
	n := g.size()
	for first := 1; first < n; first += width {
		if width == 1 {
			to, from := g.wrap(g.me+first), g.wrap(g.me-first)
			g.exchange(g.peer(to), send.block(to), g.peer(from), recv.block(from))
			continue
		}
		for distance := first; distance < min(first+width, n); distance++ {
			g.startReceive(g.peer(g.me-distance), recv.block(g.wrap(g.me-distance)))
		}
		for distance := first; distance < min(first+width, n); distance++ {
			g.startSend(g.peer(g.me+distance), send.block(g.wrap(g.me+distance)))
		}
		g.waitAll()
	}
	g.copy(recv.block(g.me), send.block(g.me))
}

// alltoallBruck takes log n rounds, by forwarding blocks. Each block has a distance to go round the
// ring, and each round is for one bit: the blocks whose distance has that bit set move that far,
// packed in one message. The blocks must have the same length, and the call may be in place.
func alltoallBruck(g *group, send, recv *blockLayout) {
	n, blockBytes := g.size(), send.unit
	byDistance := equalPieces(g.scratch(n*blockBytes), n)
	out, in := g.scratch(n/2*blockBytes), g.scratch(n/2*blockBytes)
	// Rotate the blocks, so that piece d is the one for member me+d.
	copied := g.copy(byDistance.data, send.Data[g.me*blockBytes:])
	g.copy(byDistance.data[copied:], send.Data)
	for bit := 1; bit < n; bit *= 2 {
		length := 0
		for first := bit; first < n; first += 2 * bit { // the distances with that bit come in runs
			length += g.copy(out[length:], byDistance.span(first, first+bit))
		}
		g.exchange(g.peer(g.me+bit), out[:length], g.peer(g.me-bit), in[:length])
		length = 0
		for first := bit; first < n; first += 2 * bit {
			length += g.copy(byDistance.span(first, first+bit), in[length:])
		}
	}
	// Piece d has come from member me-d.
	for distance := range n {
		g.copy(recv.block(g.wrap(g.me-distance)), byDistance.piece(distance))
	}
}
