package pml

import (
	"slices"

	"github.com/gorun-mpi/mpi/btl"
)

// Send starts a send. A synchronous send completes only after a receive has matched it. Any other
// completes as soon as the buffer may be reused.
func (p *PML) Send(to Envelope, b Buffer, synchronous bool) ID {
	if !synchronous && p.TrySend(to, b) {
		return p.newReceipt(receipt{to.Peer, to.Tag})
	}
	r := p.newRequest(to, b).withTransfer()
	r.tracked = false
	p.queueSend(r, synchronous || p.config.Synchronous && lane(to.Context) == programLane)
	return r.id
}

// queueSend adds a send to the back of its lane's queue, and transmits it at once if it is first.
// If its context has ended or its peer has failed, the send completes with that error.
func (p *PML) queueSend(r *request, synchronous bool) {
	r.stage = queued
	r.place.item, r.place.envelope = r, r.envelope
	err := p.contextError(r.envelope)
	if err == nil {
		err = p.peer(r.envelope.Peer).failed
	}
	peer := p.peers[r.envelope.Peer] // may be nil if err is the context's
	if err != nil {
		p.endSend(peer, r, err)
		return
	}
	r.synchronous = synchronous
	r.missing = len(r.buffer.Bytes)
	sends := &peer.sends[lane(r.envelope.Context)]
	sends.push(&r.place, exact)
	if b := peer.backlogs[lane(r.envelope.Context)]; b.isOpen() {
		b.add(r)
	}
	sent := false
	if sends.first == &r.place && peer.dropCause == nil {
		sent = p.transmit(peer, r) == transmitted
	}
	if !sent {
		p.activate(peer)
	}
	p.Flush()
}

// dequeueSend takes a send out of its lane's queue, and out of the backlog if it is there.
func (p *PML) dequeueSend(to *peer, r *request) {
	to.sends[lane(r.envelope.Context)].remove(&r.place, exact)
	if r.linked(tagLink) {
		p.leaveBacklog(to, r)
	}
}

// A sendOutcome is how an attempt to transmit a queued send ended.
type sendOutcome uint8

const (
	transmitted   sendOutcome = iota // the send has left its lane's queue
	noRoom                           // the transport refused a frame; try again after a poll
	noCredit                         // the send waits for a frame from the receiver
	awaitingReply                    // the lane waits for the reply to a proposal
)

// flushSends transmits what it can of a peer's queued sends, and then returns any credit that the
// peer has recalled. It reports whether the transport refused a frame.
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

