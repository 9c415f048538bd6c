package pml

import (
	"slices"

	"github.com/gorun-mpi/mpi/btl"
)

// Send starts a send. A synchronous one completes only after a receive has
// matched it; any other, as soon as the buffer is free.
func (p *PML) Send(to Envelope, b Buffer, synchronous bool) ID {
	if !synchronous && p.TrySend(to, b) {
		return p.newReceipt(receipt{to.Peer, to.Tag})
	}
	r := p.newRequest(to, b).withTransfer()
	r.tracked = false
	p.queueSend(r, synchronous || p.config.Synchronous && lane(to.Context) == programLane)
	return r.id
}

func (p *PML) queueSend(r *request, synchronous bool) {
	r.stage, r.place.item, r.place.envelope = queued, r, r.envelope
	err := p.contextError(r.envelope)
	if err == nil {
		err = p.peer(r.envelope.Peer).failed
	}
	peer := p.peers[r.envelope.Peer] // nil if it was refused before they met
	if err != nil {
		p.endSend(peer, r, err)
		return
	}
	r.synchronous, r.missing = synchronous, len(r.buffer.Bytes)
	sends := &peer.sends[lane(r.envelope.Context)]
	sends.push(&r.place, exact)
	if b := peer.backlogs[lane(r.envelope.Context)]; b.isOpen() {
		b.add(r)
	}
	if sends.first != &r.place || peer.dropCause != nil || p.transmit(peer, r) != transmitted {
		p.activate(peer)
	}
	p.Flush()
}

// dequeue takes a send off its lane.
func (p *PML) dequeueSend(to *peer, r *request) {
	to.sends[lane(r.envelope.Context)].remove(&r.place, exact)
	if r.linked(tagLink) {
		p.leaveBacklog(to, r)
	}
}

// A departure is how an attempt to send ended.
type sendOutcome uint8

const (
	transmitted sendOutcome = iota
	noRoom
	noCredit
	awaitingReply
)

func (p *PML) flushSends(to *peer) (sent int, refused bool) {
	for lane := range lanes {
		n, outcome := p.flushLane(to, lane)
		sent += n
		refused = refused || outcome == noRoom
		if outcome == transmitted || outcome == noCredit {
			p.returnRecalled(to, lane)
		}
	}
	return sent, refused
}

// flushLane sends what it can of a lane's queue, and says why that was not all.
func (p *PML) flushLane(to *peer, lane int) (sent int, outcome sendOutcome) {
	if b := to.backlogs[lane]; b != nil && b.proposed != nil {
		return 0, awaitingReply
	}
	sends := &to.sends[lane]
	for outcome == transmitted && sends.first != nil {
		if outcome = p.transmit(to, sends.first.item); outcome == transmitted {
			sent++
		}
	}
	if outcome != noCredit {
		return sent, outcome
	}
	if !to.backlogs[lane].isOpen() {
		if !to.credits[announcementAccount(sends.first.envelope.Context)].refused {
			return sent, noCredit // the receiver has yet to answer
		}
		p.openBacklog(to, lane)
	}
	if outcome = p.propose(to, lane); outcome == awaitingReply {
		sent++
	}
	return sent, outcome
}

// depart tries to send the first request in a lane. The payload travels with
// the envelope if it is short and the receiver has not reached its bound.
func (p *PML) transmit(to *peer, r *request) sendOutcome {
	if r.stage == sendingEager {
		return p.transmitRest(to, r)
	}
	length, account := len(r.buffer.Bytes), payloadAccount(r.envelope.Context)
	rendezvous := !p.goesEagerly(to, r)
	if !rendezvous && !p.ensureCredit(to, account, holdingCost(length)) {
		if !to.credits[account].unobtainable(holdingCost(length)) {
			return noCredit
		}
		rendezvous = true
	}
	carried, unpaid := length, false
	if rendezvous {
		carried, account = min(length, PreviewBytes), announcementAccount(r.envelope.Context)
		if unpaid = !p.ensureCredit(to, account, holdingCost(carried)); unpaid && !to.maySendUnpaid(r) {
			return noCredit
		}
	}

	h := r.matchingHeader()
	packs := to.packer != nil && carried > PreviewBytes
	if rendezvous || r.synchronous || packs {
		p.makeAnnouncement(to, r, &h, rendezvous)
	}
	if unpaid {
		h.flags |= flagUnpaid
	}
	if p.config.Trace != nil {
		p.config.Trace(Event{Step: Offered})
	}
	raw, left := h.encode(&p.scratch), carried
	if packs {
		if left = p.pack(to, raw, r.buffer, 0, PreviewBytes, p.frameLength(to, r.buffer)); left == 0 {
			return noRoom
		}
	} else if !to.endpoint.Send(raw, p.payloadPrefix(&r.buffer, carried)) {
		return noRoom
	}
	if cost := holdingCost(carried); !unpaid && to.credits[account].spend(cost) {
		p.askForCredit(to, account, cost)
	}
	to.traffic.Sent.Add(Tally{1, uint64(length)})
	if p.traceLeft(to, r); rendezvous {
		p.announcementSent(to, r)
		return transmitted
	}
	if r.linked(tagLink) { // it must not be proposed while the rest of it leaves
		p.leaveBacklog(to, r)
	}
	r.stage, r.missing = sendingEager, length-left
	return p.transmitRest(to, r)
}

