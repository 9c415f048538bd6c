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

const pageSize = 4096

// worthRegistering reports whether a sender should register a rendezvous payload, so that its
// announcement can carry a key for a get.
func (p *PML) worthRegistering(to *peer, bytes int) bool {
	if to.rdma == nil || bytes <= PreviewBytes || p.config.Protocol == Send {
		return false
	}
	return p.config.Protocol != Auto || bytes >= to.limits.RDMAMin
}

// chooseRung starts the transfer of a matched rendezvous, whose whole payload is s. If the
// transport can tell what the sender is doing, the choice is left to chooseSameHostRungs.
func (p *PML) chooseRung(from *peer, s span) {
	switch {
	case p.config.Protocol != Auto:
		p.startOnRung(from, p.config.Protocol, s)
	case s.length < from.limits.RDMAMin || s.request.noncontiguous():
		p.startOnRung(from, Send, s)
	case from.presence == nil:
		p.startOnRung(from, Get, s)
	default:
		from.awaitingRung.Push(s)
		p.activate(from)
	}
}

// busyPollLimit is how many polls, a few microseconds' worth, a receiver gives a busy sender to
// start waiting, since the sender may only be starting its other sends and receives. A sender that
// has used up the polls gets no more until it has been seen waiting.
const busyPollLimit = 64

// chooseSameHostRungs starts the transfers that chooseRung deferred, and is the whole policy
// between ranks on one host. A sender that is computing cannot help, so the receiver gets. A sender
// that is waiting shares the work: it sends, or, where one copy is faster than two, puts half. But
// if only the sender's buffer is in shared memory, the receiver gets it with a plain copy.
func (p *PML) chooseSameHostRungs(from *peer) (events int) {
	for ; !from.awaitingRung.Empty(); events++ {
		if !from.presence.PeerWaiting() {
			from.busyPolls++
			if from.busyPolls >= busyPollLimit {
				p.startOnRung(from, Get, from.awaitingRung.Pop())
			}
			return events + 1
		}
		from.busyPolls = 0
		s := from.awaitingRung.Pop()
		switch {
		case from.worthSplitting(s):
			p.split(from, s)
		case s.request.offer.flags&flagShared != 0:
			p.startOnRung(from, Get, s)
		default:
			p.startOnRung(from, Send, s)
		}
	}
	return events
}

// worthSplitting reports whether each side should copy half of a span. If the sender's buffer is in
// shared memory, that pays when the receiver's is too, so that both make plain copies. Otherwise it
// pays when the message is long enough for the transport's own get and put.
func (peer *peer) worthSplitting(s span) bool {
	offered, least := s.request.offer.flags, peer.limits.SplitMin
	if offered&flagShared != 0 {
		return peer.isSharedMemory(s.bytes())
	}
	return offered&flagHasKey != 0 && least > 0 && s.offset+s.length >= least
}

// split gets the first half of a span, and has the sender put the second.
func (p *PML) split(from *peer, s span) {
	if half := s.length / 2 &^ (pageSize - 1); half > 0 {
		p.startOnRung(from, Put, span{request: s.request, offset: s.offset + half, length: s.length - half})
		s.length = half
	}
	p.startOnRung(from, Get, s)
}

// isSharedMemory reports whether the peer can reach a buffer with plain loads and stores. It finds
// out with a registration, which it undoes at once.
func (peer *peer) isSharedMemory(buffer []byte) bool {
	if peer.rdma == nil {
		return false
	}
	region, err := peer.rdma.Register(buffer, btl.LocalRead)
	if err == nil {
		peer.rdma.Deregister(region)
	}
	return region.Shared
}

// singleCopyMin is the length from which a buffer in shared memory goes by rendezvous, because one
// plain copy in place of two makes up for the round trip.
const singleCopyMin = 128 << 10

// goesEagerly reports whether a message's payload should leave without waiting for its receive,
// credit permitting. Above the transport's eager limit that takes several frames, which needs a
// btl.Packer, and the message may cost at most an eighth of its account's budget.
func (p *PML) goesEagerly(to *peer, r *request) bool {
	b := &r.buffer
	switch length := len(b.Bytes); {
	case length <= to.limits.Eager:
		return true
	case to.packer == nil || length > to.limits.Pipelined || holdingCost(length) > p.budgets[payloadAccount(r.envelope.Context)].total/8:
		return false
	default:
		return length < singleCopyMin || b.Type.Layout != nil || !to.isSharedMemory(b.Bytes)
	}
}
