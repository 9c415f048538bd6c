package coll

import "math/bits"

// Tuning must be the same on every rank.
type Tuning struct {
	// The name of the algorithm to force; empty chooses by size.
	Bcast, Gather, Scatter, Allgather, Alltoall, Reduce, Allreduce string

	Segment    int  // the longest piece in a ring's reduction, in bytes
	Hierarchy  bool // go through one rank on each host
	CheckFirst bool // compare all ranks' labels before any data moves
}

// Where latency gives way to bandwidth, in bytes.
const (
	shortBlock   = 256       // worth forwarding through log n ranks
	mediumBlock  = 32 << 10  // worth having many in flight
	longReduce   = 16 << 10  // worth sharing out the arithmetic
	longBuffer   = 512 << 10 // worth n rounds
	cachedBytes  = 4 << 20   // a rank's likely share of the last cache
	manyRanks    = 8
	alltoallWide = 16 // peers in a round, for medium blocks
)

// A chooser picks the algorithm for each part of a call, from what all ranks
// know alike.
type chooser struct {
	*Tuning
	unit        int // bytes in an element
	commutative bool
}

// boardFor returns nil unless g can use a board and no algorithm is forced.
func boardFor(g *group, forced string, bytes int) *board {
	if !g.local || forced != "" {
		return nil
	}
	return g.askForBoard(g, bytes)
}

// sparesConnections reports whether a short call should go up and down a tree. That takes
// twice the rounds, but 2 connections for the average member and not 2 log n, which a large
// job's first calls spend their time on. A board takes over after those.
func sparesConnections(g *group) bool { return g.local && !g.wellUsed && g.size() > manyRanks }

func (c *chooser) barrier(g *group) {
	if g.size() == 1 {
		return
	}
	if b := boardFor(g, "", 0); b != nil {
		b.step()
	} else if sparesConnections(g) {
		gatherBinomial(g, parts{n: g.size(), units: g.size()}, nil)
		bcastBinomial(g, nil)
	} else {
		disseminate(g)
	}
}

func (c *chooser) bcast(g *group, data []byte, root int) {
	if g.size() == 1 {
		return
	}
	// With a short message the root need not wait for anybody, as a board makes it.
	if len(data) >= mediumBlock && g.size() > 2 {
		if b := boardFor(g, c.Bcast, len(data)); b != nil {
			b.bcast(data, root)
			return
		}
	}
	if c.Bcast == "scatter_allgather" || c.Bcast == "" && g.size() > 4 && len(data) >= max(longBuffer, g.size()*mediumBlock/4) {
		bcastScatterAllgather(g.from(root), data)
	} else {
		bcastBinomial(g.from(root), data)
	}
}

func useTree(forced string, g *group, block int) bool {
	return forced == "binomial" || forced == "" && g.size() > manyRanks && block <= mediumBlock/8
}

// subtreeBlocks returns room for a block from each member of this one's subtree.
func subtreeBlocks(g *group, block int) (parts, []byte) {
	return parts{n: g.size(), unit: block, units: g.size()}, g.scratch(min(g.subtree(), g.size()-g.me) * block)
}

// gather takes blocks of one length. Only the root needs all.
func (c *chooser) gather(g *group, mine, all []byte, root int) {
	if !useTree(c.Gather, g, len(mine)) {
		gatherLinear(g, mine, &blocks{Blocks{Data: all}, len(mine)}, root)
		return
	}
	g = g.from(root)
	p, held := subtreeBlocks(g, len(mine))
	g.copy(held, mine)
	if gatherBinomial(g, p, held); g.me == 0 {
		g.copy(all, held[g.copy(all[root*len(mine):], held):])
	}
}

func (c *chooser) scatter(g *group, all, mine []byte, root int) {
	if !useTree(c.Scatter, g, len(mine)) {
		scatterLinear(g, &blocks{Blocks{Data: all}, len(mine)}, mine, root)
		return
	}
	g = g.from(root)
	p, held := subtreeBlocks(g, len(mine))
	if g.me == 0 {
		g.copy(held[g.copy(held, all[root*len(mine):]):], all)
	}
	scatterBinomial(g, p, held)
	if g.me != 0 {
		g.copy(mine, held)
	} else {
		g.copy(mine, all[root*len(mine):][:len(mine)])
	}
}

