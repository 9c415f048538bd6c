package coll

// exchangeWithNeighbors plans a neighborhood collective, in one round. Neighbors is as in [Call].
// Neighbor i is sent the block at offset i*stride of send, so with a stride of zero all are sent the
// same block. Its own block arrives in block i of recv.
//
// In each dimension a member receives from the lower neighbor first, but sends to the upper one
// first (i^1). Messages match in order, so the blocks land in the right places even when both
// neighbors are the same rank.
func exchangeWithNeighbors(g *group, neighbors []int, send []byte, stride int, recv *blockLayout) {
	for i, neighbor := range neighbors {
		if neighbor >= 0 {
			g.startReceive(g.peer(neighbor), recv.block(i))
		}
	}
	for i := range neighbors {
		if neighbor := neighbors[i^1]; neighbor >= 0 {
			g.startSend(g.peer(neighbor), send[(i^1)*stride:][:recv.unit])
		}
	}
	g.waitAll()
}
