package pml

import "github.com/gorun-mpi/mpi/btl"

// TrySend sends a message if that can be done at once, with no request. It
// keeps nothing of b.
func (p *PML) TrySend(to Envelope, b Buffer) bool {
	peer := p.peer(to.Peer)
	if len(b.Bytes) > peer.limits.Eager || peer.sends[lane(to.Context)].first != nil || peer.broken != nil {
		return false
	}
	account, cost := payloadAccount(to.Context), holdingCost(len(b.Bytes))
	credit := &peer.credits[account]
	encodeMatching(&p.scratch, frameEager, 0, to.Tag, to.Context, b.Type.Signature)
	if credit.balance < cost || !peer.endpoint.Send(p.scratch[:shortHeader], b.Bytes) {
		return false
	}
	if credit.spend(cost) {
		p.ask(peer, account, cost)
		p.flush()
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
	peer := p.peer(to.Peer)
	if peer.failed != nil {
		p.fail(r, peer.failed)
		return r.id
	}
	r.stage, r.synchronous = queued, synchronous
	peer.sends[lane(to.Context)].push(&r.node, exact)
	p.activate(peer)
	p.flush()
	return r.id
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
	payload := r.buffer.Bytes
	account := payloadAccount(r.envelope.Context)
	bare := len(payload) > to.limits.Eager || r.synchronous && len(payload) == 0
	if !bare && !p.afford(to, account, holdingCost(len(payload))) {
		if !to.credits[account].refused {
			return noCredit
		}
		bare = true
	}
	if bare {
		payload, account = nil, announcementAccount(r.envelope.Context)
		if !p.afford(to, account, holdingCost(0)) {
			return noCredit
		}
	}

	eager := !bare && !r.synchronous
	if eager && !p.sendEager(to, r.envelope, &r.buffer) || !eager && !p.announce(to, r, payload) {
		return noRoom
	}
	if cost := holdingCost(len(payload)); to.credits[account].spend(cost) {
		p.ask(to, account, cost)
	}
	to.sends[lane(r.envelope.Context)].remove(&r.node, exact)
	r.stage = announced
	if eager {
		p.complete(r)
	}
	return departed
}

func (p *PML) sendEager(to *peer, e Envelope, b *Buffer) bool {
	encodeMatching(&p.scratch, frameEager, 0, e.Tag, e.Context, b.Type.Signature)
	return to.endpoint.Send(p.scratch[:shortHeader], b.Bytes)
}

func (p *PML) announce(to *peer, r *request, payload []byte) bool {
	h := header{
		kind: frameAnnounce, tag: r.envelope.Tag, context: r.envelope.Context,
		signature: r.buffer.Type.Signature, sender: r.id, length: len(r.buffer.Bytes),
	}
	if !r.registered && p.worthRegistering(to, h.length-len(payload)) {
		// Without a key the receiver starts a rung lower, where retries are made.
		region, err := to.rdma.Register(r.buffer.Bytes, btl.RemoteRead)
		r.region, r.registered = region, err == nil
	}
	if r.registered {
		h.flags, h.key = flagKeyed, r.region.Key
		if r.region.Shared {
			h.flags |= flagShared
		}
	}
	return to.endpoint.Send(h.encode(&p.scratch), payload)
}

// endSend completes a send that nothing is reading any more.
func (p *PML) endSend(to *peer, r *request, err error) {
	if r.registered {
		r.registered = false
		to.rdma.Deregister(r.region)
	}
	r.result.Err = err
	p.complete(r)
}
