package pml

import "slices"

// The Supervisor alone records which contexts have ended, so that any number of them cost
// nothing here. Operations cannot start in one, and its messages are dropped as they arrive.

// A contextCache remembers contexts that were found open, so that a message pays one
// comparison whatever has become of other contexts. Its index gives a context's low byte,
// so it can hold them with the lowest bit set, which makes its zero value empty.
type contextCache [256]uint64

func (c *contextCache) has(context uint64) bool { return c[uint8(context)] == context|1 }
func (c *contextCache) add(context uint64)      { c[uint8(context)] = context | 1 }
func (c *contextCache) remove(context uint64)   { c[uint8(context)] = 0 }

// An endingSupervisor is a Supervisor that ends contexts.
type endingSupervisor interface {
	Ended(context uint64) (int32, error)
}

// covers treats tags as a sequence that wraps around.
func abortCovers(from, tag int32) bool { return from == AnyTag || (tag-from)&(1<<30) == 0 }

// refusal returns why an operation cannot start, or nil.
func (p *PML) contextError(e Envelope) error {
	if p.openContexts.has(e.Context) || p.closed != nil {
		return p.closed
	}
	end := p.endedContexts[e.Context]
	if s, ok := p.config.Supervisor.(endingSupervisor); ok && end.err == nil {
		end.from, end.err = s.Ended(e.Context)
	}
	if end.err == nil {
		p.openContexts.add(e.Context)
	} else if abortCovers(end.from, e.Tag) {
		return end.err
	}
	return nil
}

// AbortContext follows the [Supervisor]'s ending of a context. Operations in it that have
// not matched end with err: all of them if from is AnyTag, and otherwise those with that
// tag or a later one. Flush must follow.
func (p *PML) AbortContext(context uint64, from int32, err error) {
	p.openContexts.remove(context)
	for r := range p.requests.all() {
		if r.envelope.Context == context && abortCovers(from, r.envelope.Tag) {
			p.withdraw(r, err)
		}
	}
	p.dropHeld(func(e Envelope) bool { return e.Context == context && abortCovers(from, e.Tag) })
}

// CloseContexts is like AbortContext for whole contexts, but operations that have
// started go on.
func (p *PML) CloseContexts(contexts ...uint64) {
	for _, context := range contexts {
		p.openContexts.remove(context)
	}
	p.dropHeld(func(e Envelope) bool { return slices.Contains(contexts, e.Context) })
}

func (p *PML) dropHeld(ended func(Envelope) bool) {
	for lane := range p.unexpected {
		q := &p.unexpected[lane]
		for _, n := range slices.Collect(q.indexes[exact].all(exact)) {
			if p.droppable(n.envelope, &n.item) && ended(n.envelope) {
				q.remove(n)
				p.releaseHeld(n)
			}
		}
	}
}

// droppable is false for a message whose sender awaits an answer. That one is held
// until the sender hears of the abort too, and asks for it back, or fails.
func (p *PML) droppable(e Envelope, m *message) bool {
	return m.offer.sender == 0 || p.peers[e.Peer].failed != nil
}
