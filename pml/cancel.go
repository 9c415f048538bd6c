package pml

// Cancel withdraws a request that has not matched, which then completes with
// [ErrCancelled]; one that has matched runs to its end. An announced or proposed send
// needs its receiver's word on which of the two it is. An eager send whose first frame has
// left runs to its end too.
func (p *PML) Cancel(id ID) (live bool) {
	r := p.requests.find(id)
	if r == nil || r.abandoned {
		return p.Complete(id) // as a receipt is
	}
	if r.stage == shadowing {
		r = r.companion
	}
	if r.stage == posted && r.claims { // a probe that did not wait, and is likely to be repeated
		p.want(r.envelope, flagUnpaid)
	}
	p.withdraw(r, ErrCancelled)
	p.Flush()
	return true
}

func (p *PML) withdraw(r *request, err error) {
	switch r.stage {
	case posted:
		p.posted.remove(r)
		p.fail(r, err)
	case queued:
		to := p.peers[r.envelope.Peer]
		p.dequeue(to, r)
		p.endSend(to, r, err)
		p.activate(to) // the next in line may need less credit
	case proposed: // it may have matched; see onVerdict
		r.err = err
	case departing:
		if r.synchronous { // it may have matched; see departRest
			r.err = err
		}
	case announced:
		r.stage, r.err = cancelling, err
		p.tell(p.peers[r.envelope.Peer], header{kind: frameCancel, tag: r.envelope.Tag, context: r.envelope.Context, sender: r.id})
	case cancelling, finishing, shadowing, receiving, promised, complete:
	}
}

// onCancel answers only if the message is still held. Otherwise it has matched,
// and frameFinished is the answer.
func (p *PML) onCancel(from *peer, h *header) {
	q := &p.unexpected[lane(h.context)]
	if n := q.announced(Envelope{h.context, from.rank, h.tag}, h.sender); n != nil && h.sender != 0 {
		q.unlist(n)
		p.release(n)
		p.tell(from, header{kind: frameCancelled, sender: h.sender})
	}
}