func (c *chooser) allgather(g *group, mine []byte, p parts) {
	if g.size() > 1 {
		if b := boardFor(g, c.Allgather, len(p.data)/g.size()); b != nil {
			b.allgather(mine, p)
			return
		}
	}
	if g.size() == 2 && c.Allgather == "" { // the peer need not wait for our own copy
		g.exchange(g.at(g.me+1), mine, g.at(g.me+1), p.at(1-g.me))
		g.copy(p.at(g.me), mine)
		return
	}
	g.copy(p.at(g.me), mine)
	if c.Allgather == "ring" || c.Allgather == "" && len(p.data) >= max(longBuffer, g.size()*mediumBlock/4) {
		allgatherRing(g, p)
	} else {
		allgatherBruck(g, p)
	}
}

// alltoall takes blocks of one length.
func (c *chooser) alltoall(g *group, send, recv *blocks) {
	// Past the caches, a message's single copy beats the board's two.
	if g.size() > 1 && len(send.Data) <= cachedBytes {
		if b := boardFor(g, c.Alltoall, len(send.Data)); b != nil && b.block > 0 {
			b.deal(send.unit, send.at, recv.at)
			return
		}
	}
	switch {
	case g.wantsBoard != nil: // the call will be planned again, so take no scratch memory
	case c.Alltoall == "bruck" || c.Alltoall == "" && g.size() > manyRanks && send.unit <= shortBlock:
		alltoallBruck(g, send, recv)
	case c.Alltoall == "pairwise" || c.Alltoall == "" && (g.size() == 2 || send.unit > mediumBlock && !g.local):
		alltoallPairwise(g, apartFrom(g, send, recv), recv, 1)
	default:
		alltoallPairwise(g, apartFrom(g, send, recv), recv, alltoallWide)
	}
}

// apartFrom returns send, with its data copied aside if the call is in place.
func apartFrom(g *group, send, recv *blocks) *blocks {
	if len(send.Data) > 0 && len(recv.Data) > 0 && &send.Data[0] == &recv.Data[0] {
		aside := g.scratch(len(send.Data))
		g.copy(aside, send.Data)
		send.Data = aside
	}
	return send
}

// reduce needs recv only at the root.
func (c *chooser) reduce(g *group, send, recv []byte, root int) {
	first := 0 // the member that the algorithms leave the result with
	if c.commutative {
		first = root
	}
	halving := g.size() > 1 && (c.Reduce == "rabenseifner" || c.Reduce == "" && g.size() > 2 && len(send) >= longBuffer/4)
	result := recv
	if g.me != root && (halving || g.me == first) {
		result = g.scratch(len(send))
	}
	if halving {
		rabenseifner(g.from(first), send, result, c.unit, false)
	} else {
		reduceBinomial(g.from(first), send, result)
	}
	forward(g, result, first, recv, root)
}

// forward passes a result on from the member that has it to the one that wants it.
func forward(g *group, result []byte, has int, recv []byte, wants int) {
	switch {
	case has == wants:
	case g.me == has:
		g.send(g.at(wants), result)
	case g.me == wants:
		g.receive(g.at(has), recv)
	}
}

func (c *chooser) allreduce(g *group, send, recv []byte) {
	if g.size() == 1 {
		g.copy(recv, send)
		return
	}
	if b := boardFor(g, c.Allreduce, len(send)); b != nil && b.canReduce(c.unit) {
		b.allreduce(send, recv, c.unit)
		return
	}
	// The ring brackets differently, so it is never chosen where a board might be.
	ring := !g.local && bits.OnesCount(uint(g.size())) > 1 && len(send) >= max(longBuffer, g.size()*mediumBlock)
	switch {
	case g.wantsBoard != nil: // as in alltoall
	case c.commutative && (c.Allreduce == "segmented_ring" || c.Allreduce == "" && ring):
		allreduceRing(g, send, recv, c.unit, c.Segment)
	case c.Allreduce == "" && len(send) < longReduce && sparesConnections(g):
		allreduceTree(g, send, recv)
	case c.Allreduce == "recursive_doubling" || c.Allreduce == "" && len(send) < longReduce:
		allreduceDoubling(g, send, recv)
	default:
		rabenseifner(g, send, recv, c.unit, true)
	}
}
