package coll

import "slices"

// A hierarchy plans a collective on a whole communicator in two levels: among the ranks of each
// host, and among the hosts' leaders, so that the network is crossed once for each host. A host's
// leader is its lowest rank. The embedded chooser picks the algorithm at each level.
//
// Each method takes all the communicator's ranks as g, and otherwise has the arguments of the
// chooser's method of the same name. If hosts is nil there is one level, and it just calls that.
type hierarchy struct {
	chooser
	hosts          *placement
	local, leaders *group // see [placement.split]; nil if hosts is nil
}

// newHierarchy returns the hierarchy for g, which is all of a communicator's ranks. With nil hosts,
// collectives are planned in one level.
func newHierarchy(g *group, hosts *placement, tuning *Tuning) hierarchy {
	h := hierarchy{chooser: chooser{Tuning: tuning}, hosts: hosts}
	if hosts != nil {
		local, leaders := hosts.split(*g)
		h.local, h.leaders = &local, &leaders
	}
	return h
}

// The longest blocks, in bytes, that go through the leaders. A block crosses the network once
// whoever sends it, so for longer ones a leader would only add copies and memory.
const (
	maxRelayedGatherBlock   = 64 << 10 // also for Scatter
	maxRelayedAlltoallBlock = 2 << 10
)

// reducesInOneLevel reports whether a reduction must ignore the hosts: either there is only one
// level, or grouping the operands by host would reorder an operation that is not commutative.
func (h *hierarchy) reducesInOneLevel() bool {
	return h.hosts == nil || !h.commutative && !h.hosts.inOrder
}

// barrier has each host's ranks meet, and then the leaders. Each leader then releases its host.
func (h *hierarchy) barrier(g *group) {
	if h.hosts == nil {
		h.chooser.barrier(g)
		return
	}
	local, leaders := h.local, h.leaders
	h.chooser.barrier(local)
	if local.me == 0 {
		h.chooser.barrier(leaders)
	}
	h.chooser.bcast(local, nil, 0)
}

// bcast broadcasts among the leaders, and then from each leader to its host. If the root is not a
// leader, its host broadcasts first instead, which is how that host's leader gets the data.
func (h *hierarchy) bcast(g *group, data []byte, root int) {
	if h.hosts == nil {
		h.chooser.bcast(g, data, root)
		return
	}
	local, leaders := h.local, h.leaders
	rootHost := h.hosts.hostOf[root]
	localRoot := 0
	if leaders.me == rootHost {
		localRoot = h.hosts.localRank(root)
	}
	if localRoot != 0 {
		h.chooser.bcast(local, data, localRoot)
	}
	if local.me == 0 {
		h.chooser.bcast(leaders, data, rootHost)
	}
	if localRoot == 0 {
		h.chooser.bcast(local, data, 0)
	}
}

// reduce reduces to each host's leader, and then to the leader of the root's host, which forwards
// the result to the root.
func (h *hierarchy) reduce(g *group, send, recv []byte, root int) {
	if h.reducesInOneLevel() {
		h.chooser.reduce(g, send, recv, root)
		return
	}
	local, leaders := h.local, h.leaders
	rootHost := h.hosts.hostOf[root]
	partial := recv
	if local.me == 0 && g.me != root {
		partial = g.scratch(len(send))
	}
	h.chooser.reduce(local, send, partial, 0)
	if local.me == 0 {
		h.chooser.reduce(leaders, partial, partial, rootHost)
	}
	forwardToRoot(g, partial, h.hosts.ranksOn(rootHost)[0], recv, root)
}

// allreduce reduces to each host's leader, runs an Allreduce among the leaders, and broadcasts the
// result on each host.
func (h *hierarchy) allreduce(g *group, send, recv []byte) {
	if h.reducesInOneLevel() {
		h.chooser.allreduce(g, send, recv)
		return
	}
	local, leaders := h.local, h.leaders
	h.chooser.reduce(local, send, recv, 0)
	if local.me == 0 {
		h.chooser.allreduce(leaders, recv, recv)
	}
	h.chooser.bcast(local, recv, 0)
}

// scratchByHost returns room for a block of each member, in the order of [placement.byHost]. It is
// divided into a piece for each host.
func (h *hierarchy) scratchByHost(g *group, blockBytes int) partition {
	starts := g.scratchInts(len(h.hosts.starts))
	for host, start := range h.hosts.starts {
		starts[host] = start * blockBytes
	}
	return partition{data: g.scratch(g.size() * blockBytes), n: len(starts) - 1, starts: starts}
}

// gather gathers to each host's leader, which sends its host's blocks to the root in one message.
// The root then puts the blocks in rank order.
func (h *hierarchy) gather(g *group, mine, all []byte, root int) {
	blockBytes := len(mine)
	if h.hosts == nil || blockBytes > maxRelayedGatherBlock {
		h.chooser.gather(g, mine, all, root)
		return
	}
	local, leaders := h.local, h.leaders
	var hostBlocks []byte // this host's blocks
	var byHost partition  // at the root, all the blocks
	if g.me == root {
		byHost = h.scratchByHost(g, blockBytes)
		hostBlocks = byHost.piece(leaders.me)
	} else if local.me == 0 {
		hostBlocks = g.scratch(local.size() * blockBytes)
	}
	h.chooser.gather(local, mine, hostBlocks, 0)
	if g.me != root {
		if local.me == 0 {
			g.send(g.peer(root), hostBlocks)
		}
		return
	}
	for host, leader := range leaders.ranks {
		if leader != g.peer(root) {
			g.startReceive(leader, byHost.piece(host))
		}
	}
	g.waitAll()
	for i, rank := range h.hosts.byHost {
		g.copy(all[rank*blockBytes:][:blockBytes], byHost.data[i*blockBytes:])
	}
}