// matchingHeader returns the header with which a send would leave eagerly.
func (r *request) matchingHeader() header {
	return header{kind: frameEager, tag: r.envelope.Tag, context: r.envelope.Context, signature: r.buffer.Type.Signature, label: r.buffer.Type.Label}
}

func (p *PML) traceLeft(to *peer, r *request) {
	if p.config.Trace != nil {
		p.config.Trace(Event{Envelope: r.envelope, Step: Left, Bytes: len(r.buffer.Bytes), Ordinal: to.traffic.Sent.Messages + to.proposals})
	}
}

// announcementSent takes a send off its lane, now that its receiver has a bare announcement.
func (p *PML) announcementSent(to *peer, r *request) {
	p.dequeueSend(to, r)
	if r.stage = announced; len(r.buffer.Bytes) <= PreviewBytes {
		p.markBufferFree(r, nil)
	}
}

// transmitRest sends what remains of an eager message, and once that has left, takes
// it off its lane. Until then no other message in the lane can start.
func (p *PML) transmitRest(to *peer, r *request) sendOutcome {
	for r.missing > 0 {
		if p.packData(to, r, 0, len(r.buffer.Bytes)-r.missing, r.missing) == 0 {
			return noRoom
		}
	}
	p.dequeueSend(to, r)
	to.longSendUnanswered = len(r.buffer.Bytes) >= shortestFrame
	p.markBufferFree(r, nil)
	if r.stage = announced; !r.synchronous {
		p.endSend(to, r, r.err) // an earlier try, without credit, may have registered it
	} else if err := r.err; err != nil { // it was withdrawn meanwhile
		p.withdraw(r, err)
	}
	return transmitted
}

// head returns the first n bytes of a message, valid until the next call.
func (p *PML) payloadPrefix(b *Buffer, n int) []byte {
	if b.Type.Layout == nil {
		return b.Bytes[:n]
	}
	p.packBuffer = slices.Grow(p.packBuffer[:0], n)[:n]
	b.Type.Layout.Pack(p.packBuffer, b.Bytes, 0)
	return p.packBuffer
}

// announce turns the header of an eager message into an announcement.
func (p *PML) makeAnnouncement(to *peer, r *request, h *header, rendezvous bool) {
	h.kind, h.length = frameAnnounce, len(r.buffer.Bytes)
	if rendezvous || r.synchronous {
		h.sender = r.id // which asks for an answer
	}
	if !rendezvous {
		return
	}
	if h.flags = flagRendezvous; r.buffer.Type.Layout != nil {
		h.flags |= flagNoncontiguous
	} else if !r.registered && p.worthRegistering(to, h.length) {
		// Without a key the receiver starts a rung lower, where retries are made.
		region, err := to.rdma.Register(r.buffer.Bytes, btl.RemoteRead)
		r.region, r.registered = region, err == nil
	}
	if r.registered {
		h.flags, h.key = h.flags|flagHasKey, r.region.Key
		if r.region.Shared {
			h.flags |= flagShared
		}
	}
}

// deregister ends the registration of a send's whole buffer, if it has one.
func (r *request) deregister(to *peer) {
	if r.registered {
		r.registered = false
		to.rdma.Deregister(r.region)
	}
}

// endSend completes a send that nothing is reading any more.
func (p *PML) endSend(to *peer, r *request, err error) {
	r.deregister(to)
	if r.err = err; r.stage == finishing {
		err = nil // the buffer is free, even if the receive failed
	}
	p.markBufferFree(r, err)
	p.complete(r)
}
