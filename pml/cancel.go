package pml

// Cancel withdraws a request that has not matched, which then completes with [ErrCancelled]. A
// request that has matched runs to its end, as does an eager send whose first frame has left,
// unless it is synchronous. For an announced or proposed send only the receiver knows whether it
// has matched, so the outcome waits for the receiver's answer. Cancel reports whether the request
// was live.
func (p *PML) Cancel(id ID) (live bool) {
	r := p.requests.find(id)
	if r == nil || r.abandoned {
		return p.Complete(id) // true for a receipt
	}
	if r.stage == awaitingFreeBuffer {
		r = r.sibling
	}
	if r.stage == posted && r.isClaim { // a probe that did not wait, and is likely to be repeated
		p.askBacklogs(r.envelope, flagUnpaid)
	}
	p.withdraw(r, ErrCancelled)
	p.Flush()
	return true
}

// withdraw ends a request with err if it has not matched. Where that is not known yet, it leaves
// err in the request for the code that finds out.
func (p *PML) withdraw(r *request, err error) {
	switch r.stage {
	case posted:
		p.posted.remove(r)
		p.fail(r, err)
	case queued:
		to := p.peers[r.envelope.Peer]
		p.dequeueSend(to, r)
		p.endSend(to, r, err)
		p.activate(to) // the next in line may need less credit
	case proposed: // it may have matched; see onProposalReply
		r.err = err
	case sendingEager:
		if r.synchronous { // it may have matched; see transmitRest
			r.err = err
		}
	case announced:
		r.stage, r.err = cancelling, err
		p.queueControl(p.peers[r.envelope.Peer], header{kind: frameCancel, tag: r.envelope.Tag, context: r.envelope.Context, sender: r.id})
	case promised:
		if r.isGuard {
			p.fail(r, err)
		}
	case cancelling, finishing, awaitingFreeBuffer, receiving, complete:
	}
}

// onCancel drops the announcement that a sender has cancelled, and answers with frameCancelled. If
// the message is not in the unexpected queue it has matched, and frameFinished is the answer.
func (p *PML) onCancel(from *peer, h *header) {
	q := &p.unexpected[lane(h.context)]
	if n := q.findAnnouncement(Envelope{h.context, from.rank, h.tag}, h.sender); n != nil && h.sender != 0 {
		q.remove(n)
		p.releaseHeld(n)
		p.queueControl(from, header{kind: frameCancelled, sender: h.sender})
	}
}
