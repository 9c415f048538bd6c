package pml

import "slices"

// The Supervisor records which contexts have ended, so that ended contexts take no memory here. No
// operation can start in an ended context, and its messages are dropped as they arrive.

// A contextCache is a direct-mapped cache of contexts that were found open, so that the check costs
// a message one comparison, whatever has become of other contexts. A context's low byte is its
// index, so an entry need not keep the lowest bit. That bit is always set, which makes a zero entry
// match no context.
type contextCache [256]uint64

func (c *contextCache) has(context uint64) bool { return c[uint8(context)] == context|1 }
func (c *contextCache) add(context uint64)      { c[uint8(context)] = context | 1 }
func (c *contextCache) remove(context uint64)   { c[uint8(context)] = 0 }

// A contextEnd says that a context has ended with err, for the tag from and all later tags. The
// zero value means that the context is open.
type contextEnd struct {
	from int32
	err  error
}

// An endingSupervisor is a Supervisor with the optional method Ended.
type endingSupervisor interface {
	Ended(context uint64) (int32, error)
}

// abortCovers reports whether aborting a context from one tag on affects another tag. Tags count as
// 31-bit sequence numbers that wrap around, so the half of them that starts at from is covered.
func abortCovers(from, tag int32) bool { return from == AnyTag || (tag-from)&(1<<30) == 0 }

// contextError returns why no operation with envelope e can start: the PML is closed, or the
// context has ended for that tag. Otherwise it returns nil, and caches the context if it is wholly
// open.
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

// AbortContext tells the PML that the [Supervisor] has ended a context. Operations in the context
// that have not matched end with err: all of them if from is AnyTag, and otherwise those with that
// tag or a later one. The unexpected messages with those tags are dropped. Flush must follow.
func (p *PML) AbortContext(context uint64, from int32, err error) {
	p.openContexts.remove(context)
	for r := range p.requests.all() {
		if r.envelope.Context == context && abortCovers(from, r.envelope.Tag) {
			p.withdraw(r, err)
		}
	}
	p.dropHeld(func(e Envelope) bool { return e.Context == context && abortCovers(from, e.Tag) })
}

// CloseContexts tells the PML that the [Supervisor] has ended some whole contexts, and drops their
// unexpected messages. Unlike AbortContext, it lets operations that have started go on.
func (p *PML) CloseContexts(contexts ...uint64) {
	for _, context := range contexts {
		p.openContexts.remove(context)
	}
	p.dropHeld(func(e Envelope) bool { return slices.Contains(contexts, e.Context) })
}

// dropHeld drops the unexpected messages that are droppable and whose envelopes satisfy ended.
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

// droppable reports whether a message in an ended context can be dropped without telling its
// sender. A message whose sender awaits an answer cannot. It is held until the sender learns of the
// abort too and cancels it, or until the sender fails.
func (p *PML) droppable(e Envelope, m *message) bool {
	return m.offer.sender == 0 || p.peers[e.Peer].failed != nil
}
