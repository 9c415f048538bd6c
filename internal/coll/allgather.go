package coll

// allgather plans an Allgather or Allgatherv, which leaves member i's mine in piece i of p on every
// member. If the call is in place, mine is this member's piece of p.
//
// An algorithm starts with this member's piece already in p, and fills in the others. The pieces
// may differ in length, and all members know the lengths.
func (c *chooser) allgather(g *group, mine []byte, p partition) {
	if g.size() > 1 {
		if a := areaFor(g, c.Allgather, len(p.data)/g.size()); a != nil {
			a.allgather(mine, p)
			return
		}
	}
	if g.size() == 2 && c.Allgather == "" { // exchange first, so the peer need not wait for the copy
		g.exchange(g.peer(g.me+1), mine, g.peer(g.me+1), p.piece(1-g.me))
		g.copy(p.piece(g.me), mine)
		return
	}
	g.copy(p.piece(g.me), mine)
	switch {
	case c.Allgather == "ring",
		c.Allgather == "" && len(p.data) >= max(longBuffer, g.size()*mediumBlock/4):
		allgatherRing(g, p)
	default: // "bruck"
		allgatherBruck(g, p)
	}
}

// allgatherBruck doubles the number of pieces that each member holds in every round, and so takes
// log n rounds. The textbook algorithm rotates the buffer. Here pieces stay in their final places,
// so a range of them that wraps round the end of the buffer goes as two messages.
func allgatherBruck(g *group, p partition) {
	n := g.size()
	for distance := 1; distance < n; distance *= 2 {
		count := min(distance, n-distance) // pieces to send, and to receive
		source := g.wrap(g.me + distance)  // the sending member, and so the first piece to receive
		to, from := g.peer(g.me-distance), g.peer(source)
		if max(g.me, source)+count <= n {
			g.exchange(to, p.span(g.me, g.me+count), from, p.span(source, source+count))
			continue
		}
		g.startReceive(from, p.span(source, source+count))
		if source+count > n {
			g.startReceive(from, p.span(0, source+count-n))
		}
		g.startSend(to, p.span(g.me, g.me+count))
		if g.me+count > n {
			g.startSend(to, p.span(0, g.me+count-n))
		}
		g.waitAll()
	}
}

// allgatherRing takes n-1 rounds. In each, a member passes its newest piece to the next member.
func allgatherRing(g *group, p partition) {
	for i := range g.size() - 1 {
		g.exchange(g.peer(g.me+1), p.piece(g.wrap(g.me-i)), g.peer(g.me-1), p.piece(g.wrap(g.me-i-1)))
	}
}
