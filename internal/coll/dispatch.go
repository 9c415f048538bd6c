package coll

// dispatch appends this rank's steps for a call to the executor's schedule.
func (x *executor) dispatch(call *Call) {
	switch {
	case call.Kind == SparseExchange:
		x.planSparse(call.Sparse)
	case x.sides != nil && !call.Kind.traits().undivided:
		x.hierarchy.planBetweenGroups(&x.all, x.sides, call)
	default:
		x.hierarchy.plan(&x.all, call)
	}
}

// plan appends this rank's steps for a call to g's schedule. The group is all the ranks of the
// communicator.
func (h *hierarchy) plan(g *group, call *Call) {
	h.elementSize = call.Type.Size
	h.commutative = call.Op.Commutative
	send, recv := call.Send.Data, call.Recv.Data
	switch call.Kind {
	case Barrier:
		h.barrier(g)
	case rejected:
		barrierDissemination(g)
	case Bcast:
		h.bcast(g, recv, call.Root)
	case Gather:
		h.gather(g, send, recv, call.Root)
	case Scatter:
		h.scatter(g, send, recv, call.Root)
	case Allgather, Split, Merge:
		h.allgather(g, send, equalPieces(recv, g.size()))
	case Alltoall:
		h.alltoall(g, &blockLayout{call.Send, call.Bytes}, &blockLayout{call.Recv, call.Bytes})
	case Reduce:
		h.reduce(g, send, recv, call.Root)
	case Allreduce, Dup:
		h.allreduce(g, send, recv)
	case ReduceScatter:
		h.reduceScatter(g, equalPieces(send, g.size()), recv)
	case Scan, Exscan:
		scanRecursiveDoubling(g, send, recv, call.Kind == Exscan)
	case NeighborAllgather, NeighborAllgatherv, NeighborAlltoall, NeighborAlltoallv, NeighborAlltoallw:
		exchangeWithNeighbors(g, call)
	default:
		h.planVForm(g, call)
	}
}

// planVForm plans the calls that have a count for each rank.
//
// In Gatherv, Scatterv and Alltoallv only a block's sender and receiver know its length. So each
// block goes straight from one to the other, even if empty, and the two cannot disagree unnoticed.
func (h *hierarchy) planVForm(g *group, call *Call) {
	send, recv := g.divide(call.Send, g.size(), h.elementSize), g.divide(call.Recv, g.size(), h.elementSize)
	switch call.Kind {
	case Gatherv, Gatherw:
		gatherLinear(g, send.Data, &recv, call.Root)
	case Scatterv, Scatterw:
		scatterLinear(g, &send, recv.Data, call.Root)
	case Alltoallv, Alltoallw:
		alltoallPairwise(g, copyIfInPlace(g, &send, &recv), &recv, linearAlltoallWidth)
	case ReduceScatterv:
		pieces := partition{data: send.Data, n: g.size(), starts: g.prefixSums(send.Counts, h.elementSize)}
		h.reduceScatter(g, pieces, recv.Data)
	default: // Allgatherv or Allgatherw, whose algorithms need the blocks packed in rank order
		packed := partition{n: g.size(), starts: g.prefixSums(recv.Counts, h.elementSize)}
		if call.Recv.Displs == nil {
			packed.data = recv.Data[:call.Bytes]
			h.allgather(g, send.Data, packed)
			return
		}
		packed.data = g.scratch(call.Bytes)
		h.allgather(g, send.Data, packed)
		for i := range g.size() {
			g.copy(recv.block(i), packed.piece(i))
		}
	}
}