// flushLane transmits a lane's queued sends in order, and returns how many left and why it stopped.
// If the receiver has refused credit even for announcements, flushLane opens a backlog and proposes
// from it.
func (p *PML) flushLane(to *peer, lane int) (sent int, outcome sendOutcome) {
	if b := to.backlogs[lane]; b != nil && b.proposed != nil {
		return 0, awaitingReply
	}
	sends := &to.sends[lane]
	for outcome == transmitted && sends.first != nil {
		outcome = p.transmit(to, sends.first.item)
		if outcome == transmitted {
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
	outcome = p.propose(to, lane)
	if outcome == awaitingReply {
		sent++
	}
	return sent, outcome
}

// transmit tries to send r, which is first in its lane's queue. The message goes eagerly if
// goesEagerly allows and there is credit for its payload. If it is too long, or that credit is not
// to be had, it is announced for a rendezvous. After noRoom or noCredit, r is still first in the
// queue.
func (p *PML) transmit(to *peer, r *request) sendOutcome {
	if r.stage == sendingEager {
		return p.transmitRest(to, r)
	}

	// Choose the protocol, and see that there is credit for the bytes that go unasked.
	length, account := len(r.buffer.Bytes), payloadAccount(r.envelope.Context)
	rendezvous := !p.goesEagerly(to, r)
	if !rendezvous {
		covered := p.ensureCredit(to, account, holdingCost(length))
		if !covered && !to.credits[account].unobtainable(holdingCost(length)) {
			return noCredit
		}
		rendezvous = !covered
	}
	carried, unpaid := length, false
	if rendezvous {
		carried, account = min(length, PreviewBytes), announcementAccount(r.envelope.Context)
		unpaid = !p.ensureCredit(to, account, holdingCost(carried))
		if unpaid && !to.maySendUnpaid(r) {
			return noCredit
		}
	}

	// Send the first frame.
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
	raw := h.encode(&p.scratch)
	inFirstFrame := carried
	var accepted bool
	if packs {
		inFirstFrame = p.pack(to, raw, r.buffer, 0, PreviewBytes, p.frameLength(to, r.buffer))
		accepted = inFirstFrame != 0
	} else {
		accepted = to.endpoint.Send(raw, p.payloadPrefix(&r.buffer, carried))
	}
	if !accepted {
		return noRoom
	}

	// The message has its place in the order of matching, so pay for it.
	if !unpaid {
		cost := holdingCost(carried)
		runningLow := to.credits[account].spend(cost)
		if runningLow {
			p.askForCredit(to, account, cost)
		}
	}
	to.traffic.Sent.Add(Tally{1, uint64(length)})
	p.traceLeft(to, r)
	if rendezvous {
		p.announcementSent(to, r)
		return transmitted
	}
	if r.linked(tagLink) { // it must not be proposed while the rest of it leaves
		p.leaveBacklog(to, r)
	}
	r.stage = sendingEager
	r.missing = length - inFirstFrame
	return p.transmitRest(to, r)
}

// matchingHeader returns the header with which a send would leave eagerly.
func (r *request) matchingHeader() header {
	return header{kind: frameEager, tag: r.envelope.Tag, context: r.envelope.Context, signature: r.buffer.Type.Signature, label: r.buffer.Type.Label}
}

// traceLeft reports to the trace that the transport has taken a message or a proposal.
func (p *PML) traceLeft(to *peer, r *request) {
	if p.config.Trace != nil {
		p.config.Trace(Event{Envelope: r.envelope, Step: Left, Bytes: len(r.buffer.Bytes), Ordinal: to.traffic.Sent.Messages + to.proposals})
	}
}

// announcementSent takes a rendezvous send out of its lane's queue, once its announcement has left
// or its proposal has matched. If the preview was the whole payload, the buffer is free.
func (p *PML) announcementSent(to *peer, r *request) {
	p.dequeueSend(to, r)
	r.stage = announced
	if len(r.buffer.Bytes) <= PreviewBytes {
		p.markBufferFree(r, nil)
	}
}

// transmitRest sends the remaining frames of an eager message, if any, and then takes the send out
// of its lane's queue. Until then no other message in the lane can start. The send completes,
// unless it is synchronous and so awaits frameFinished.
func (p *PML) transmitRest(to *peer, r *request) sendOutcome {
	for r.missing > 0 {
		n := p.packData(to, r, 0, len(r.buffer.Bytes)-r.missing, r.missing)
		if n == 0 {
			return noRoom
		}
	}
	p.dequeueSend(to, r)
	to.longSendUnanswered = len(r.buffer.Bytes) >= shortestFrame
	p.markBufferFree(r, nil)
	r.stage = announced
	if !r.synchronous {
		p.endSend(to, r, r.err) // also deregisters, if an earlier try meant to use a rendezvous
	} else if err := r.err; err != nil { // it was withdrawn meanwhile
		p.withdraw(r, err)
	}
	return transmitted
}

// payloadPrefix returns the first n bytes of a message. If the buffer has gaps they are a packed
// copy, which is valid until the next call.
func (p *PML) payloadPrefix(b *Buffer, n int) []byte {
	if b.Type.Layout == nil {
		return b.Bytes[:n]
	}
	p.packBuffer = slices.Grow(p.packBuffer[:0], n)[:n]
	b.Type.Layout.Pack(p.packBuffer, b.Bytes, 0)
	return p.packBuffer
}

// makeAnnouncement turns the header of an eager message into an announcement. For a rendezvous it
// also registers the buffer, where that is worthwhile, and adds the key.
func (p *PML) makeAnnouncement(to *peer, r *request, h *header, rendezvous bool) {
	h.kind, h.length = frameAnnounce, len(r.buffer.Bytes)
	if rendezvous || r.synchronous {
		h.sender = r.id // a nonzero sender asks the receiver for frameFinished
	}
	if !rendezvous {
		return
	}
	h.flags = flagRendezvous
	if r.buffer.Type.Layout != nil {
		h.flags |= flagNoncontiguous
	} else if !r.registered && p.worthRegistering(to, h.length) {
		// A failure is not retried here. Without a key the receiver starts on put, which retries.
		region, err := to.rdma.Register(r.buffer.Bytes, btl.RemoteRead)
		r.region, r.registered = region, err == nil
	}
	if r.registered {
		h.flags |= flagHasKey
		h.key = r.region.Key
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

// endSend completes a send with err. No transport may still be reading its buffer.
func (p *PML) endSend(to *peer, r *request, err error) {
	r.deregister(to)
	r.err = err
	if r.stage == finishing {
		err = nil // a tracked send's first request succeeds even if the receive failed
	}
	p.markBufferFree(r, err)
	p.complete(r)
}
