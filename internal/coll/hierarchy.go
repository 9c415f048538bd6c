package coll

import "slices"

// A hierarchy plans each collective in two levels: among the ranks of each host,
// and among the hosts' leaders, which alone use the network. With no placement it
// is its chooser.
type hierarchy struct {
	chooser
	hosts          *placement
	local, leaders *group // see [placement.split]
}

// newHierarchy takes all of a team's ranks. Hosts is nil unless their calls are to go
// through one rank on each host.
func newHierarchy(g *group, hosts *placement, tuning *Tuning) hierarchy {
	c := hierarchy{chooser: chooser{Tuning: tuning}, hosts: hosts}
	if hosts != nil {
		local, leaders := hosts.split(*g)
		c.local, c.leaders = &local, &leaders
	}
	return c
}

// Beyond these a block crosses the network once whoever sends it, and a leader
// would only add copies and memory.
const (
	relayedGather   = 64 << 10
	relayedAlltoall = 2 << 10
)

// flatReduction reports whether there are no hosts, or grouping by them would
// put operands out of order.
func (c *hierarchy) flatReduction() bool { return c.hosts == nil || !c.commutative && !c.hosts.inOrder }

func (c *hierarchy) barrier(g *group) {
	if c.hosts == nil {
		c.chooser.barrier(g)
		return
	}
	local, leaders := c.local, c.leaders
	if c.chooser.barrier(local); local.me == 0 {
		c.chooser.barrier(leaders)
	}
	c.chooser.bcast(local, nil, 0)
}

func (c *hierarchy) bcast(g *group, data []byte, root int) {
	if c.hosts == nil {
		c.chooser.bcast(g, data, root)
		return
	}
	local, leaders := c.local, c.leaders
	source, localRoot := c.hosts.hostOf[root], 0
	if leaders.me == source {
		localRoot = c.hosts.localRank(root)
	}
	if localRoot != 0 {
		c.chooser.bcast(local, data, localRoot)
	}
	if local.me == 0 {
		c.chooser.bcast(leaders, data, source)
	}
	if localRoot == 0 {
		c.chooser.bcast(local, data, 0)
	}
}

func (c *hierarchy) reduce(g *group, send, recv []byte, root int) {
	if c.flatReduction() {
		c.chooser.reduce(g, send, recv, root)
		return
	}
	local, leaders := c.local, c.leaders
	sum, target := recv, c.hosts.hostOf[root]
	if local.me == 0 && g.me != root {
		sum = g.scratch(len(send))
	}
	if c.chooser.reduce(local, send, sum, 0); local.me == 0 {
		c.chooser.reduce(leaders, sum, sum, target)
	}
	forward(g, sum, c.hosts.ranksOn(target)[0], recv, root)
}

func (c *hierarchy) allreduce(g *group, send, recv []byte) {
	if c.flatReduction() {
		c.chooser.allreduce(g, send, recv)
		return
	}
	local, leaders := c.local, c.leaders
	if c.chooser.reduce(local, send, recv, 0); local.me == 0 {
		c.chooser.allreduce(leaders, recv, recv)
	}
	c.chooser.bcast(local, recv, 0)
}

// byHost returns room for a block of each member, host by host.
func (c *hierarchy) byHost(g *group, block int) parts {
	starts := g.integers(len(c.hosts.starts))
	for host, start := range c.hosts.starts {
		starts[host] = start * block
	}
	return parts{data: g.scratch(g.size() * block), n: len(starts) - 1, starts: starts}
}

func (c *hierarchy) gather(g *group, mine, all []byte, root int) {
	block := len(mine)
	if c.hosts == nil || block > relayedGather {
		c.chooser.gather(g, mine, all, root)
		return
	}
	local, leaders := c.local, c.leaders
	var ours []byte
	var lined parts
	if g.me == root {
		lined = c.byHost(g, block)
		ours = lined.at(leaders.me)
	} else if local.me == 0 {
		ours = g.scratch(local.size() * block)
	}
	c.chooser.gather(local, mine, ours, 0)
	if g.me != root {
		if local.me == 0 {
			g.send(g.at(root), ours)
		}
		return
	}
	for host, leader := range leaders.ranks {
		if leader != g.at(root) {
			g.startReceive(leader, lined.at(host))
		}
	}
	g.finish()
	for i, rank := range c.hosts.line {
		g.copy(all[rank*block:][:block], lined.data[i*block:])
	}
}

