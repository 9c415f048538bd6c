package pml

// A Protocol says on which rung of the ladder a rendezvous starts.
type Protocol uint8

// Get, Put and Send are the rungs, from the top.
const (
	Auto Protocol = iota // whatever suits the size, the transport and the sender
	Get                  // the receiver reads the sender's buffer
	Put                  // the sender writes the receiver's buffer
	Send                 // the sender streams fragments
)

const page = 4096

func (p *PML) worthRegistering(to *peer, bytes int) bool {
	if to.rdma == nil || bytes == 0 || p.config.Protocol == Send {
		return false
	}
	return p.config.Protocol != Auto || bytes >= to.limits.RDMAMin
}

// plan starts the transfer of all that a receive lacks.
func (p *PML) plan(from *peer, s span) {
	switch {
	case p.config.Protocol != Auto:
		p.startOn(from, p.config.Protocol, s)
	case s.length < from.limits.RDMAMin:
		p.startOn(from, Send, s)
	case from.presence == nil || !from.presence.PeerWaiting():
		p.startOn(from, Get, s) // the one rung that needs nothing of the sender
	default:
		p.follow(from, p.choose(from, s.request), s)
	}
}

// A strategy is a way to move a message whose sender is free to help.
type strategy uint8

const (
	pipelined strategy = iota // two copies, one on each core
	halved                    // one copy, half of it on each core

	strategies
)

func (p *PML) follow(from *peer, how strategy, s span) {
	if how == pipelined {
		p.startOn(from, Send, s)
		return
	}
	half := (s.length/2 + page/2) &^ (page - 1)
	if half > 0 && half < s.length {
		p.startOn(from, Put, span{request: s.request, offset: s.offset + half, length: s.length - half})
		s.length = half
	}
	p.startOn(from, Get, s)
}
