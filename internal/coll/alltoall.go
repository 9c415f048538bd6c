package coll

// The algorithms that only move data. Those with a root have it as member 0.

// disseminate is a barrier in log n rounds.
func disseminate(g *group) {
	for step := 1; step < g.size(); step *= 2 {
		g.exchange(g.at(g.me+step), nil, g.at(g.me-step), nil)
	}
}

func bcastBinomial(g *group, data []byte) {
	reach := g.subtree()
	if g.me != 0 {
		g.receive(g.at(g.me-reach), data)
	}
	for step := reach / 2; step > 0; step /= 2 {
		if g.me+step < g.size() {
			g.send(g.at(g.me+step), data)
		}
	}
}

// bcastScatterAllgather has no member send the data more than twice over.
func bcastScatterAllgather(g *group, data []byte) {
	p := evenParts(data, g.size(), 1)
	scatterBinomial(g, p, p.span(g.me, g.me+g.subtree()))
	for step := range g.size() - 1 { // a ring, cut before the root, which needs nothing
		if g.me != 0 {
			g.startReceive(g.at(g.me-1), p.at(g.wrap(g.me-step-1)))
		}
		if g.me != g.size()-1 {
			g.startSend(g.at(g.me+1), p.at(g.wrap(g.me-step)))
		}
		g.finish()
	}
}

// ofSubtree returns the pieces of a child's subtree, within those of this member's.
func ofSubtree(g *group, p parts, held []byte, step int) []byte {
	base := p.start(g.me)
	return held[p.start(g.me+step)-base : p.start(min(g.me+2*step, p.n))-base]
}

// scatterBinomial fills held with the pieces of this member's subtree.
func scatterBinomial(g *group, p parts, held []byte) {
	reach := g.subtree()
	if g.me != 0 {
		g.receive(g.at(g.me-reach), held)
	}
	for step := reach / 2; step > 0; step /= 2 {
		if g.me+step < g.size() {
			g.send(g.at(g.me+step), ofSubtree(g, p, held, step))
		}
	}
}

// gatherBinomial is the reverse. This member's own piece is in held already.
func gatherBinomial(g *group, p parts, held []byte) {
	reach := g.subtree()
	for step := 1; step < reach && g.me+step < g.size(); step *= 2 {
		g.receive(g.at(g.me+step), ofSubtree(g, p, held, step))
	}
	if g.me != 0 {
		g.send(g.at(g.me-reach), held)
	}
}

// gatherLinear takes any root, the only member to need all.
func gatherLinear(g *group, mine []byte, all *blocks, root int) {
	if g.me != root {
		g.send(g.at(root), mine)
		return
	}
	for i := range g.size() {
		if i != root {
			g.startReceive(g.at(i), all.at(i))
		}
	}
	g.copy(all.at(root), mine)
	g.finish()
}

func scatterLinear(g *group, all *blocks, mine []byte, root int) {
	if g.me != root {
		g.receive(g.at(root), mine)
		return
	}
	for i := range g.size() {
		if i != root {
			g.startSend(g.at(i), all.at(i))
		}
	}
	g.copy(mine, all.at(root))
	g.finish()
}

// allgatherBruck doubles what each member holds in every round. Pieces stay in
// their places, so a range that wraps round goes as two messages.
func allgatherBruck(g *group, p parts) {
	n := g.size()
	for step := 1; step < n; step *= 2 {
		count, theirs := min(step, n-step), g.wrap(g.me+step)
		to, from := g.at(g.me-step), g.at(theirs)
		if max(g.me, theirs)+count <= n {
			g.exchange(to, p.span(g.me, g.me+count), from, p.span(theirs, theirs+count))
			continue
		}
		g.startReceive(from, p.span(theirs, theirs+count))
		if theirs+count > n {
			g.startReceive(from, p.span(0, theirs+count-n))
		}
		g.startSend(to, p.span(g.me, g.me+count))
		if g.me+count > n {
			g.startSend(to, p.span(0, g.me+count-n))
		}
		g.finish()
	}
}

func allgatherRing(g *group, p parts) {
	for step := range g.size() - 1 {
		g.exchange(g.at(g.me+1), p.at(g.wrap(g.me-step)), g.at(g.me-1), p.at(g.wrap(g.me-step-1)))
	}
}

// alltoallPairwise deals with width peers in each round.
func alltoallPairwise(g *group, send, recv *blocks, width int) {
	n := g.size()
	for first := 1; first < n; first += width {
		if width == 1 {
			to, from := g.wrap(g.me+first), g.wrap(g.me-first)
			g.exchange(g.at(to), send.at(to), g.at(from), recv.at(from))
			continue
		}
		for step := first; step < min(first+width, n); step++ {
			g.startReceive(g.at(g.me-step), recv.at(g.wrap(g.me-step)))
		}
		for step := first; step < min(first+width, n); step++ {
			g.startSend(g.at(g.me+step), send.at(g.wrap(g.me+step)))
		}
		g.finish()
	}
	g.copy(recv.at(g.me), send.at(g.me))
}

// alltoallBruck takes log n rounds, by forwarding: in each, a block moves by one
// bit of the distance that it has to go.
func alltoallBruck(g *group, send, recv *blocks) {
	n, size := g.size(), send.unit
	byDistance := equalParts(g.scratch(n*size), n)
	out, in := g.scratch(n/2*size), g.scratch(n/2*size)
	ahead := g.copy(byDistance.data, send.Data[g.me*size:])
	g.copy(byDistance.data[ahead:], send.Data)
	for step := 1; step < n; step *= 2 {
		length := 0
		for first := step; first < n; first += 2 * step { // the distances with that bit come in runs
			length += g.copy(out[length:], byDistance.span(first, first+step))
		}
		g.exchange(g.at(g.me+step), out[:length], g.at(g.me-step), in[:length])
		length = 0
		for first := step; first < n; first += 2 * step {
			length += g.copy(byDistance.span(first, first+step), in[length:])
		}
	}
	for distance := range n {
		g.copy(recv.at(g.wrap(g.me-distance)), byDistance.at(distance))
	}
}

// exchangeWithNeighbors sends the same block to all if stride is zero. Sending
// upwards first keeps the blocks apart when both neighbors are the same rank.
func exchangeWithNeighbors(g *group, neighbors []int, send []byte, stride int, recv *blocks) {
	for i, neighbor := range neighbors {
		if neighbor >= 0 {
			g.startReceive(g.at(neighbor), recv.at(i))
		}
	}
	for i := range neighbors {
		if neighbor := neighbors[i^1]; neighbor >= 0 {
			g.startSend(g.at(neighbor), send[(i^1)*stride:][:recv.unit])
		}
	}
	g.finish()
}
