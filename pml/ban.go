package pml

import "slices"

// A ban ends a context, or the part of it from some tag on.
type ban struct {
	from int32
	err  error
}

// covers treats tags as a sequence that wraps around.
func (b ban) covers(tag int32) bool { return b.from == AnyTag || (tag-b.from)&(1<<30) == 0 }

// Ban makes operations in a context end with err, now and in future, if they have
// not matched: all of them if from is AnyTag, and otherwise those with that tag or
// a later one. It reports whether that is news. Flush must follow.
func (p *PML) Ban(context uint64, from int32, err error) bool {
	if old, ok := p.bans[context]; ok && (old.from == AnyTag || from != AnyTag && old.covers(from)) {
		return false
	}
	if p.bans == nil {
		p.bans = map[uint64]ban{}
	}
	b := ban{from, err}
	p.bans[context], p.careful = b, true
	for r := range p.requests.all() {
		if r.envelope.Context == context && b.covers(r.envelope.Tag) {
			p.withdraw(r, err)
		}
	}
	p.dropUnwanted(&p.unexpected[lane(context)])
	return true
}

func (p *PML) dropUnwanted(q *unexpectedQueue) {
	for _, n := range slices.Collect(q.indexes[exact].all(exact)) {
		if p.unwanted(n.envelope, &n.item) {
			q.unlist(n)
			p.release(n)
		}
	}
}

func (p *PML) banned(e Envelope) error {
	if p.careful {
		if b, ok := p.bans[e.Context]; ok && b.covers(e.Tag) {
			return b.err
		}
	}
	return nil
}

// unwanted spares an announcement, so that its sender can ask for it back once
// it hears of the ban. One that has failed never will.
func (p *PML) unwanted(e Envelope, m *message) bool {
	return p.banned(e) != nil && (m.offer.sender == 0 || p.peers[e.Peer].failed != nil)
}

// wary reports, if p.careful, whether a context must do without the shortcuts.
func (p *PML) wary(context uint64) bool {
	_, banned := p.bans[context]
	return banned || p.config.Synchronous || p.config.Trace != nil
}
