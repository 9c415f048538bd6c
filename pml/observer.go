package pml

import (
	"cmp"
	"fmt"
)

// The layers above build requests out of others: one that stands for many messages, or a message
// that nobody waits for. They learn of each completion through an Observer, and complete a promise.

// An Observer is given the result of a request as the request completes. Unlike a [Watcher], it does
// not keep anybody from waiting for the request or taking its result. It is called from inside the
// PML, where it may call only [PML.Resolve].
type Observer interface {
	Observe(p *PML, result Result)
}

// Incomplete reports whether a request has yet to complete, even if it is watched or abandoned.
func (p *PML) Incomplete(id ID) bool {
	r := p.requests.find(id)
	return r != nil && r.stage != complete
}

// Observe gives an incomplete request its one observer.
func (p *PML) Observe(id ID, o Observer) {
	r := p.requests.find(id).withTransfer()
	r.annotated, r.observer = true, o
}

// Detach abandons a request that has just been started, and has its result go to o instead. If the
// request is complete already, that happens before Detach returns.
func (p *PML) Detach(id ID, o Observer) {
	if result, complete := p.Take(id); complete {
		o.Observe(p, result)
		return
	}
	p.Observe(id, o)
	p.Abandon(id)
}

// Guard returns a promise that stands in for messages with the envelope e that have yet to start. It
// fails when they would, because the peer has failed or the context has ended, and that may be at once.
// Its result goes to o, as after Detach.
func (p *PML) Guard(e Envelope, o Observer) ID {
	r := p.newRequest(e, Buffer{})
	id := r.id
	r.stage, r.isGuard = promised, true
	if err := cmp.Or(p.contextError(e), p.peer(e.Peer).failed); err != nil {
		p.fail(r, err)
	}
	p.Detach(id, o)
	return id
}

// PromiseFor is [PML.Promise] with a purpose, whose text [PML.Unfinished] gives for stall reports. The
// peer's failure does not complete it: its maker learns of that from the requests that it stands for,
// which may still use messages that have arrived.
func (p *PML) PromiseFor(peer int, purpose fmt.Stringer) ID {
	id := p.Promise(peer)
	r := p.requests.find(id).withTransfer()
	r.annotated, r.purpose = true, purpose
	return id
}

// hasPurpose reports whether r is an incomplete promise from PromiseFor.
func (r *request) hasPurpose() bool { return r.annotated && r.purpose != nil }

// Resolve is [PML.Fulfil] for a caller that made the promise itself, whatever the result's Peer.
func (p *PML) Resolve(id ID, result Result) {
	if r := p.requests.find(id); r != nil && r.stage == promised {
		r.setResult(result)
		p.complete(r)
	}
}
