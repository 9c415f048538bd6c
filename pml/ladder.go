package pml

import "errors"

// The receiver's side of a rendezvous. Once the announcement has matched, the receiver chooses the
// rung for each range of the payload, and moves a range that fails down the ladder:
//
//	get   the receiver reads the sender's buffer, with the key in the announcement
//	put   frameAskPut; the sender writes the receiver's buffer, and answers framePutDone
//	send  frameAskSend; the sender sends the range in frames of kind frameData
//
// When the last byte is in place, the receiver sends frameFinished, which completes the send.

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

// fallBack gives up on a piece's rung. A get that is merely unavailable may work as a put; one that
// has exhausted its retries would only meet the same shortage there. A sender whose put fails
// refuses it, and leaves the next step to the receiver.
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

// onPutDone ends the piece that the sender has written, or moves it down if the sender refused.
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

// acceptFragment returns the receive that asked for a fragment of n bytes at offset, and deducts
// them from what the receive expects. It returns nil if no such fragment is expected.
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

// onData takes a frameData that came through Frame, as those of a btl.Packer do. Streamed ones come
// through Place. The frame is part of a rendezvous, or, if it names no receiver, of an eager
// message.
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

// countReceived records that n more bytes are in a receive's buffer. With the last byte it
// completes the receive.
func (p *PML) countReceived(from *peer, r *request, by Protocol, n int) {
	tally := &from.traffic.Received[by]
	tally.Bytes += uint64(n)
	r.missing -= n
	if r.missing == 0 {
		tally.Messages++
		p.transfers--
		p.endReceive(from, r, r.offer.sender)
	}
}

// rungOf gives the rung of each of the receiver's roles.
var rungOf = [roles]Protocol{getting: Get, awaitingPut: Put, placing: Send}

// noncontiguous reports whether either buffer of a matched receive has gaps.
func (r *request) noncontiguous() bool {
	return r.buffer.Type.Layout != nil || r.offer.flags&flagNoncontiguous != 0
}
