package pml

import "slices"

// A context is ordinary, aborted or closed.
//
// An aborted one has an entry in PML.aborts, which gives its operations their error.
// A closed one has no state here at all, so that any number of them cost nothing:
// only the Supervisor knows it. Messages for either are dropped as they arrive.

// An abortedRange is all of a context, or the part of it from some tag on.
type abortedRange struct {
	from int32
	err  error
}

// covers treats tags as a sequence that wraps around.
func (a abortedRange) covers(tag int32) bool { return a.from == AnyTag || (tag-a.from)&(1<<30) == 0 }

// A contextCache remembers contexts that were found ordinary, so that a message pays
// one comparison whatever has become of other contexts. It holds their complements,
// which makes its zero value empty.
type contextCache [256]uint64

func (c *contextCache) has(context uint64) bool { return c[uint8(context)] == ^context }
func (c *contextCache) add(context uint64)      { c[uint8(context)] = ^context }
func (c *contextCache) remove(context uint64)   { c[uint8(context)] = 0 }

// A closingSupervisor is a Supervisor that closes contexts.
type closingSupervisor interface {
	Closed(context uint64) error
}

// AbortContext makes operations in a context end with err, now and in future, if they
// have not matched: all of them if from is AnyTag, and otherwise those with that tag
// or a later one. It reports whether that is news. Flush must follow.
func (p *PML) AbortContext(context uint64, from int32, err error) bool {
	if old, ok := p.aborts[context]; ok && (old.from == AnyTag || from != AnyTag && old.covers(from)) {
		return false
	}
	aborted := abortedRange{from, err}
	if p.closed(context) == nil { // else nothing would delete the entry
		if p.aborts == nil {
			p.aborts = map[uint64]abortedRange{}
		}
		p.aborts[context] = aborted
	}
	p.ordinary.remove(context)
	for r := range p.requests.all() {
		if r.envelope.Context == context && aborted.covers(r.envelope.Tag) {
			p.withdraw(r, err)
		}
	}
	p.dropHeld(lane(context), func(e Envelope) bool { return e.Context == context && aborted.covers(e.Tag) })
	return true
}

// Ban is AbortContext.
//
// Deprecated: Use [PML.AbortContext].
func (p *PML) Ban(context uint64, from int32, err error) bool {
	return p.AbortContext(context, from, err)
}

// CloseContexts forgets contexts that the [Supervisor] has closed, and drops their
// unreceived messages. Operations that have started go on. Flush must follow.
func (p *PML) CloseContexts(contexts ...uint64) {
	for _, context := range contexts {
		delete(p.aborts, context)
		p.ordinary.remove(context)
	}
	for lane := range p.unexpected {
		p.dropHeld(lane, func(e Envelope) bool { return slices.Contains(contexts, e.Context) })
	}
}

func (p *PML) dropHeld(lane int, ended func(Envelope) bool) {
	q := &p.unexpected[lane]
	if q.bytes == 0 {
		return
	}
	for _, n := range slices.Collect(q.indexes[exact].all(exact)) {
		if p.droppable(n.envelope, &n.item) && ended(n.envelope) {
			q.unlist(n)
			p.release(n)
		}
	}
}

// droppable is false for a message whose sender awaits an answer. That one is held
// until the sender hears of the abort too, and asks for it back, or fails.
func (p *PML) droppable(e Envelope, m *message) bool {
	return m.offer.sender == 0 || p.peers[e.Peer].failed != nil
}

// aborted returns why an operation cannot start, or nil.
func (p *PML) aborted(e *Envelope) error {
	if p.ordinary[uint8(e.Context)] == ^e.Context { // has, written out so that this is inlined
		return nil
	}
	return p.lookUpAbort(e)
}

func (p *PML) lookUpAbort(e *Envelope) error {
	if p.admitToShortcuts(e.Context) {
		return nil
	}
	if a, ok := p.aborts[e.Context]; ok && a.covers(e.Tag) {
		return a.err
	}
	return p.closed(e.Context)
}

// admitToShortcuts reports whether a context that is not in the cache may take the
// shortcuts, and if so adds it.
func (p *PML) admitToShortcuts(context uint64) bool {
	if _, aborted := p.aborts[context]; aborted || p.config.Synchronous || p.config.Trace != nil || p.closed(context) != nil {
		return false
	}
	p.ordinary.add(context)
	return true
}

func (p *PML) closed(context uint64) error {
	if s, ok := p.config.Supervisor.(closingSupervisor); ok {
		return s.Closed(context)
	}
	return nil
}
