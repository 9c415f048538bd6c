package pml

import (
	"cmp"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
)

// TrySend sends a message if that can be done at once, with no request. It
// keeps nothing of b.
func (p *PML) TrySend(to Envelope, b Buffer) bool {
	peer := p.peer(to.Peer)
	if len(b.Bytes) > peer.limits.Eager || peer.sends[lane(to.Context)].first != nil || peer.broken != nil ||
		!p.ordinary.has(to.Context) && !p.admitToShortcuts(to.Context) {
		return false
	}
	account, cost := payloadAccount(to.Context), holdingCost(len(b.Bytes))
	credit := &peer.credits[account]
	encodeMatching(&p.scratch, frameEager, 0, to.Tag, to.Context, b.Type.Signature)
	raw := p.scratch[:shortHeader]
	if lane(to.Context) == libraryLane {
		raw = withLabel(&p.scratch, shortHeader, to.Context, &b.Type.Label)
	}
	switch {
	case credit.balance < cost, peer.packer != nil && p.frameLength(peer, b) < len(b.Bytes):
		return false
	case b.Type.Layout == nil || len(b.Bytes) == 0:
		if !peer.endpoint.Send(raw, b.Bytes) {
			return false
		}
	case peer.packer == nil || p.pack(peer, raw, b, 0, len(b.Bytes), len(b.Bytes)) == 0:
		return false
	}
	peer.traffic.Sent.Add(Tally{1, uint64(len(b.Bytes))})
	if credit.spend(cost) {
		p.ask(peer, account, cost)
		p.Flush()
	}
	return true
}

// Send starts a send. A synchronous one completes only after a receive has
// matched it; any other, as soon as the buffer is free.
func (p *PML) Send(to Envelope, b Buffer, synchronous bool) ID {
	if !synchronous && p.TrySend(to, b) {
		return p.Finished(Result{Peer: to.Peer, Tag: to.Tag})
	}
	r := p.newRequest(to, b)
	p.queue(r, synchronous || p.config.Synchronous && lane(to.Context) == programLane)
	return r.id
}

func (p *PML) queue(r *request, synchronous bool) {
	peer := p.peer(r.envelope.Peer)
	if err := cmp.Or(p.aborted(&r.envelope), peer.failed); err != nil {
		p.endSend(peer, r, err)
		return
	}
	r.stage, r.synchronous, r.missing = queued, synchronous, len(r.buffer.Bytes)
	sends := &peer.sends[lane(r.envelope.Context)]
	if sends.push(&r.node, exact); sends.first != &r.node || peer.broken != nil || p.depart(peer, r) != departed {
		p.activate(peer)
	}
	p.Flush()
}

// A departure is how an attempt to send ended.
type departure uint8

const (
	departed departure = iota
	noRoom
	noCredit
)

func (p *PML) flushSends(to *peer) (sent int, refused bool) {
	for i := range to.sends {
		outcome := departed
		for outcome == departed && to.sends[i].first != nil {
			if outcome = p.depart(to, to.sends[i].first.item); outcome == departed {
				sent++
			}
		}
		refused = refused || outcome == noRoom
	}
	return sent, refused
}

