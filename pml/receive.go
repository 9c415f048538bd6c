package pml

// Receive starts a receive. Its envelope may have wildcards.
func (p *PML) Receive(from Envelope, b Buffer) ID {
	r := p.newRequest(from, b)
	lane := uint8(lane(from.Context))
	// Usually nothing is held or backlogged, the table has room, the context is open and the source
	// is a live peer. Then there is nothing to search or check, and the receive is just posted.
	if p.unexpected[lane].bytes|len(p.backlogged[lane]) != 0 || p.posted.count == len(p.posted.chains) ||
		!p.openContexts.has(from.Context) || from.Peer == AnyPeer || !p.peers[from.Peer].alive() {
		p.startReceive(r)
	} else { // all that startReceive would do
		p.posted.add(r, p.posted.chainFor(from))
	}
	return r.id
}

// startReceive gives a receive the oldest unexpected message that it matches, or else posts it.
func (p *PML) startReceive(r *request) {
	if n := p.findUnexpected(r.envelope); n != nil {
		p.unexpected[lane(n.envelope.Context)].remove(n)
		p.deliverHeld(r, n)
	} else {
		p.postReceive(r)
	}
}

// deliverHeld gives a receive a held message that is not in the unexpected queue, releases the held
// copy, and sends any frames that this has queued.
func (p *PML) deliverHeld(r *request, n *node[message]) {
	p.deliver(r, n.envelope, &n.item)
	p.releaseHeld(n)
	p.Flush()
}

// findUnexpected returns the unexpected message that a receive with envelope from should get, or
// nil. The message stays in the queue.
func (p *PML) findUnexpected(from Envelope) *node[message] {
	if q := &p.unexpected[lane(from.Context)]; q.bytes > 0 && p.contextError(from) == nil {
		return q.match(from)
	}
	return nil
}

// postReceive adds a receive or claim to the posted queue, and asks any backlogs for its message.
// It fails the request instead if its context has ended or its source has failed.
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