// scatter is gather reversed. The root sorts the blocks by host and sends each leader its host's,
// and the leaders scatter them.
func (h *hierarchy) scatter(g *group, all, mine []byte, root int) {
	blockBytes := len(mine)
	if h.hosts == nil || blockBytes > maxRelayedGatherBlock {
		h.chooser.scatter(g, all, mine, root)
		return
	}
	local, leaders := h.local, h.leaders
	var hostBlocks []byte // this host's blocks
	if g.me == root {
		byHost := h.scratchByHost(g, blockBytes)
		for i, rank := range h.hosts.byHost {
			g.copy(byHost.data[i*blockBytes:][:blockBytes], all[rank*blockBytes:])
		}
		for host, leader := range leaders.ranks {
			if leader != g.peer(root) {
				g.startSend(leader, byHost.piece(host))
			}
		}
		g.waitAll()
		hostBlocks = byHost.piece(leaders.me)
	} else if local.me == 0 {
		hostBlocks = g.scratch(local.size() * blockBytes)
		g.receive(g.peer(root), hostBlocks)
	}
	h.chooser.scatter(local, hostBlocks, mine, 0)
}

// allgather gathers to each host's leader, runs an Allgather among the leaders, and broadcasts the
// result on each host. The pieces travel sorted by host: in p's own buffer if that is rank order
// too, and otherwise in scratch memory, from which each rank copies them to their places.
func (h *hierarchy) allgather(g *group, mine []byte, p partition) {
	if h.hosts == nil {
		h.chooser.allgather(g, mine, p)
		return
	}
	local, leaders := h.local, h.leaders
	lengths, hostStarts := g.scratchInts(p.n), g.scratchInts(len(h.hosts.starts))
	for i, rank := range h.hosts.byHost {
		lengths[i] = len(p.piece(rank))
	}
	sorted := partition{data: p.data, n: p.n, starts: g.prefixSums(lengths, 1)}
	if !h.hosts.inOrder {
		sorted.data = g.scratch(len(p.data))
	}
	for host, start := range h.hosts.starts {
		hostStarts[host] = sorted.starts[start]
	}
	first := h.hosts.starts[leaders.me] // this host's first piece of sorted
	gatherLinear(local, mine, &blockLayout{Blocks{sorted.data, lengths[first:], sorted.starts[first:]}, 1}, 0)
	if local.me == 0 {
		hosts := partition{data: sorted.data, n: leaders.size(), starts: hostStarts}
		h.chooser.allgather(leaders, hosts.piece(leaders.me), hosts)
	}
	h.chooser.bcast(local, sorted.data, 0)
	for i, rank := range h.hosts.byHost {
		g.copy(p.piece(rank), sorted.piece(i))
	}
}

// alltoall gathers each rank's whole send buffer, its "row", to the host's leader. The leaders
// exchange blocks, and then each scatters its ranks' receive buffers.
func (h *hierarchy) alltoall(g *group, send, recv *blockLayout) {
	blockBytes := send.unit
	if h.hosts == nil || blockBytes > maxRelayedAlltoallBlock {
		h.chooser.alltoall(g, send, recv)
		return
	}
	local, leaders := h.local, h.leaders
	var rows []byte // at the leader: a row for each rank of this host, of a block for each member
	if local.me == 0 {
		rows = g.scratch(local.size() * len(send.Data))
	}
	h.chooser.gather(local, send.Data, rows, 0)
	if local.me == 0 {
		h.exchangeRows(leaders, blockLayout{Blocks{Data: rows}, blockBytes}, local.size())
	}
	h.chooser.scatter(local, rows, recv.Data, 0)
}

// exchangeRows plans a leader's part in an Alltoall. It replaces the blocks in rows, which this
// host's ranks send, with the blocks that they receive. Each leader sends each other leader one
// message, whose blocks are ordered by sender and then by receiver.
func (h *hierarchy) exchangeRows(leaders *group, rows blockLayout, localSize int) {
	counts := leaders.scratchInts(leaders.size())
	for host := range counts {
		counts[host] = len(h.hosts.ranksOn(host))
	}
	out, in := leaders.scratch(len(rows.Data)), leaders.scratch(len(rows.Data))
	unit := localSize * rows.unit // what this host sends to, or receives from, one rank
	leaders.reorder(stepPackRows, out, rows.Data, rows.unit)
	alltoallPairwise(leaders,
		&blockLayout{Blocks{out, counts, h.hosts.starts}, unit},
		&blockLayout{Blocks{in, counts, h.hosts.starts}, unit},
		linearAlltoallWidth)
	leaders.reorder(stepUnpackRows, rows.Data, in, rows.unit)
}

// packRows copies the blocks of rows to out, ordered by the receiver's host, then by sender, then by
// receiver. It runs as a single step, since a copy step for each block would take more memory than
// the blocks do.
func (p *placement) packRows(out, rows []byte, blockBytes int) {
	for host := range p.leaders {
		for row := range slices.Chunk(rows, len(p.byHost)*blockBytes) {
			for _, receiver := range p.ranksOn(host) {
				out = out[copy(out, row[receiver*blockBytes:][:blockBytes]):]
			}
		}
	}
}

// unpackRows copies the blocks of in, which are ordered by the sender's host, then by sender, then by
// receiver, to their places in the receivers' rows. Like packRows, it runs as a single step.
func (p *placement) unpackRows(rows, in []byte, blockBytes int) {
	for _, sender := range p.byHost {
		for row := range slices.Chunk(rows, len(p.byHost)*blockBytes) {
			in = in[copy(row[sender*blockBytes:][:blockBytes], in):]
		}
	}
}
