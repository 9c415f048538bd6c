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
	case from.presence == nil || !from.presence.PeerWaiting():
		p.startOn(from, Get, s) // the one rung that needs nothing of the sender
	case s.request.offer.flags&flagShared == 0:
		// Two plain copies that overlap, one on each core, beat one by the kernel.
		p.startOn(from, Send, s)
	default:
		p.startOn(from, Get, p.shareWork(from, s))
	}
}

// shareWork has the sender put the second half of a span, if that is a plain copy
// for it, and returns the rest.
func (p *PML) shareWork(from *peer, s span) span {
	half := s.length / 2 &^ (page - 1)
	if half == 0 || from.rdma == nil {
		return s
	}
	theirs := span{request: s.request, offset: s.offset + half, length: s.length - half}
	region, err := from.rdma.Register(theirs.bytes(), btl.RemoteWrite)
	if err != nil {
		return s
	}
	from.rdma.Deregister(region)
	if region.Shared {
		p.startOn(from, Put, theirs)
		s.length = half
	}
	return s
}
