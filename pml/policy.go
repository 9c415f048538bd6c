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

// graceRounds is how many polls, a few microseconds' worth, a busy sender gets to
// start waiting. It may only be starting its other sends and receives. One that
// has used them up gets no more until it has been seen waiting.
const graceRounds = 64

// planAhead is the whole policy between ranks on one host. A sender that is
// computing can do nothing, so the receiver gets. One that is waiting does half of
// the work: it sends, or where one copy is faster than two, puts half.
func (p *PML) planAhead(from *peer) (events int) {
	for ; !from.unplanned.Empty(); events++ {
		if !from.presence.PeerWaiting() {
			if from.busyPolls++; from.busyPolls >= graceRounds {
				p.startOn(from, Get, from.unplanned.Pop())
			}
			return events + 1
		}
		from.busyPolls = 0
		s := from.unplanned.Pop()
		switch {
		case from.worthSplitting(s):
			p.split(from, s)
		case s.request.offer.flags&flagShared != 0:
			p.startOn(from, Get, s)
		default:
			p.startOn(from, Send, s)
		}
	}
	return events
}

// worthSplitting reports whether both sides can make plain copies, or the receiver
// cannot and the span is long enough for the transport's own.
func (with *peer) worthSplitting(s span) bool {
	offered, least := s.request.offer.flags, with.limits.SplitMin
	if offered&flagShared != 0 {
		return with.shares(s.bytes())
	}
	return offered&flagKeyed != 0 && least > 0 && s.offset+s.length >= least
}

// split gets the first half of a span, and has the sender put the second.
func (p *PML) split(from *peer, s span) {
	if half := s.length / 2 &^ (page - 1); half > 0 {
		p.startOn(from, Put, span{request: s.request, offset: s.offset + half, length: s.length - half})
		s.length = half
	}
	p.startOn(from, Get, s)
}

// shares reports whether the peer can reach a buffer with plain loads and stores.
func (with *peer) shares(buffer []byte) bool {
	if with.rdma == nil {
		return false
	}
	region, err := with.rdma.Register(buffer, btl.LocalRead)
	if err == nil {
		with.rdma.Deregister(region)
	}
	return region.Shared
}

// singleCopyMin is the length from which one plain copy is worth a rendezvous.
const singleCopyMin = 128 << 10

// goesEagerly reports whether a message's payload should leave without waiting
// for its receive. A long one must leave most of its account's credit to others.
func (p *PML) goesEagerly(to *peer, r *request) bool {
	b := &r.buffer
	switch length := len(b.Bytes); {
	case length <= to.limits.Eager:
		return true
	case to.packer == nil || length > to.limits.Pipelined || holdingCost(length) > p.budgets[payloadAccount(r.envelope.Context)].total/8:
		return false
	default:
		return length < singleCopyMin || b.Type.Layout != nil || !to.shares(b.Bytes)
	}
}