// depart tries to send the first request in a lane. The payload travels with
// the envelope if it is short and the receiver has not reached its bound.
func (p *PML) depart(to *peer, r *request) departure {
	if r.stage == departing {
		return p.departRest(to, r)
	}
	length, account := len(r.buffer.Bytes), payloadAccount(r.envelope.Context)
	bare := !p.goesEagerly(to, r)
	if !bare && !p.afford(to, account, holdingCost(length)) {
		if !to.credits[account].refused {
			return noCredit
		}
		bare = true
	}
	carried := length
	if bare {
		carried, account = min(length, PreviewBytes), announcementAccount(r.envelope.Context)
		if !p.afford(to, account, holdingCost(carried)) {
			return noCredit
		}
	}

	h := header{kind: frameEager, tag: r.envelope.Tag, context: r.envelope.Context, signature: r.buffer.Type.Signature, label: r.buffer.Type.Label}
	packs := to.packer != nil && carried > PreviewBytes
	if bare || r.synchronous || packs {
		p.announce(to, r, &h, bare)
	}
	if p.config.Trace != nil {
		p.config.Trace(Event{Step: Offered})
	}
	raw, left := h.encode(&p.scratch), carried
	if packs {
		if left = p.pack(to, raw, r.buffer, 0, PreviewBytes, p.frameLength(to, r.buffer)); left == 0 {
			return noRoom
		}
	} else if !to.endpoint.Send(raw, p.head(&r.buffer, carried)) {
		return noRoom
	}
	if cost := holdingCost(carried); to.credits[account].spend(cost) {
		p.ask(to, account, cost)
	}
	to.traffic.Sent.Add(Tally{1, uint64(length)})
	if p.config.Trace != nil {
		p.config.Trace(Event{Envelope: r.envelope, Step: Left, Bytes: length, Ordinal: to.traffic.Sent.Messages})
	}
	if !bare {
		r.stage, r.missing = departing, length-left
		return p.departRest(to, r)
	}
	to.sends[lane(r.envelope.Context)].remove(&r.node, exact)
	if r.stage = announced; carried == length {
		p.freeBuffer(r, nil)
	}
	return departed
}

// departRest sends what remains of an eager message, and once that has left, takes
// it off its lane. Until then no other message in the lane can start.
func (p *PML) departRest(to *peer, r *request) departure {
	for r.missing > 0 {
		if p.packData(to, r, 0, len(r.buffer.Bytes)-r.missing, r.missing) == 0 {
			return noRoom
		}
	}
	to.sends[lane(r.envelope.Context)].remove(&r.node, exact)
	to.unanswered = len(r.buffer.Bytes) >= shortestFrame
	p.freeBuffer(r, nil)
	if r.stage = announced; !r.synchronous {
		p.endSend(to, r, r.result.Err) // an earlier try, without credit, may have registered it
	} else if err := r.result.Err; err != nil { // it was withdrawn meanwhile
		p.withdraw(r, err)
	}
	return departed
}

// head returns the first n bytes of a message, valid until the next call.
func (p *PML) head(b *Buffer, n int) []byte {
	if b.Type.Layout == nil {
		return b.Bytes[:n]
	}
	p.packed = slices.Grow(p.packed[:0], n)[:n]
	b.Type.Layout.Pack(p.packed, b.Bytes, 0)
	return p.packed
}

// announce turns the header of an eager message into an announcement.
func (p *PML) announce(to *peer, r *request, h *header, bare bool) {
	h.kind, h.length = frameAnnounce, len(r.buffer.Bytes)
	if bare || r.synchronous {
		h.sender = r.id // which asks for an answer
	}
	if !bare {
		return
	}
	if h.flags = flagBare; r.buffer.Type.Layout != nil {
		h.flags |= flagScattered
	} else if !r.registered && p.worthRegistering(to, h.length) {
		// Without a key the receiver starts a rung lower, where retries are made.
		region, err := to.rdma.Register(r.buffer.Bytes, btl.RemoteRead)
		r.region, r.registered = region, err == nil
	}
	if r.registered {
		h.flags, h.key = h.flags|flagKeyed, r.region.Key
		if r.region.Shared {
			h.flags |= flagShared
		}
	}
}

// endSend completes a send that nothing is reading any more.
func (p *PML) endSend(to *peer, r *request, err error) {
	if r.registered {
		r.registered = false
		to.rdma.Deregister(r.region)
	}
	if r.stage == finishing {
		p.freeBuffer(r, nil) // even if the receive failed
	} else {
		p.freeBuffer(r, err)
	}
	r.result.Err = err
	p.complete(r)
}
