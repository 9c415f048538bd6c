package pml

import (
	"math"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// The fast paths for an eager message that fits in one frame. Function calls are most of what such
// a message costs, so each end is a single function, in which every unusual case costs one
// predictable branch and is left to the general code.

// TrySend sends a message if that can be done at once in one frame, with no request, and reports
// whether it did. It keeps nothing of b. After false, nothing has been sent, and the caller should
// use Send.
func (p *PML) TrySend(to Envelope, b Buffer) bool {
	peer, length := p.peers[to.Peer], len(b.Bytes)
	if !p.openContexts.has(to.Context) {
		if err := p.contextError(to); err != nil {
			return false
		}
	}
	if !peer.alive() || length > peer.limits.Eager ||
		peer.sends[lane(to.Context)].first != nil || // it must not overtake a queued send
		p.config.Synchronous || p.config.Trace != nil {
		return false
	}
	credit, cost := &peer.credits[payloadAccount(to.Context)], holdingCost(length)
	if credit.balance < cost {
		return false
	}
	encodeMatching(&p.scratch, frameEager, 0, to.Tag, to.Context, b.Type.Signature)
	raw := withLabel(&p.scratch, shortHeader, to.Context, &b.Type.Label)
	if b.Type.Layout == nil && length < 2*shortestFrame {
		accepted := peer.endpoint.Send(raw, b.Bytes)
		if !accepted {
			return false
		}
	} else if !p.trySendOneFrame(peer, raw, b) {
		return false
	}
	peer.traffic.Sent.Add(Tally{1, uint64(length)})
	runningLow := credit.spend(cost)
	if runningLow {
		p.askForCredit(peer, payloadAccount(to.Context), cost)
		p.Flush()
	}
	return true
}

// trySendOneFrame is the part of TrySend for a payload that is long or has gaps. It sends nothing
// if several frames would be faster, if gaps need packing and the endpoint cannot pack, or if the
// transport has no room.
func (p *PML) trySendOneFrame(to *peer, header []byte, b Buffer) bool {
	switch length := len(b.Bytes); {
	case to.packer != nil && p.frameLength(to, b) < length:
		return false
	case b.Type.Layout == nil || length == 0:
		return to.endpoint.Send(header, b.Bytes)
	default:
		if to.packer == nil {
			return false
		}
		return p.pack(to, header, b, 0, length, length) > 0
	}
}

// Frame implements btl.Handler. It is the fast path for an eager message that matches a posted
// receive and fits it. It leaves every other frame to onFrame, having changed nothing.
//
// It asks for no more frames once the last receive has its message. A frame that stays in the
// transport may find its receive posted by the next poll, and then need not be copied to the
// unexpected queue.
func (h *handler) Frame(rank int, raw, body []byte) (more bool) {
	p := (*PML)(h)
	from := p.peers[rank]
	if len(raw) < shortHeader || frameKind(raw[0]) != frameEager || !from.alive() {
		return p.onFrame(rank, raw, body)
	}

	// Find the receive.
	tag, context, signature := decodeMatching(raw)
	e := Envelope{context, int32(rank), tag}
	r := p.posted.matchExact(e)
	if p.posted.wildcards > 0 {
		r = p.posted.match(e)
	}
	if r == nil || r.isClaim || tag < 0 || p.config.Trace != nil {
		return p.onFrame(rank, raw, body)
	}

	// Check the type, the length, the credit and the label.
	t, account, cost := r.buffer.Type, payloadAccount(context), holdingCost(len(body))
	loan := &from.loans[account]
	size := uint32(min(uint64(t.Size), math.MaxUint32)) // 64-bit division is slow on some processors
	count := uint32(len(body)) / size
	if int(count*size) != len(body) || signature != t.Signature || len(body) > len(r.buffer.Bytes) || cost > loan.unspent {
		return p.onFrame(rank, raw, body)
	}
	if len(raw) != shortHeader+lane(context)*labelBytes || len(raw) > shortHeader && decodeLabel(raw[shortHeader:]) != t.Label {
		return p.onFrame(rank, raw, body)
	}

	// Deliver the message. It is never held, so its credit is charged and repaid at once.
	p.posted.remove(r)
	r.envelope, r.count = e, int(count)
	from.longSendUnanswered = false
	from.traffic.Received[Eager].Add(Tally{1, uint64(len(body))})
	p.sizes[sizeBucket(len(body))]++
	loan.unspent -= cost
	if loan.lent <= p.budgets[account].reserve && loan.need == 0 {
		loan.lent -= cost // all that repay would do
	} else {
		p.repay(from, account, cost)
	}
	if t.Layout == nil && len(body) < pageSize {
		cpu.Copy(r.buffer.Bytes, body)
	} else {
		from.unpack(&r.buffer, body, 0)
	}
	p.complete(r)
	return p.expectsData()
}
