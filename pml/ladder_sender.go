package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
)

// The sender's side of a rendezvous. The sender makes no choices: it puts or sends the ranges that
// the receiver asks for, and takes no part in a get. ladder.go gives the protocol.

// onReceiverReply handles the receiver's frames about an announced send: frameFinished,
// frameCancelled, frameAskSend and frameAskPut.
func (p *PML) onReceiverReply(from *peer, h *header) error {
	r := p.requests.find(h.sender)
	if r == nil || r.envelope.Peer != from.rank || r.stage != announced && r.stage != cancelling && (r.stage != sendingEager || h.kind != frameFinished) {
		return errors.New("an answer to no announcement")
	}
	switch {
	case h.kind == frameFinished:
		r.err = nil // it has matched, so it is too late to withdraw it
		if r.tracked {
			r.err = deliveryError(h.flags)
		}
		if r.stage == sendingEager {
			// The receiver needs no more of the payload, but still expects its frames.
			// transmitRest sends them, and then completes the send.
			r.synchronous = false
			return nil
		}
		r.stage = finishing
		if r.activeRanges == 0 {
			p.endSend(from, r, r.err)
		}
	case h.kind == frameCancelled:
		if r.stage != cancelling || r.activeRanges > 0 {
			return errors.New("a cancellation that was not asked for")
		}
		p.endSend(from, r, r.err)
	case h.length == 0 || h.offset > len(r.buffer.Bytes)-h.length:
		return errors.New("a request for bytes outside the message")
	case h.kind == frameAskSend:
		p.startRange(from, streaming, span{r, h.offset, h.length, h.receiver, h.key})
	case from.rdma == nil || r.buffer.Type.Layout != nil:
		p.queueControl(from, header{kind: framePutDone, flags: flagRefused, receiver: h.receiver})
	default:
		p.startRange(from, putting, span{r, h.offset, h.length, h.receiver, h.key})
	}
	return nil
}

// startRange queues a range that the receiver has asked the sender to put or send.
func (p *PML) startRange(to *peer, role role, s span) {
	s.request.activeRanges++
	if s.request.activeRanges == 1 {
		p.transfers++
	}
	p.queueSpan(to, role, s)
}

// endRange records that the transport has finished with a range of a send's buffer; moved is false
// if its put was refused. After the last active range it completes the send, if frameFinished has
// come already. Otherwise it marks the buffer as free, if every byte has moved.
func (p *PML) endRange(to *peer, s span, moved bool) {
	r := s.request
	if moved {
		r.missing -= s.length
	}
	r.activeRanges--
	if r.activeRanges > 0 {
		return
	}
	p.transfers--
	if r.stage == finishing {
		p.endSend(to, r, r.err)
	} else if r.missing == 0 {
		p.markBufferFree(r, nil)
	}
}

// finishPut ends a put's piece, and tells the receiver that it is written or, with flagRefused,
// that it will not be.
func (p *PML) finishPut(c *piece, flags frameFlags) {
	to := c.peer
	s := p.releasePiece(c)
	p.queueControl(to, header{kind: framePutDone, flags: flags, receiver: s.receiver})
	p.endRange(to, s, flags&flagRefused == 0)
}

// stream sends fragments of the ranges that the receiver has asked for, until the pipeline or the
// transport is full. It returns how many it sent, and whether to try again after the next poll.
func (p *PML) stream(to *peer) (sent int, again bool) {
	if to.packer != nil {
		return p.packRequested(to)
	}
	waiting := &to.waiting[streaming]
	for !waiting.Empty() && to.inFlight[streaming] < to.limits.StreamDepth {
		rest := waiting.Front()
		c := p.newPiece(to, streaming, *rest)
		c.length = min(rest.length, fragmentSize(len(rest.request.buffer.Bytes), waiting.Len() > 1, &to.limits))
		h := header{kind: frameData, receiver: c.receiver, offset: c.offset}
		accepted := to.endpoint.Stream(h.encode(&p.scratch), p.contiguous(c), btl.Op(c.id))
		if !accepted {
			p.releasePiece(c)
			return sent, true
		}
		sent++
		rest.skip(c.length)
		if rest.length > 0 {
			rest.request.activeRanges++
		} else {
			waiting.Pop() // the last fragment takes the span's place in activeRanges
		}
	}
	return sent, false
}

// fragmentSize returns the length of the fragments in which a message is streamed. If several may
// be in flight, even a short message is cut into a few, so that the receiver can work on one while
// the sender works on the next. If another range follows, that gives the overlap.
func fragmentSize(message int, followed bool, limits *btl.Limits) int {
	if followed {
		return limits.Fragment
	}
	stages := 2*limits.StreamDepth - 1
	return min(limits.Fragment, max(message/stages&^(pageSize-1), limits.Eager/2, pageSize))
}
