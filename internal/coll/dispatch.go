package coll

// plan appends this member's steps in a call on g, which is all of a team's ranks.
func (c *hierarchy) plan(g *group, call *Call) {
	c.unit, c.commutative = call.Type.Size, call.Op.Commutative
	send, recv := call.Send.Data, call.Recv.Data
	switch call.Kind {
	case Barrier:
		c.barrier(g)
	case rejected:
		disseminate(g)
	case Bcast:
		c.bcast(g, recv, call.Root)
	case Gather:
		c.gather(g, send, recv, call.Root)
	case Scatter:
		c.scatter(g, send, recv, call.Root)
	case Allgather, Split:
		c.allgather(g, send, equalParts(recv, g.size()))
	case Alltoall:
		c.alltoall(g, &blocks{call.Send, call.Bytes}, &blocks{call.Recv, call.Bytes})
	case Reduce:
		c.reduce(g, send, recv, call.Root)
	case Allreduce, Dup:
		c.allreduce(g, send, recv)
	case ReduceScatter:
		c.reduceScatter(g, equalParts(send, g.size()), recv)
	case Scan, Exscan:
		scan(g, send, recv, call.Kind == Exscan)
	case NeighborAllgather:
		exchangeWithNeighbors(g, call.Neighbors, send, 0, &blocks{call.Recv, call.Bytes})
	case NeighborAlltoall:
		exchangeWithNeighbors(g, call.Neighbors, send, call.Bytes, &blocks{call.Recv, call.Bytes})
	default:
		c.planVarying(g, call)
	}
}

// planVarying plans the v-forms. Where only the two ends know a block's
// length it goes straight from one to the other, even if empty, so that they
// cannot disagree unnoticed.
func (c *hierarchy) planVarying(g *group, call *Call) {
	send, recv := blocks{call.Send, c.unit}, blocks{call.Recv, c.unit}
	for _, b := range [...]*blocks{&send, &recv} {
		if b.Counts != nil && b.Displs == nil {
			b.Displs = g.runningTotals(b.Counts, 1)
		}
	}
	switch call.Kind {
	case Gatherv:
		gatherLinear(g, send.Data, &recv, call.Root)
	case Scatterv:
		scatterLinear(g, &send, recv.Data, call.Root)
	case Alltoallv:
		alltoallPairwise(g, apartFrom(g, &send, &recv), &recv, alltoallWide)
	case ReduceScatterv:
		c.reduceScatter(g, parts{data: send.Data, n: g.size(), starts: g.runningTotals(send.Counts, c.unit)}, recv.Data)
	default:
		packed := parts{n: g.size(), starts: g.runningTotals(recv.Counts, c.unit)}
		if call.Recv.Displs == nil {
			packed.data = recv.Data[:call.Bytes]
			c.allgather(g, send.Data, packed)
			return
		}
		packed.data = g.scratch(call.Bytes)
		c.allgather(g, send.Data, packed)
		for i := range g.size() {
			g.copy(recv.at(i), packed.at(i))
		}
	}
}

func (c *hierarchy) reduceScatter(g *group, p parts, mine []byte) {
	if !c.commutative || c.hosts != nil || g.size() == 1 || len(p.data) < longReduce {
		send := p.data
		p.data = g.scratch(len(send))
		c.allreduce(g, send, p.data)
		g.copy(mine, p.at(g.me))
		return
	}
	longest := 0
	for i := range p.n {
		longest = max(longest, len(p.at(i)))
	}
	reduceScatterRing(g, p, mine, [2][]byte{g.scratch(longest), g.scratch(longest)})
}
