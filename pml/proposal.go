package pml

import (
	"errors"
	"slices"
)

// The receiver's side of matching without credit; backlog.go explains it.

// A remoteBacklog is what a receiver knows of one lane of a peer's backlog.
type remoteBacklog struct {
	open bool // from its first proposal until frameBacklogEmpty

	// asked holds the flags of each frameWanted since the last refusal. Only a refused
	// message stops being due, so until there is one, asking again would change nothing.
	asked map[Envelope]frameFlags
}

func (p *PML) onProposal(from *peer, h *header, body []byte) error {
	m := h.announcement(body)
	if !m.isRendezvous() || !m.valid() {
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
	reply := header{kind: frameProposalReply, account: payloadAccount(e.Context), flags: flagRefused}
	for r := p.posted.match(e); r != nil; r = p.posted.match(e) {
		// A proposal is the oldest message with its tag, but may not be the oldest of all.
		if r.envelope.Tag == AnyTag && h.flags&flagOldest == 0 {
			reply.flags |= flagOldest
			break
		}
		if p.posted.remove(r); r.isClaim && !p.completeClaim(r, e, &m) {
			continue
		}
		delete(b.asked, e.withWildcards(anyPeer))
		reply.flags = 0
		if p.queueControl(from, reply); r.isClaim {
			r.held = p.holdMessage(from, e, &m)
		} else {
			p.deliver(r, e, &m)
		}
		return nil
	}
	b.asked = nil
	p.queueControl(from, reply)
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
func (p *PML) askBacklogs(e Envelope, flags frameFlags) {
	if e.Peer != AnyPeer {
		p.askBacklog(p.peers[e.Peer], e, flags)
		return
	}
	for _, from := range p.backlogged[lane(e.Context)] {
		p.askBacklog(from, e, flags)
	}
}

func (p *PML) askBacklog(from *peer, e Envelope, flags frameFlags) {
	b, key := &from.remoteBacklogs[lane(e.Context)], e.withWildcards(anyPeer)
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
	p.queueControl(from, h)
}
