package coll

// barrier plans a Barrier on g.
func (c *chooser) barrier(g *group) {
	if g.size() == 1 {
		return
	}
	if a := areaFor(g, "", 0); a != nil {
		a.barrier()
	} else if preferFewConnections(g) { // empty messages up a tree and down again
		gatherBinomial(g, partition{n: g.size(), units: g.size()}, nil)
		bcastBinomial(g, nil)
	} else {
		barrierDissemination(g)
	}
}

// barrierDissemination takes log n rounds. In each, a member signals the one that is some distance
// ahead of it in the ring and waits for the one that is as far behind. The distance then doubles.
func barrierDissemination(g *group) {
	for distance := 1; distance < g.size(); distance *= 2 {
		g.exchange(g.peer(g.me+distance), nil, g.peer(g.me-distance), nil)
	}
}
