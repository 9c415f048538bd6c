package pml

import "fmt"

// Claim starts a receive that has no buffer yet. It matches like any other, and
// then holds its message for ReceiveClaimed or Discard. But a message of more than
// limit bytes it only looks at, and leaves for others; so with a negative limit
// it is a probe.
//
// Once the request is complete, [PML.Claimed] must follow, and not Take.
func (p *PML) Claim(from Envelope, t *Type, limit int) ID {
	r := p.newRequest(from, Buffer{Type: t}).withTransfer()
	r.isClaim, r.missing = true, limit
	if n := p.findUnexpected(from); n == nil {
		p.postReceive(r)
	} else if p.completeClaim(r, n.envelope, &n.item) {
		p.unexpected[lane(from.Context)].remove(n)
		r.held = n
	}
	return r.id
}

// look completes a claim, and reports whether it takes the message.
func (p *PML) completeClaim(r *request, e Envelope, m *message) (takes bool) {
	limit := r.missing
	r.envelope, r.count, r.err = e, m.length/r.buffer.Type.Size, m.checkType(r.buffer.Type)
	if 0 <= limit && limit < m.length {
		r.err = fmt.Errorf("%w: it has %d bytes and the limit is %d", ErrTooLong, m.length, limit)
	}
	p.complete(r)
	return m.length <= limit
}

// holds reports whether r is a claim that has its message.
func (r *request) holdsMessage() bool { return r.isClaim && r.held != nil }

// Claimed returns the result of a complete claim, whose Count is the message's.
// If the claim holds its message it stays live, and head is the first
// [PreviewBytes] or more, valid until it is received or discarded.
func (p *PML) Claimed(id ID) (result Result, head []byte, holds bool) {
	r := p.requests.find(id)
	if result = r.result(); !r.holdsMessage() {
		p.freeRequest(r)
		return result, nil, false
	}
	return result, r.held.item.payload, true
}

// ReceiveClaimed turns a claim that holds its message into a receive that has
// matched it. It reports whether id was such a claim.
func (p *PML) ReceiveClaimed(id ID, b Buffer) bool {
	r := p.requests.find(id)
	if r == nil || !r.holdsMessage() {
		return false
	}
	n := r.held
	r.held, r.isClaim, r.buffer = nil, false, b
	p.deliverHeld(r, n)
	return true
}

// Discard ends a claim that holds its message, without moving the payload. It
// reports whether id was such a claim.
func (p *PML) Discard(id ID) bool {
	r := p.requests.find(id)
	if r == nil || !r.holdsMessage() {
		return false
	}
	n := r.held
	if sender := n.item.offer.sender; sender != 0 {
		p.queueControl(p.peers[n.envelope.Peer], header{kind: frameFinished, flags: flagDiscarded, sender: sender})
	}
	r.held = nil
	p.freeRequest(r)
	p.releaseHeld(n)
	p.Flush()
	return true
}
