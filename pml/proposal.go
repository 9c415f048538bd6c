package pml

import (
	"errors"
	"slices"
)

// The receiver's side of matching without credit, which backlog.go explains.

// A remoteBacklog is what a receiver knows of a peer's backlog in one lane.
type remoteBacklog struct {
	open bool // from its first proposal until frameBacklogEmpty

	// asked holds the flags of each frameWanted sent since the last refusal, by its context and
	// tag. Only a refusal makes a send stop being due, so until the next refusal, asking again
	// would change nothing.
	asked map[Envelope]frameFlags
}

// onProposal matches a proposed message with a posted receive, or else refuses it and keeps nothing
// of it. Either way it queues a reply.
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
	p.moves++ // even a refused proposal is progress, for a receive that awaits a later one
	from.arrivals++
	m.ordinal = from.arrivals
	m.offer.flags |= flagUnpaid
	reply := header{kind: frameProposalReply, account: payloadAccount(e.Context), flags: flagRefused}
	for r := p.posted.match(e); r != nil; r = p.posted.match(e) {
		// A proposal is the oldest message with its tag, but a receive with AnyTag must get the
		// oldest in the context.
		if r.envelope.Tag == AnyTag && h.flags&flagOldest == 0 {
			reply.flags |= flagOldest
			break
		}
		p.posted.remove(r)
		if r.isClaim {
			taken := p.completeClaim(r, e, &m)
			if !taken {
				continue
			}
		}
		delete(b.asked, e.withWildcards(anyPeer))
		reply.flags = 0
		p.queueControl(from, reply)
		if r.isClaim {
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

// forgetBacklog records that a peer has no backlog in a lane.
func (p *PML) forgetBacklog(from *peer, lane int) {
	if from.remoteBacklogs[lane].open {
		from.remoteBacklogs[lane] = remoteBacklog{}
		p.backlogged[lane] = slices.DeleteFunc(p.backlogged[lane], func(other *peer) bool { return other == from })
	}
}

// askBacklogs sends frameWanted, for a receive with envelope e, to each backlog that might have its
// message. With flagUnpaid it asks that the message be announced even without credit.
func (p *PML) askBacklogs(e Envelope, flags frameFlags) {
	if e.Peer != AnyPeer {
		p.askBacklog(p.peers[e.Peer], e, flags)
		return
	}
	for _, from := range p.backlogged[lane(e.Context)] {
		p.askBacklog(from, e, flags)
	}
}

// askBacklog sends frameWanted to one peer, unless the peer has no backlog or has been asked the
// same already.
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
