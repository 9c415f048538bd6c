package coll

// gather plans a Gather of each member's block, mine, into all at member root. The blocks have the
// same length, and only the root needs all.
func (c *chooser) gather(g *group, mine, all []byte, root int) {
	if !useBinomialTree(c.Gather, g, len(mine)) {
		gatherLinear(g, mine, &blockLayout{Blocks{Data: all}, len(mine)}, root)
		return
	}
	g = g.rootedAt(root)
	p, subtree := subtreeScratch(g, len(mine))
	g.copy(subtree, mine)
	gatherBinomial(g, p, subtree)
	if g.me == 0 { // the blocks start with the root's, so rotate them into rank order
		copied := g.copy(all[root*len(mine):], subtree)
		g.copy(all, subtree[copied:])
	}
}

// useBinomialTree reports whether a Gather or Scatter should use its binomial algorithm rather than
// its linear one. Forced is the collective's field of Tuning.
func useBinomialTree(forced string, g *group, blockBytes int) bool {
	return forced == "binomial" || forced == "" && g.size() > manyRanks && blockBytes <= mediumBlock/8
}

// subtreeScratch returns the arguments for gatherBinomial or scatterBinomial: the offsets of all
// members' blocks, and room for the blocks of this member's subtree.
func subtreeScratch(g *group, blockBytes int) (partition, []byte) {
	return partition{n: g.size(), unit: blockBytes, units: g.size()},
		g.scratch(min(g.subtreeSpan(), g.size()-g.me) * blockBytes)
}

// childPieces returns the part of subtree that belongs to the child me+distance and its
// descendants. Subtree holds the pieces of this member and all its descendants, as p lays them out.
func childPieces(g *group, p partition, subtree []byte, distance int) []byte {
	base := p.start(g.me)
	return subtree[p.start(g.me+distance)-base : p.start(min(g.me+2*distance, p.n))-base]
}

// gatherBinomial collects the members' pieces up a binomial tree to member 0, in log n rounds.
// Subtree has room for the pieces of this member and its descendants, and starts with this member's
// own piece already in place. Only p's offsets are used, not its data.
func gatherBinomial(g *group, p partition, subtree []byte) {
	span := g.subtreeSpan()
	for distance := 1; distance < span && g.me+distance < g.size(); distance *= 2 {
		g.receive(g.peer(g.me+distance), childPieces(g, p, subtree, distance))
	}
	if g.me != 0 {
		g.send(g.peer(g.me-span), subtree)
	}
}

// gatherLinear has each member send its block straight to the root, in one round. The root may be
// any member, and is the only one that needs all.
func gatherLinear(g *group, mine []byte, all *blockLayout, root int) {
	if g.me != root {
		g.send(g.peer(root), mine)
		return
	}
	for i := range g.size() {
		if i != root {
			g.startReceive(g.peer(i), all.block(i))
		}
	}
	g.copy(all.block(root), mine)
	g.waitAll()
}
