package pml

// Cancel withdraws a request that has not matched, which then completes with
// [ErrCancelled]; one that has matched runs to its end. An announced send needs
// its receiver's word on which of the two it is.
func (p *PML) Cancel(id ID) (live bool) {
	r := p.live(id)
	if r == nil {
		return false
	}
	switch r.stage {
	case posted:
		p.posted.remove(r)
		p.fail(r, ErrCancelled)
	case queued:
		to := p.peers[r.envelope.Peer]
		to.sends[lane(r.envelope.Context)].remove(&r.node, exact)
		p.endSend(to, r, ErrCancelled)
		p.activate(to) // the next in line may need less credit
	case announced:
		r.stage = cancelling
		p.tell(p.peers[r.envelope.Peer], header{kind: frameCancel, tag: r.envelope.Tag, context: r.envelope.Context, sender: id})
	case cancelling, finishing, receiving, complete:
	}
	p.flush()
	return true
}

// onCancel answers only if the message is still held. Otherwise it has matched,
// and frameFinished is the answer.
func (p *PML) onCancel(from *peer, h *header) {
	if n := p.unexpected.announced(Envelope{h.context, from.rank, h.tag}, h.sender); n != nil {
		p.discard(from, n)
		p.tell(from, header{kind: frameCancelled, sender: h.sender})
	}
}
