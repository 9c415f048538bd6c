package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
)

// An offer is a sender's side of a rendezvous.
type offer struct {
	sender ID
	flags  frameFlags
	key    btl.Key // to the whole payload
}

// Receive starts a receive. Its envelope may have wildcards.
func (p *PML) Receive(from Envelope, b Buffer) ID {
	r := p.newRequest(from, b)
	if lane := uint8(lane(from.Context)); p.unexpected[lane].bytes|len(p.backlogged[lane]) != 0 || p.posted.count == len(p.posted.chains) ||
		!p.openContexts.has(from.Context) || from.Peer == AnyPeer || !p.peers[from.Peer].alive() {
		p.startReceive(r)
	} else { // all that startReceive would do
		p.posted.add(r, p.posted.chainFor(from))
	}
	return r.id
}

// startReceive gives a receive the oldest held message that it matches, or else posts it.
func (p *PML) startReceive(r *request) {
	if n := p.findUnexpected(r.envelope); n != nil {
		p.unexpected[lane(n.envelope.Context)].remove(n)
		p.deliverHeld(r, n)
	} else {
		p.postReceive(r)
	}
}

func (p *PML) deliverHeld(r *request, n *node[message]) {
	p.deliver(r, n.envelope, &n.item)
	p.releaseHeld(n)
	p.Flush()
}

// oldest returns the held message that a receive should get, or nil.
func (p *PML) findUnexpected(from Envelope) *node[message] {
	if q := &p.unexpected[lane(from.Context)]; q.bytes > 0 && p.contextError(from) == nil {
		return q.match(from)
	}
	return nil
}

// await posts a receive, unless nothing could ever match it.
func (p *PML) postReceive(r *request) {
	err := p.contextError(r.envelope)
	switch {
	case err != nil:
	case r.envelope.Peer == AnyPeer:
		err = p.wildcardError(r.envelope.Context)
	default: // naming a source connects to it, so that its death cannot go unnoticed
		err = p.peer(r.envelope.Peer).failed
	}
	if err != nil {
		p.fail(r, err)
		return
	}
	if p.posted.count == len(p.posted.chains) {
		p.posted.grow()
	}
	p.posted.add(r, p.posted.chainFor(r.envelope))
	if len(p.backlogged[lane(r.envelope.Context)]) > 0 {
		p.askBacklogs(r.envelope, 0)
		p.Flush()
	}
}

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

// arrive matches a message or holds it. It keeps nothing of m.
func (p *PML) matchIncoming(from *peer, e Envelope, m *message) error {
	account, cost := m.account(e.Context), m.creditPaid()
	if !from.loans[account].charge(cost) {
		return errors.New("a message that it had no credit for")
	}
	from.arrivals++
	from.longSendUnanswered = false
	m.ordinal = from.arrivals
	for r := p.posted.match(e); r != nil; r = p.posted.match(e) {
		if p.posted.remove(r); !r.isClaim {
			p.deliver(r, e, m)
			p.repay(from, account, cost)
			return nil
		}
		if p.completeClaim(r, e, m) {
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

// hold keeps a message, and whatever more of its payload is on its way.
func (p *PML) holdMessage(from *peer, e Envelope, m *message) *node[message] {
	n := p.unexpected[lane(e.Context)].hold(e, m)
	if m.eagerBytes() > len(m.payload) {
		from.incoming[lane(e.Context)].held = n
	}
	p.counters.UnexpectedPeakBytes = max(p.counters.UnexpectedPeakBytes, uint64(p.heldBytes()))
	return n
}

// release forgets a held message that is not listed, and frees the credit that it took.
func (p *PML) releaseHeld(n *node[message]) {
	from := p.peers[n.envelope.Peer]
	if in := &from.incoming[lane(n.envelope.Context)]; in.held == n {
		in.held = nil
	}
	p.repay(from, n.item.account(n.envelope.Context), n.item.creditPaid())
	p.unexpected[lane(n.envelope.Context)].release(n)
}

// match gives a message to a receive. A message that does not fit is consumed
// all the same, and only a tracked send hears of that.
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
		r.withTransfer().offer, r.buffer.Bytes = m.offer, r.buffer.Bytes[:wanted]
		r.stage, r.missing, r.streamed = receiving, wanted, 0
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

// endReceive completes a receive, and tells the sender's request unless that is zero.
func (p *PML) endReceive(from *peer, r *request, sender ID) {
	if sender != 0 {
		p.queueControl(from, header{kind: frameFinished, flags: deliveryFlags(r.err), sender: sender})
	}
	p.complete(r)
}
