package coll

// bcast plans a broadcast of data from member root to the rest of g.
//
// A broadcast algorithm is called as algorithm(g.rootedAt(root), data). It may assume that:
//
//   - the group has at least two members, and member 0 is the root;
//   - data has the same length on all members, and may be cut at any byte.
//
// It must:
//
//   - leave the root's bytes in every member's data, and never write to the root's data;
//   - work for any length, including zero and lengths below the number of members;
//   - send messages even if data is empty, so that no member finishes before the root has begun.
//     [hierarchy.barrier] releases the ranks of a host with an empty broadcast.
//
// Allreduce and Allgather on several hosts also end with a broadcast, so an algorithm that
// Tuning.Bcast forces is used for them too.
func (c *chooser) bcast(g *group, data []byte, root int) {
	if g.size() == 1 {
		return
	}
	// The shared area makes the root wait for every member, which a short message does not.
	if len(data) >= mediumBlock && g.size() > 2 {
		if a := areaFor(g, c.Bcast, len(data)); a != nil {
			a.bcast(data, root)
			return
		}
	}
	switch {
	case c.Bcast == "scatter_allgather",
		c.Bcast == "" && g.size() > 4 && len(data) >= max(longBuffer, g.size()*mediumBlock/4):
		bcastScatterAllgather(g.rootedAt(root), data)
	default: // "binomial"
		bcastBinomial(g.rootedAt(root), data)
	}
}

// bcastBinomial passes data from member 0 down a binomial tree, in log n rounds. Each member sends
// first to the child that is farthest away, whose subtree is likely to be the largest.
func bcastBinomial(g *group, data []byte) {
	span := g.subtreeSpan()
	if g.me != 0 {
		g.receive(g.peer(g.me-span), data)
	}
	for distance := span / 2; distance > 0; distance /= 2 {
		if g.me+distance < g.size() {
			g.send(g.peer(g.me+distance), data)
		}
	}
}

// bcastScatterAllgather is van de Geijn's broadcast for long data. Member 0 scatters a piece to
// each member, and then the pieces go round a ring. It takes log n + n-1 rounds, but no member sends
// more than twice the length of the data.
func bcastScatterAllgather(g *group, data []byte) {
	p := balancedPieces(data, g.size(), 1)
	scatterBinomial(g, p, p.span(g.me, g.me+g.subtreeSpan()))
	for i := range g.size() - 1 { // the ring is cut before the root, which needs nothing
		if g.me != 0 {
			g.startReceive(g.peer(g.me-1), p.piece(g.wrap(g.me-i-1)))
		}
		if g.me != g.size()-1 {
			g.startSend(g.peer(g.me+1), p.piece(g.wrap(g.me-i)))
		}
		g.waitAll()
	}
}
