package pml

import "errors"

// The receiver's side of a rendezvous. It chooses the rung for each range, and
// moves a range that fails down the ladder: get, then put, then send.

// startOnRung puts a span on a rung, or on the first one below that can apply.
func (p *PML) startOnRung(from *peer, rung Protocol, s span) {
	switch {
	case rung == Send || from.rdma == nil || s.request.noncontiguous():
		r := s.request
		r.streamed += s.length
		p.queueControl(from, header{kind: frameAskSend, sender: r.offer.sender, receiver: r.id, offset: s.offset, length: s.length})
	case rung == Put || s.request.offer.flags&flagHasKey == 0:
		p.queueSpan(from, awaitingPut, s)
	default:
		p.queueSpan(from, getting, s)
	}
}

// fallBack gives up on a piece's rung. A get that is merely unavailable may
// work as a put; one that has exhausted its retries would only meet the same
// shortage there.
func (p *PML) fallBack(c *piece, exhausted bool) {
	peer := c.peer
	switch {
	case c.role == putting:
		p.finishPut(c, flagRefused)
	case exhausted:
		p.counters.RetriesExhausted++
		p.startOnRung(peer, Send, p.releasePiece(c))
	case c.role == getting:
		p.counters.GetsUnavailable++
		p.startOnRung(peer, Put, p.releasePiece(c))
	default:
		p.counters.PutsUnavailable++
		p.startOnRung(peer, Send, p.releasePiece(c))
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
		p.pieceReceived(c)
	}
	return nil
}

// acceptFragment returns the receive that asked for a fragment of n bytes, and counts
// those as come; or nil if none is due.
func (p *PML) acceptFragment(from *peer, receiver ID, offset, n int) *request {
	r := p.requests.find(receiver)
	if r == nil || r.stage != receiving || r.envelope.Peer != from.rank ||
		n <= 0 || n > r.streamed || offset < 0 || offset > len(r.buffer.Bytes)-n {
		return nil
	}
	r.streamed -= n
	return r
}

var errUnrequestedData = errors.New("data that was not asked for")

// onData takes a fragment that was packed, not streamed.
func (p *PML) onData(from *peer, raw, body []byte) error {
	account, receiver, offset := decodeOther(raw)
	if receiver == 0 && account < accounts {
		return p.onEagerFragment(from, account, offset, body)
	}
	r := p.acceptFragment(from, receiver, offset, len(body))
	if r == nil {
		return errUnrequestedData
	}
	from.unpack(&r.buffer, body, offset)
	p.countReceived(from, r, Send, len(body))
	return nil
}

// pieceReceived ends a piece whose bytes have arrived.
func (p *PML) pieceReceived(c *piece) {
	if c.bounce != nil {
		c.request.buffer.store(c.bounce, c.offset)
	}
	from, rung := c.peer, rungOf[c.role]
	s := p.releasePiece(c)
	p.countReceived(from, s.request, rung, s.length)
}

// landed counts n more bytes as in a receive's buffer, and ends it with the last.
func (p *PML) countReceived(from *peer, r *request, by Protocol, n int) {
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
func (r *request) noncontiguous() bool {
	return r.buffer.Type.Layout != nil || r.offer.flags&flagNoncontiguous != 0
}
