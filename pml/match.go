package pml

import "errors"

// onAnnounce takes the first frame of a rendezvous, or of an eager message that did not leave as a
// frameEager.
func (p *PML) onAnnounce(from *peer, h *header, body []byte) error {
	m := h.announcement(body)
	if !m.valid() {
		return errors.New("an impossible announcement")
	}
	if in := &from.incoming[lane(h.context)]; m.eagerBytes() > len(body) {
		if in.arrived < in.length {
			return errors.New("a message in the middle of another")
		}
		*in = partialMessage{arrived: len(body), length: h.length}
	}
	return p.matchIncoming(from, Envelope{h.context, from.rank, h.tag}, &m)
}

// matchIncoming charges an arriving message to its sender's credit, and gives it to the oldest
// posted receive that matches. Probes that match on the way are completed and do not consume it. If
// no receive takes the message, it joins the unexpected queue, or is dropped if its context has
// ended. matchIncoming keeps no reference to m or its payload.
func (p *PML) matchIncoming(from *peer, e Envelope, m *message) error {
	account, cost := m.account(e.Context), m.creditPaid()
	covered := from.loans[account].charge(cost)
	if !covered {
		return errors.New("a message that it had no credit for")
	}
	from.arrivals++
	from.longSendUnanswered = false
	m.ordinal = from.arrivals
	for r := p.posted.match(e); r != nil; r = p.posted.match(e) {
		p.posted.remove(r)
		if !r.isClaim {
			p.deliver(r, e, m)
			p.repay(from, account, cost)
			return nil
		}
		taken := p.completeClaim(r, e, m)
		if taken {
			r.held = p.holdMessage(from, e, m)
			return nil
		}
	}
	if p.contextError(e) != nil && p.droppable(e, m) {
		p.repay(from, account, cost)
	} else {
		p.unexpected[lane(e.Context)].insert(p.holdMessage(from, e, m))
	}
	return nil
}

// holdMessage copies a message into the PML's memory, and directs any later frames of its payload
// to the copy. The caller adds the copy to the unexpected queue, or gives it to a claim.
func (p *PML) holdMessage(from *peer, e Envelope, m *message) *node[message] {
	n := p.unexpected[lane(e.Context)].hold(e, m)
	if m.eagerBytes() > len(m.payload) {
		from.incoming[lane(e.Context)].held = n
	}
	p.counters.UnexpectedPeakBytes = max(p.counters.UnexpectedPeakBytes, uint64(p.heldBytes()))
	return n
}

// releaseHeld frees a held message that is not in the unexpected queue, and repays its credit.
func (p *PML) releaseHeld(n *node[message]) {
	from := p.peers[n.envelope.Peer]
	if in := &from.incoming[lane(n.envelope.Context)]; in.held == n {
		in.held = nil
	}
	p.repay(from, n.item.account(n.envelope.Context), n.item.creditPaid())
	p.unexpected[lane(n.envelope.Context)].release(n)
}

// deliver gives a matched message to its receive. If all the bytes that the receive needs have
// arrived, it copies them and completes the receive. Otherwise it starts the rendezvous, or directs
// the rest of the eager frames to the receive. A message that does not fit is consumed all the
// same, and its sender learns of that only if the send is tracked.
func (p *PML) deliver(r *request, e Envelope, m *message) {
	if p.config.Trace != nil {
		p.config.Trace(Event{Envelope: e, Step: Matched, Bytes: m.length, Ordinal: m.ordinal})
	}
	p.sizes[sizeBucket(m.length)]++
	from := p.peers[e.Peer]
	wanted, err := m.fit(&r.buffer)
	r.envelope, r.count, r.err = e, wanted/r.buffer.Type.Size, err
	switch {
	case len(m.payload) >= wanted:
		r.buffer.store(m.payload[:wanted], 0)
		from.traffic.Received[Eager].Add(Tally{1, uint64(wanted)})
		p.endReceive(from, r, m.offer.sender)
	case from.failed != nil:
		p.fail(r, from.failed)
	default:
		r.withTransfer().offer = m.offer
		r.buffer.Bytes = r.buffer.Bytes[:wanted]
		r.stage = receiving
		r.missing, r.streamed = wanted, 0
		p.transfers++
		if m.isRendezvous() { // the preview moves again, which keeps the transfer aligned
			p.chooseRung(from, span{request: r, length: wanted})
			return
		}
		from.incoming[lane(e.Context)].request = r
		r.buffer.store(m.payload, 0)
		p.countReceived(from, r, Eager, len(m.payload))
	}
}

// endReceive completes a receive. If the sender awaits an answer, as a nonzero sender says, it
// queues frameFinished too.
func (p *PML) endReceive(from *peer, r *request, sender ID) {
	if sender != 0 {
		p.queueControl(from, header{kind: frameFinished, flags: deliveryFlags(r.err), sender: sender})
	}
	p.complete(r)
}
