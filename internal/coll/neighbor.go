package coll

// A Neighborhood is the peers of a neighborhood collective, as ranks of the communicator. A
// negative rank stands for no peer, and its block is skipped. A peer may be listed several times,
// and its blocks then pair up in order.
type Neighborhood struct {
	Sources, Destinations []int

	// Grid means that both lists have the lower and then the upper neighbor in each dimension of a
	// grid. What goes to the upper neighbor is from that rank's lower, even if one rank is both.
	Grid bool
}

// exchangeWithNeighbors plans a neighborhood collective, in one round.
func exchangeWithNeighbors(g *group, call *Call) {
	n := call.Neighbors
	send, recv := g.divide(call.Send, len(n.Destinations), call.Type.Size), g.divide(call.Recv, len(n.Sources), call.Type.Size)
	for i, source := range n.Sources {
		if source >= 0 {
			g.startReceive(g.peer(source), recv.block(i))
		}
	}
	for i := range n.Destinations {
		if n.Grid { // messages match in order, so send to the upper neighbor first
			i ^= 1
		}
		switch destination := n.Destinations[i]; {
		case destination < 0:
		case call.Kind == NeighborAllgather || call.Kind == NeighborAllgatherv:
			g.startSend(g.peer(destination), send.Data)
		default:
			g.startSend(g.peer(destination), send.block(i))
		}
	}
	g.waitAll()
}
