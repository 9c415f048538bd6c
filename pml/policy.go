package pml

import "github.com/gorun-mpi/mpi/btl"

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
	if to.rdma == nil || bytes <= PreviewBytes || p.config.Protocol == Send {
		return false
	}
	return p.config.Protocol != Auto || bytes >= to.limits.RDMAMin
}

// plan starts the transfer of all that a receive lacks.
func (p *PML) plan(from *peer, s span) {
	switch {
	case p.config.Protocol != Auto:
		p.startOn(from, p.config.Protocol, s)
	case s.length < from.limits.RDMAMin || s.request.scattered():
		p.startOn(from, Send, s)
	case from.presence == nil:
		p.startOn(from, Get, s)
	default:
		from.unplanned.Push(s)
		p.activate(from)
	}
}

// planAhead chooses rungs no sooner than it must. A sender that is busy now may
// only be starting more sends, and be waiting by the time that one get is over.
func (p *PML) planAhead(from *peer) (planned int) {
	for ; !from.unplanned.Empty(); planned++ {
		if !from.presence.PeerWaiting() {
			p.startOn(from, Get, from.unplanned.Pop()) // the one rung that needs nothing of the sender
			return planned + 1
		}
		if from.burst.full() {
			break
		}
		p.planWithSender(from, from.unplanned.Pop())
	}
	return planned
}

// planWithSender gives a waiting sender its part in a transfer.
func (p *PML) planWithSender(from *peer, s span) {
	switch {
	case s.request.offer.flags&flagShared != 0:
		p.startOn(from, Get, p.shareWork(from, s, true))
	case s.request.offer.flags&flagKeyed == 0 || p.config.Clock == nil:
		p.startOn(from, Send, s)
	default:
		s.request.timed = true
		switch both := from.offers > 0; {
		case from.burst.join(s.length, both, p.config.Clock) == pipelined:
			p.startOn(from, Send, s)
		case both: // the peer has a message of ours to get meanwhile
			p.startOn(from, Get, s)
		default:
			p.startOn(from, Get, p.shareWork(from, s, false))
		}
	}
}

// shareWork has the sender put the second half of a span, and returns the rest.
// Where the receiver's copy is a plain one, the sender's must be too to keep up.
func (p *PML) shareWork(from *peer, s span, plain bool) span {
	half := s.length / 2 &^ (page - 1)
	if half == 0 || from.rdma == nil {
		return s
	}
	theirs := span{request: s.request, offset: s.offset + half, length: s.length - half}
	if !plain || isShared(from, theirs.bytes()) {
		p.startOn(from, Put, theirs)
		s.length = half
	}
	return s
}

func isShared(with *peer, buffer []byte) bool {
	region, err := with.rdma.Register(buffer, btl.RemoteWrite)
	if err == nil {
		with.rdma.Deregister(region)
	}
	return region.Shared
}
