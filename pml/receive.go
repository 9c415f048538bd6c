package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

// An offer is a sender's side of a rendezvous.
type offer struct {
	sender ID
	keyed  bool
	shared bool    // the payload can be read with plain loads
	key    btl.Key // to the whole payload
}

// Receive starts a receive. Its envelope may have wildcards.
func (p *PML) Receive(from Envelope, b Buffer) ID {
	r := p.newRequest(from, b)
	if p.unexpected.bytes > 0 {
		if n := p.unexpected.oldest(from); n != nil {
			sender := p.peers[n.envelope.Peer]
			p.match(sender, r, n.envelope.Tag, &n.item)
			p.discard(sender, n)
			p.flush()
			return r.id
		}
	}
	// Naming a source connects to it, so that its death cannot go unnoticed.
	failure := p.failure
	if from.Peer != AnyPeer {
		failure = p.peer(from.Peer).failed
	}
	if failure != nil {
		p.fail(r, failure)
		return r.id
	}
	r.stage = posted
	p.posted.add(r)
	return r.id
}

func (p *PML) onAnnounce(from *peer, h *header, body []byte) error {
	if h.sender == 0 || len(body) > h.length {
		return errors.New("an impossible announcement")
	}
	m := message{h.signature, h.length, body, offer{h.sender, h.flags&flagKeyed != 0, h.flags&flagShared != 0, h.key}}
	return p.arrive(from, Envelope{h.context, from.rank, h.tag}, &m)
}

// arrive matches a message or holds it. It keeps nothing of m.
func (p *PML) arrive(from *peer, e Envelope, m *message) error {
	account, cost := m.account(e.Context), holdingCost(len(m.payload))
	if !from.loans[account].charge(cost) {
		return errors.New("a message that it had no credit for")
	}
	if r := p.posted.take(e); r != nil {
		p.match(from, r, e.Tag, m)
		p.repay(from, account, cost)
		return nil
	}
	p.unexpected.add(e, m)
	p.counters.UnexpectedPeakBytes = max(p.counters.UnexpectedPeakBytes, uint64(p.unexpected.bytes))
	return nil
}

// discard forgets a held message, and frees the credit that it took.
func (p *PML) discard(from *peer, n *node[message]) {
	p.repay(from, n.item.account(n.envelope.Context), holdingCost(len(n.item.payload)))
	p.unexpected.remove(n)
}

// match gives a message to a receive. A message that does not fit is consumed
// all the same, and its sender is none the wiser.
func (p *PML) match(from *peer, r *request, tag int32, m *message) {
	wanted, err := m.fit(&r.buffer)
	r.result = Result{Peer: from.rank, Tag: tag, Count: wanted / r.buffer.Type.Size, Err: err}
	r.buffer.Bytes = r.buffer.Bytes[:wanted]
	have := min(wanted, len(m.payload))
	cpu.Copy(r.buffer.Bytes, m.payload)
	p.counters.EagerBytes += uint64(have)

	r.offer = m.offer
	switch {
	case have == wanted:
		p.endReceive(from, r)
	case from.failed != nil:
		p.fail(r, from.failed)
	default:
		r.stage, r.missing, r.streamed = receiving, wanted-have, 0
		p.transfers++
		p.plan(from, span{request: r, offset: have, length: r.missing})
	}
}

// received notes the arrival of n more bytes.
func (p *PML) received(from *peer, r *request, n int) {
	if r.missing -= n; r.missing == 0 {
		p.transfers--
		p.endReceive(from, r)
	}
}

func (p *PML) endReceive(from *peer, r *request) {
	if r.offer.sender != 0 {
		p.tell(from, header{kind: frameFinished, sender: r.offer.sender})
	}
	p.complete(r)
}
