package coll

// An intercommunicator is one Comm, whose members are the ranks of both groups: first one group's,
// and then the other's. So it breaks, is revoked and agrees as any other does. Only the plans of its
// collectives differ: what one group gives goes to the other.

// Divide makes c an intercommunicator whose second group starts at the rank boundary. It must come
// before any call on c.
func (c *Comm) Divide(boundary int) { c.boundary = boundary }

// Rank returns the caller's rank, which in an intercommunicator counts the ranks of both groups.
func (c *Comm) Rank() int { return c.rank }

// RemoteStart returns the rank at which an intercommunicator's remote group starts.
func (c *Comm) RemoteStart() int {
	if c.rank < c.boundary {
		return c.boundary
	}
	return 0
}

// sides are the two groups of an intercommunicator, as one rank sees them. A group's leader is its
// member 0. Neither group uses a shared area, which belongs to the whole communicator.
type sides struct{ local, remote group }

func newSides(all *group, boundary int) *sides {
	first := group{schedule: all.schedule, ranks: all.ranks[:boundary], me: all.me}
	second := group{schedule: all.schedule, ranks: all.ranks[boundary:], me: all.me - boundary}
	if all.me < boundary {
		return &sides{first, second}
	}
	return &sides{second, first}
}

// planBetweenGroups is hierarchy.plan for an intercommunicator. The blocks of the call's buffers are
// those of the remote group's ranks, except in a ReduceScatter.
func (c *chooser) planBetweenGroups(all *group, s *sides, call *Call) {
	c.elementSize = call.Type.Size
	c.commutative = call.Op.Commutative
	local, remote := &s.local, &s.remote
	send, recv := all.divide(call.Send, remote.size(), c.elementSize), all.divide(call.Recv, remote.size(), c.elementSize)
	switch kind := call.Kind; {
	case kind.Rooted() && call.Root == NoRoot:
	case kind.Rooted() && call.Root == all.me:
		planRootOfRemoteGroup(remote, kind, &send, &recv)
	case kind.Rooted():
		c.planGroupWithRemoteRoot(local, all.peer(call.Root), kind, send.Data, recv.Data)
	case kind == Allreduce:
		c.swapReductions(s, send.Data, recv.Data)
		c.bcast(local, recv.Data, 0)
	case kind == ReduceScatter || kind == ReduceScatterv:
		result := local.divide(call.Send, local.size(), c.elementSize)
		if local.me == 0 {
			result.Data = local.scratch(len(send.Data))
		}
		c.swapReductions(s, send.Data, result.Data)
		scatterLinear(local, &result, recv.Data, 0)
	case kind == Allgather || kind == Allgatherv || kind == Allgatherw:
		c.allgatherBetweenGroups(s, send.Data, &recv, call.Recv.Displs != nil)
	default: // an Alltoall of some form
		startReceives(remote, &recv)
		for i := range remote.size() { // each rank starts at another peer, to spread the load
			to := (local.me + i) % remote.size()
			local.startSend(remote.peer(to), send.block(to))
		}
		local.waitAll()
	}
}

// startReceives starts to receive each member's block.
func startReceives(from *group, blocks *blockLayout) {
	for i := range from.size() {
		from.startReceive(from.peer(i), blocks.block(i))
	}
}

// planRootOfRemoteGroup plans the root's part in a rooted call.
func planRootOfRemoteGroup(remote *group, kind Kind, send, recv *blockLayout) {
	switch kind {
	case Bcast:
		remote.send(remote.peer(0), recv.Data)
	case Reduce:
		remote.receive(remote.peer(0), recv.Data)
	case Gather, Gatherv, Gatherw:
		startReceives(remote, recv)
		remote.waitAll()
	default: // a Scatter of some form
		for i := range remote.size() {
			remote.startSend(remote.peer(i), send.block(i))
		}
		remote.waitAll()
	}
}

// planGroupWithRemoteRoot plans a rooted call for a member of the group that the root is not in.
func (c *chooser) planGroupWithRemoteRoot(local *group, root int32, kind Kind, send, recv []byte) {
	switch kind {
	case Bcast:
		if local.me == 0 {
			local.receive(root, recv)
		}
		c.bcast(local, recv, 0)
	case Reduce:
		if result := c.reduceToLeader(local, send); local.me == 0 {
			local.send(root, result)
		}
	case Gather, Gatherv, Gatherw:
		local.send(root, send)
	default: // a Scatter of some form
		local.receive(root, recv)
	}
}

// reduceToLeader plans a reduction of the members' send buffers, and returns the scratch memory in
// which the leader will have the result.
func (c *chooser) reduceToLeader(local *group, send []byte) (result []byte) {
	if local.me == 0 {
		result = local.scratch(len(send))
	}
	c.reduce(local, send, result, 0)
	return result
}

// swapReductions leaves the reduction of the remote group's send buffers in the leader's recv.
func (c *chooser) swapReductions(s *sides, send, recv []byte) {
	if ours := c.reduceToLeader(&s.local, send); s.local.me == 0 {
		s.local.exchange(s.remote.peer(0), ours, s.remote.peer(0), recv)
	}
}

// allgatherBetweenGroups has each leader collect the remote group's blocks, and broadcast them to its
// own. If displaced is set, the blocks are not packed in recv, and so travel through scratch memory.
func (c *chooser) allgatherBetweenGroups(s *sides, mine []byte, recv *blockLayout, displaced bool) {
	local, remote := &s.local, &s.remote
	packed := *recv
	if displaced {
		packed.Displs = local.prefixSums(recv.Counts, 1)
		packed.Data = local.scratch(packed.Displs[remote.size()] * c.elementSize)
	}
	if local.me == 0 {
		startReceives(remote, &packed)
	}
	local.startSend(remote.peer(0), mine)
	local.waitAll()
	c.bcast(local, packed.Data, 0)
	for i := range remote.size() {
		local.copy(recv.block(i), packed.block(i))
	}
}
