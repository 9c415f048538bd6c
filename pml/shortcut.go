package pml

// Calls are most of what a short message costs, so the commonest case, an eager
// message for the oldest receive, which it fits, goes in a straight line.

// A Glimpse is what TryReceive saw.
type Glimpse uint8

// Anything but Received leaves the buffer and the message as they were.
const (
	Received   Glimpse = iota
	NotYet             // try again, or give up and call Receive
	NoShortcut         // call Receive
)

// TryReceive receives a message from a named peer if that can be done at once,
// with no request. It does none of the work of Progress.
func (p *PML) TryReceive(from Envelope, b Buffer) (glimpse Glimpse, tag int32, count int) {
	// A long message comes in several frames, and is best met by a posted receive.
	if from.Peer == AnyPeer || len(b.Bytes) >= 2*shortestFrame || p.posted.len()|p.unexpected[lane(from.Context)].bytes != 0 {
		return NoShortcut, 0, 0
	}
	peer := p.peers[from.Peer]
	if peer == nil || peer.direct == nil || peer.broken != nil {
		return NoShortcut, 0, 0
	}
	raw, body := peer.direct.Peek()
	if raw == nil {
		return NotYet, 0, 0
	}
	if tag, count = p.deliver(peer, raw, body, &from, &b); tag < 0 {
		return NoShortcut, 0, 0
	}
	peer.direct.Consume()
	p.Flush()
	return Received, tag, count
}

// deliver copies a frame into a receive's buffer if it is an eager message that
// matches, with nothing amiss. Otherwise the tag is negative.
func (p *PML) deliver(from *peer, raw, body []byte, want *Envelope, b *Buffer) (tag int32, count int) {
	if len(raw) != shortHeader+lane(want.Context)*labelBytes || frameKind(raw[0]) != frameEager ||
		len(raw) > shortHeader && decodeLabel(raw[shortHeader:]) != b.Type.Label ||
		!p.ordinary.has(want.Context) && !p.admitToShortcuts(want.Context) {
		return -1, 0
	}
	tag, context, signature := decodeMatching(raw)
	account, cost := payloadAccount(context), holdingCost(len(body))
	loan := &from.loans[account]
	count, whole := b.Type.elements(len(body))
	if tag < 0 || !want.accepts(Envelope{context, from.rank, tag}) || loan.unspent < cost ||
		signature != b.Type.Signature || !whole || len(body) > len(b.Bytes) {
		return -1, 0
	}
	loan.unspent -= cost
	from.unanswered = false
	from.traffic.Received[Eager].Add(Tally{1, uint64(len(body))})
	p.sizes[sizeClassOf(len(body))]++
	if budget := &p.budgets[account]; loan.lent <= budget.reserve && loan.need == 0 {
		loan.lent -= cost // all that repay would do
	} else {
		p.repay(from, account, cost)
	}
	from.unpack(b, body, 0)
	return tag, count
}
