package coll

// scatter plans a Scatter of the blocks of all, at member root, into each member's mine. The blocks
// have the same length, and only the root needs all. The algorithms are those of gather.go reversed.
func (c *chooser) scatter(g *group, all, mine []byte, root int) {
	if !useBinomialTree(c.Scatter, g, len(mine)) {
		scatterLinear(g, &blockLayout{Blocks{Data: all}, len(mine)}, mine, root)
		return
	}
	g = g.rootedAt(root)
	p, subtree := subtreeScratch(g, len(mine))
	if g.me == 0 { // rotate the blocks so that they start with the root's
		copied := g.copy(subtree, all[root*len(mine):])
		g.copy(subtree[copied:], all)
	}
	scatterBinomial(g, p, subtree)
	if g.me != 0 {
		g.copy(mine, subtree)
	} else { // from all, so that a call that is in place writes nothing
		g.copy(mine, all[root*len(mine):][:len(mine)])
	}
}

// scatterBinomial passes pieces from member 0 down a binomial tree, in log n rounds. It fills
// subtree with the pieces of this member and its descendants. At member 0, subtree holds all the
// pieces to begin with. Only p's offsets are used, not its data.
func scatterBinomial(g *group, p partition, subtree []byte) {
	span := g.subtreeSpan()
	if g.me != 0 {
		g.receive(g.peer(g.me-span), subtree)
	}
	for distance := span / 2; distance > 0; distance /= 2 {
		if g.me+distance < g.size() {
			g.send(g.peer(g.me+distance), childPieces(g, p, subtree, distance))
		}
	}
}

// scatterLinear has the root send each block straight to its member, in one round. The root may be
// any member, and is the only one that needs all.
func scatterLinear(g *group, all *blockLayout, mine []byte, root int) {
	if g.me != root {
		g.receive(g.peer(root), mine)
		return
	}
	for i := range g.size() {
		if i != root {
			g.startSend(g.peer(i), all.block(i))
		}
	}
	g.copy(mine, all.block(root))
	g.waitAll()
}