func (c *hierarchy) scatter(g *group, all, mine []byte, root int) {
	block := len(mine)
	if c.hosts == nil || block > relayedGather {
		c.chooser.scatter(g, all, mine, root)
		return
	}
	local, leaders := c.local, c.leaders
	var ours []byte
	if g.me == root {
		lined := c.byHost(g, block)
		for i, rank := range c.hosts.line {
			g.copy(lined.data[i*block:][:block], all[rank*block:])
		}
		for host, leader := range leaders.ranks {
			if leader != g.at(root) {
				g.startSend(leader, lined.at(host))
			}
		}
		g.finish()
		ours = lined.at(leaders.me)
	} else if local.me == 0 {
		ours = g.scratch(local.size() * block)
		g.receive(g.at(root), ours)
	}
	c.chooser.scatter(local, ours, mine, 0)
}

func (c *hierarchy) allgather(g *group, mine []byte, p parts) {
	if c.hosts == nil {
		c.chooser.allgather(g, mine, p)
		return
	}
	local, leaders := c.local, c.leaders
	lengths, hostStarts := g.integers(p.n), g.integers(len(c.hosts.starts))
	for i, rank := range c.hosts.line {
		lengths[i] = len(p.at(rank))
	}
	lined := parts{data: p.data, n: p.n, starts: g.runningTotals(lengths, 1)}
	if !c.hosts.inOrder {
		lined.data = g.scratch(len(p.data))
	}
	for host, start := range c.hosts.starts {
		hostStarts[host] = lined.starts[start]
	}
	first := c.hosts.starts[leaders.me]
	gatherLinear(local, mine, &blocks{Blocks{lined.data, lengths[first:], lined.starts[first:]}, 1}, 0)
	if local.me == 0 {
		hosts := parts{data: lined.data, n: leaders.size(), starts: hostStarts}
		c.chooser.allgather(leaders, hosts.at(leaders.me), hosts)
	}
	c.chooser.bcast(local, lined.data, 0)
	for i, rank := range c.hosts.line {
		g.copy(p.at(rank), lined.at(i))
	}
}

func (c *hierarchy) alltoall(g *group, send, recv *blocks) {
	block := send.unit
	if c.hosts == nil || block > relayedAlltoall {
		c.chooser.alltoall(g, send, recv)
		return
	}
	local, leaders := c.local, c.leaders
	var rows []byte // one for each rank here, of a block for each member
	if local.me == 0 {
		rows = g.scratch(local.size() * len(send.Data))
	}
	if c.chooser.gather(local, send.Data, rows, 0); local.me == 0 {
		c.tradeRows(leaders, blocks{Blocks{Data: rows}, block}, local.size())
	}
	c.chooser.scatter(local, rows, recv.Data, 0)
}

// tradeRows replaces the blocks that this host's ranks send with those that they
// receive. Between two hosts they travel ordered by sender, then by receiver.
func (c *hierarchy) tradeRows(leaders *group, rows blocks, here int) {
	counts := leaders.integers(leaders.size())
	for host := range counts {
		counts[host] = len(c.hosts.ranksOn(host))
	}
	out, in, unit := leaders.scratch(len(rows.Data)), leaders.scratch(len(rows.Data)), here*rows.unit
	leaders.reorder(stepPackRows, out, rows.Data, rows.unit)
	alltoallPairwise(leaders, &blocks{Blocks{out, counts, c.hosts.starts}, unit}, &blocks{Blocks{in, counts, c.hosts.starts}, unit}, alltoallWide)
	leaders.reorder(stepUnpackRows, rows.Data, in, rows.unit)
}

// packRows and unpackRows are a step each, since a step for each block would take more
// memory than the blocks.

func (p *placement) packRows(out, rows []byte, block int) {
	for host := range p.leaders {
		for row := range slices.Chunk(rows, len(p.line)*block) {
			for _, receiver := range p.ranksOn(host) {
				out = out[copy(out, row[receiver*block:][:block]):]
			}
		}
	}
}

func (p *placement) unpackRows(rows, in []byte, block int) {
	for _, sender := range p.line {
		for row := range slices.Chunk(rows, len(p.line)*block) {
			in = in[copy(row[sender*block:][:block], in):]
		}
	}
}
