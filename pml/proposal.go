package pml

import (
	"errors"
	"slices"
)

// The receiver's side of matching without credit; backlog.go explains it.

// A remoteBacklog is what a receiver knows of one lane of a peer's backlog.
type remoteBacklog struct {
	open bool // from its first proposal until frameDrained

	// asked holds the flags of each frameWanted since the last refusal. Only a refused
	// message stops being due, so until there is one, asking again would change nothing.
	asked map[Envelope]frameFlags
}

func (p *PML) onProposal(from *peer, h *header, body []byte) error {
	m := h.announcement(body)
	if !m.bare() || !m.possible() {
		return errors.New("an impossible proposal")
	}
	e, b := Envelope{h.context, from.rank, h.tag}, &from.remoteBacklogs[lane(h.context)]
	if !b.open {
		b.open = true
		p.backlogged[lane(e.Context)] = append(p.backlogged[lane(e.Context)], from)
	}
	p.moves++ // a receive may be waiting for a later one
	from.arrivals++
	m.ordinal, m.offer.flags = from.arrivals, m.offer.flags|flagUnpaid
	verdict := header{kind: frameVerdict, account: payloadAccount(e.Context), flags: flagRefused}
	for r := p.posted.oldest(e); r != nil; r = p.posted.oldest(e) {
		// A proposal is the oldest message with its tag, but may not be the oldest of all.
		if r.envelope.Tag == AnyTag && h.flags&flagFirst == 0 {
			verdict.flags |= flagFirst
			break
		}
		if p.posted.remove(r); r.claims && !p.look(r, e, &m) {
			continue
		}
		delete(b.asked, e.under(anyPeer))
		verdict.flags = 0
		if p.tell(from, verdict); r.claims {
			r.held = p.hold(from, e, &m)
		} else {
			p.match(r, e, &m)
		}
		return nil
	}
	b.asked = nil
	p.tell(from, verdict)
	return nil
}

// forgetBacklog notes that a lane of a peer has no backlog.
func (p *PML) forgetBacklog(from *peer, lane int) {
	if from.remoteBacklogs[lane].open {
		from.remoteBacklogs[lane] = remoteBacklog{}
		p.backlogged[lane] = slices.DeleteFunc(p.backlogged[lane], func(other *peer) bool { return other == from })
	}
}

// want asks for a receive's message from each backlog that might have it. With
// flagUnpaid it asks that the message be announced, credit or none.
func (p *PML) want(e Envelope, flags frameFlags) {
	if e.Peer != AnyPeer {
		p.wantFrom(p.peers[e.Peer], e, flags)
		return
	}
	for _, from := range p.backlogged[lane(e.Context)] {
		p.wantFrom(from, e, flags)
	}
}

func (p *PML) wantFrom(from *peer, e Envelope, flags frameFlags) {
	b, key := &from.remoteBacklogs[lane(e.Context)], e.under(anyPeer)
	if before, asked := b.asked[key]; !b.open || asked && flags&^before == 0 {
		return
	}
	if b.asked == nil {
		b.asked = map[Envelope]frameFlags{}
	}
	b.asked[key] = flags
	h := header{kind: frameWanted, flags: flags, context: e.Context, tag: e.Tag}
	if e.Tag == AnyTag {
		h.flags, h.tag = flags|flagAnyTag, 0
	}
	p.tell(from, h)
}
