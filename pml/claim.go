package pml

import "fmt"

// Claim starts a receive that has no buffer yet, as MPI_Mprobe does. It matches like any other
// receive, and then holds its message for ReceiveClaimed or Discard. If the message has more than
// limit bytes, the claim only describes it and leaves it for other receives. So with a negative
// limit Claim is a plain probe; with any other, such a message gives [ErrTooLong].
//
// Once the request is complete, [PML.Claimed] must follow, and not Take.
func (p *PML) Claim(from Envelope, t *Type, limit int) ID {
	r := p.newRequest(from, Buffer{Type: t}).withTransfer()
	r.isClaim = true
	r.missing = limit
	n := p.findUnexpected(from)
	if n == nil {
		p.postReceive(r)
		return r.id
	}
	taken := p.completeClaim(r, n.envelope, &n.item)
	if taken {
		p.unexpected[lane(from.Context)].remove(n)
		r.held = n
	}
	return r.id
}

// completeClaim completes a claim with the description of the message that it matches, and reports
// whether the message is within the claim's limit. If so, the caller must give it to the claim.
func (p *PML) completeClaim(r *request, e Envelope, m *message) (takes bool) {
	limit := r.missing
	r.envelope, r.count, r.err = e, m.length/r.buffer.Type.Size, m.checkType(r.buffer.Type)
	if 0 <= limit && limit < m.length {
		r.err = fmt.Errorf("%w: it has %d bytes and the limit is %d", ErrTooLong, m.length, limit)
	}
	p.complete(r)
	return m.length <= limit
}

// holdsMessage reports whether r is a claim that has its message.
func (r *request) holdsMessage() bool { return r.isClaim && r.held != nil }

// Claimed returns the result of a complete claim, whose Count is the number of elements in the
// message. If the claim holds its message, the claim stays live, and head is the start of the
// payload: at least [PreviewBytes], if the message has that many. Head is valid until the message
// is received or discarded. Otherwise Claimed frees the request.
func (p *PML) Claimed(id ID) (result Result, head []byte, holds bool) {
	r := p.requests.find(id)
	result = r.result()
	if !r.holdsMessage() {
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
	r.held, r.isClaim = nil, false
	r.buffer = b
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
