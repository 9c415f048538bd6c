package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
)

// The sender's side of a rendezvous. It does what the receiver asks.

func (p *PML) onReceiverReply(from *peer, h *header) error {
	r := p.requests.find(h.sender)
	if r == nil || r.envelope.Peer != from.rank || r.stage != announced && r.stage != cancelling && (r.stage != sendingEager || h.kind != frameFinished) {
		return errors.New("an answer to no announcement")
	}
	switch {
	case h.kind == frameFinished:
		if r.err = nil; r.tracked {
			r.err = deliveryError(h.flags)
		}
		if r.stage == sendingEager { // the receiver does not want the rest, but counts it
			r.synchronous = false
		} else if r.stage = finishing; r.activeRanges == 0 {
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

func (p *PML) startRange(to *peer, role role, s span) {
	if s.request.activeRanges++; s.request.activeRanges == 1 {
		p.transfers++
	}
	p.queueSpan(to, role, s)
}

// endRange completes a send if the receiver's word came ahead of our own
// transport's.
func (p *PML) endRange(to *peer, s span, moved bool) {
	r := s.request
	if moved {
		r.missing -= s.length
	}
	if r.activeRanges--; r.activeRanges > 0 {
		return
	}
	p.transfers--
	if r.stage == finishing {
		p.endSend(to, r, r.err)
	} else if r.missing == 0 {
		p.markBufferFree(r, nil)
	}
}

func (p *PML) finishPut(c *piece, flags frameFlags) {
	to := c.peer
	s := p.releasePiece(c)
	p.queueControl(to, header{kind: framePutDone, flags: flags, receiver: s.receiver})
	p.endRange(to, s, flags&flagRefused == 0)
}

// stream sends fragments until the pipeline or the transport is full.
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
		if !to.endpoint.Stream(h.encode(&p.scratch), p.contiguous(c), btl.Op(c.id)) {
			p.releasePiece(c)
			return sent, true
		}
		sent++
		if rest.skip(c.length); rest.length > 0 {
			rest.request.activeRanges++
		} else {
			waiting.Pop() // the last fragment inherits the span's share
		}
	}
	return sent, false
}

// fragmentSize cuts even a short message into a few fragments, so that the
// receiver can work on one while the sender works on the next. With more messages
// behind it there is no need.
func fragmentSize(message int, followed bool, limits *btl.Limits) int {
	if followed {
		return limits.Fragment
	}
	stages := 2*limits.StreamDepth - 1
	return min(limits.Fragment, max(message/stages&^(pageSize-1), limits.Eager/2, pageSize))
}
