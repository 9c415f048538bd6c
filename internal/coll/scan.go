package coll

// scanRecursiveDoubling plans a Scan, or an Exscan if exclusive is set, in log n rounds. Each member
// keeps the reduction of a run of members that ends with itself, and each round doubles that run.
// Send may be the same slice as recv. An Exscan does not write to member 0's recv.
func scanRecursiveDoubling(g *group, send, recv []byte, exclusive bool) {
	theirs := g.scratch(len(send))
	inclusive := recv // the reduction of the run, with this member's own operand
	if exclusive {
		inclusive = g.scratch(len(send))
	}
	g.copy(inclusive, send)
	for distance := 1; distance < g.size(); distance *= 2 {
		if g.me >= distance {
			g.startReceive(g.peer(g.me-distance), theirs)
		}
		if g.me+distance < g.size() {
			g.startSend(g.peer(g.me+distance), inclusive)
		}
		g.waitAll()
		if g.me < distance {
			continue
		}
		g.combine(inclusive, theirs, inclusive)
		if exclusive && distance == 1 {
			g.copy(recv, theirs)
		} else if exclusive {
			g.combine(recv, theirs, recv)
		}
	}
}
