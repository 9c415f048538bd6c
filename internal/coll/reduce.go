package coll

// reduce plans a Reduce of the members' send buffers into recv at member root. Only the root needs
// recv, which may be the same slice as send.
//
// An algorithm leaves the result with member 0, and must keep the operands in the members' order.
// Renumbering the members from the root changes that order, so for an operation that is not
// commutative the result goes to the true member 0, which forwards it.
func (c *chooser) reduce(g *group, send, recv []byte, root int) {
	collector := 0 // the member that the algorithm leaves the result with
	if c.commutative {
		collector = root
	}
	useRabenseifner := g.size() > 1 &&
		(c.Reduce == "rabenseifner" || c.Reduce == "" && g.size() > 2 && len(send) >= longBuffer/4)
	result := recv
	if g.me != root && (useRabenseifner || g.me == collector) {
		result = g.scratch(len(send))
	}
	if useRabenseifner {
		rabenseifner(g.rootedAt(collector), send, result, c.elementSize, false)
	} else {
		reduceBinomial(g.rootedAt(collector), send, result)
	}
	forwardToRoot(g, result, collector, recv, root)
}

// forwardToRoot sends result, at member collector, to recv at member root. If they are the same
// member it does nothing, so result must then be recv.
func forwardToRoot(g *group, result []byte, collector int, recv []byte, root int) {
	switch {
	case collector == root:
	case g.me == collector:
		g.send(g.peer(root), result)
	case g.me == root:
		g.receive(g.peer(collector), recv)
	}
}

// reduceBinomial combines the operands up a binomial tree, in log n rounds. It leaves the result in
// recv at member 0, the only member that needs recv.
func reduceBinomial(g *group, send, recv []byte) {
	span := g.subtreeSpan()
	partial := send // the reduction of the part of the subtree that has been received so far
	var theirs []byte
	for distance := 1; distance < span && g.me+distance < g.size(); distance *= 2 {
		if distance == 1 { // a leaf never gets here, and so takes no scratch memory
			theirs = g.scratch(len(send))
			if g.me != 0 {
				recv = g.scratch(len(send))
			}
		}
		g.receive(g.peer(g.me+distance), theirs)
		g.combine(recv, partial, theirs)
		partial = recv
	}
	if g.me != 0 {
		g.send(g.peer(g.me-span), partial)
	} else {
		g.copy(recv, partial)
	}
}
