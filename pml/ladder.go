package pml

import "errors"

// The receiver's side of a rendezvous. It chooses the rung for each range, and
// moves a range that fails down the ladder: get, then put, then send.

// startOn puts a span on a rung, or on the first one below that can apply.
func (p *PML) startOn(from *peer, rung Protocol, s span) {
	switch {
	case rung == Send || from.rdma == nil || s.request.scattered():
		r := s.request
		r.streamed += s.length
		p.tell(from, header{kind: frameAskSend, sender: r.offer.sender, receiver: r.id, offset: s.offset, length: s.length})
	case rung == Put || s.request.offer.flags&flagKeyed == 0:
		p.enqueue(from, awaitingPut, s)
	default:
		p.enqueue(from, getting, s)
	}
}

// fallBack gives up on a piece's rung. A get that is merely unavailable may
// work as a put; one that has exhausted its retries would only meet the same
// shortage there.
func (p *PML) fallBack(c *piece, exhausted bool) {
	peer := c.peer
	switch {
	case c.role == putting:
		p.answerPut(c, flagRefused)
	case exhausted:
		p.counters.RetriesExhausted++
		p.startOn(peer, Send, p.retire(c))
	case c.role == getting:
		p.counters.GetsUnavailable++
		p.startOn(peer, Put, p.retire(c))
	default:
		p.counters.PutsUnavailable++
		p.startOn(peer, Send, p.retire(c))
	}
}

func (p *PML) onPutDone(from *peer, h *header) error {
	c := p.pieces.find(h.receiver)
	if c == nil || c.peer != from || c.role != awaitingPut || !c.registered {
		return errors.New("the end of a put that was not asked for")
	}
	p.activate(from)
	if h.flags&flagRefused != 0 {
		p.fallBack(c, false)
	} else {
		p.pieceLanded(c)
	}
	return nil
}

// awaitingData returns the receive that asked for a fragment of n bytes, and counts
// those as come; or nil if none is due.
func (p *PML) awaitingData(from *peer, receiver ID, offset, n int) *request {
	r := p.requests.find(receiver)
	if r == nil || r.stage != receiving || r.envelope.Peer != from.rank ||
		n <= 0 || n > r.streamed || offset < 0 || offset > len(r.buffer.Bytes)-n {
		return nil
	}
	r.streamed -= n
	return r
}

var errUnaskedData = errors.New("data that was not asked for")

// onData takes a fragment that was packed, not streamed.
func (p *PML) onData(from *peer, raw, body []byte) error {
	account, receiver, offset := decodeOther(raw)
	if receiver == 0 && account < accounts {
		return p.onMore(from, account, offset, body)
	}
	r := p.awaitingData(from, receiver, offset, len(body))
	if r == nil {
		return errUnaskedData
	}
	from.unpack(&r.buffer, body, offset)
	p.landed(from, r, Send, len(body))
	return nil
}

// pieceLanded ends a piece whose bytes have arrived.
func (p *PML) pieceLanded(c *piece) {
	if c.bounce != nil {
		c.request.buffer.store(c.bounce, c.offset)
	}
	from, rung := c.peer, rungOf[c.role]
	s := p.retire(c)
	p.landed(from, s.request, rung, s.length)
}

// landed counts n more bytes as in a receive's buffer, and ends it with the last.
func (p *PML) landed(from *peer, r *request, by Protocol, n int) {
	tally := &from.traffic.Received[by]
	tally.Bytes += uint64(n)
	if r.missing -= n; r.missing == 0 {
		tally.Messages++
		p.transfers--
		p.endReceive(from, r, r.offer.sender)
	}
}

var rungOf = [roles]Protocol{getting: Get, awaitingPut: Put, placing: Send}

// scattered reports whether either buffer of a matched receive has gaps.
func (r *request) scattered() bool {
	return r.buffer.Type.Layout != nil || r.offer.flags&flagScattered != 0
}
