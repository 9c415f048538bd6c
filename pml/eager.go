package pml

import (
	"math"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// An eager message that is one frame. Calls are most of what it costs, so each end of it is
// one function, in which whatever else can happen costs a predictable branch.

// TrySend sends a message if that can be done at once, with no request. It
// keeps nothing of b.
func (p *PML) TrySend(to Envelope, b Buffer) bool {
	peer, length := p.peers[to.Peer], len(b.Bytes)
	if !p.openContexts.has(to.Context) && p.contextError(to) != nil || !peer.alive() || length > peer.limits.Eager ||
		peer.sends[lane(to.Context)].first != nil || p.config.Synchronous || p.config.Trace != nil {
		return false
	}
	credit, cost := &peer.credits[payloadAccount(to.Context)], holdingCost(length)
	if credit.balance < cost {
		return false
	}
	encodeMatching(&p.scratch, frameEager, 0, to.Tag, to.Context, b.Type.Signature)
	raw := withLabel(&p.scratch, shortHeader, to.Context, &b.Type.Label)
	if b.Type.Layout == nil && length < 2*shortestFrame {
		if !peer.endpoint.Send(raw, b.Bytes) {
			return false
		}
	} else if !p.trySendOneFrame(peer, raw, b) {
		return false
	}
	peer.traffic.Sent.Add(Tally{1, uint64(length)})
	if credit.spend(cost) {
		p.askForCredit(peer, payloadAccount(to.Context), cost)
		p.Flush()
	}
	return true
}

// trySendOneFrame sends a payload that is long or has gaps, unless several frames suit it better.
func (p *PML) trySendOneFrame(to *peer, header []byte, b Buffer) bool {
	switch length := len(b.Bytes); {
	case to.packer != nil && p.frameLength(to, b) < length:
		return false
	case b.Type.Layout == nil || length == 0:
		return to.endpoint.Send(header, b.Bytes)
	default:
		return to.packer != nil && p.pack(to, header, b, 0, length, length) > 0
	}
}

// Frame completes the receive that an eager message matches and fits, and leaves all else
// to onFrame.
//
// It asks for no more once the last receive has its message: a frame left in the transport
// may find its receive posted by the next poll, and then need not be copied aside.
func (h *handler) Frame(rank int, raw, body []byte) (more bool) {
	p := (*PML)(h)
	from := p.peers[rank]
	if len(raw) < shortHeader || frameKind(raw[0]) != frameEager || !from.alive() {
		return p.onFrame(rank, raw, body)
	}
	tag, context, signature := decodeMatching(raw)
	e := Envelope{context, int32(rank), tag}
	r := p.posted.matchExact(e)
	if p.posted.wildcards > 0 {
		r = p.posted.match(e)
	}
	if r == nil || r.isClaim || tag < 0 || p.config.Trace != nil {
		return p.onFrame(rank, raw, body)
	}
	t, account, cost := r.buffer.Type, payloadAccount(context), holdingCost(len(body))
	loan, size := &from.loans[account], uint32(min(uint64(t.Size), math.MaxUint32)) // some processors are slow to divide more
	count := uint32(len(body)) / size
	if int(count*size) != len(body) || signature != t.Signature || len(body) > len(r.buffer.Bytes) || cost > loan.unspent {
		return p.onFrame(rank, raw, body)
	}
	if len(raw) != shortHeader+lane(context)*labelBytes || len(raw) > shortHeader && decodeLabel(raw[shortHeader:]) != t.Label {
		return p.onFrame(rank, raw, body)
	}

	p.posted.remove(r)
	r.envelope, r.count, from.longSendUnanswered = e, int(count), false
	from.traffic.Received[Eager].Add(Tally{1, uint64(len(body))})
	p.sizes[sizeBucket(len(body))]++
	if loan.unspent -= cost; loan.lent <= p.budgets[account].reserve && loan.need == 0 {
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
	return p.posted.count+p.transfers > 0
}
