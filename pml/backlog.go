package pml

import "errors"

// Matching without credit.
//
// A sender that is refused credit even for an announcement keeps its sends in a backlog, and
// proposes them one at a time (framePropose). The receiver accepts a proposal only if a posted
// receive matches it on arrival (frameProposalReply). It keeps nothing of a refused proposal, so
// proposals need no credit.
//
// A send that is waiting to be proposed is "due". Only the oldest send with each context and tag
// can be due, which keeps MPI's order. A send whose proposal finds no receive stops being due,
// until a later receive asks for it with frameWanted.
//
// Invariant: if MPI's order lets a posted receive match a message in a backlog, then that message
// is due, or a frameWanted that will make it due is on its way. Such a pair of receive and message
// comes about in four ways, and each keeps the invariant:
//
//   - The message joins the backlog. It is due at once, unless an older message has its tag.
//   - The receive is posted. It sends frameWanted to each backlog that it could match.
//   - An older message leaves. The next with its tag, and the next in its context, become due.
//   - An older receive leaves. That receive had AnyTag, or it would have matched the message
//     itself. A proposal that is refused because of such a receive (flagOldest) stays due.
//
// None of these frames needs credit, so a posted receive finds a started send at any limit and with
// any number of ranks. This file is the sender's side, and proposal.go the receiver's.

// A backlog indexes the queued sends of one lane to one peer. It is open from the refusal of credit
// for an announcement until no send is left. The sends stay in the lane's queue too, and leave from
// its front whenever there is credit.
type backlog struct {
	open          bool
	byTag         index[*request]
	byContext     index[*request]
	due           chain[*request] // to be proposed, in this order
	proposed      *request        // awaits its reply, and until then nothing in the lane leaves
	joined        uint64          // sends added so far, which numbers them in place.order
	unpaidThrough uint64          // sends up to this number leave without credit; see onWanted
}

// A send's node has four pairs of links. The lane's queue uses the exact pair, and each part of a
// backlog one of the others. The first two are also the patterns of byTag and byContext.
const (
	tagLink     = anyPeer
	contextLink = anyPeer | anyTag
	dueLink     = anyTag
)

// linked reports whether a send is in the chain that uses a link. With tagLink, that is whether the
// send is in a backlog.
func (r *request) linked(link pattern) bool { return r.place.links[link].next != nil }

func (b *backlog) isOpen() bool { return b != nil && b.open }

// openBacklog puts a lane's queued sends in its backlog.
func (p *PML) openBacklog(to *peer, lane int) {
	if to.backlogs[lane] == nil {
		to.backlogs[lane] = &backlog{}
	}
	b, sends := to.backlogs[lane], &to.sends[lane]
	b.open = true
	for n := sends.first; n != nil; n = sends.after(n, exact) {
		b.add(n.item)
	}
}

// add puts a send in the backlog, and makes it due unless an older send has its context and tag.
func (b *backlog) add(r *request) {
	b.joined++
	r.place.order = b.joined
	b.byTag.insert(&r.place, tagLink)
	b.byContext.insert(&r.place, contextLink)
	if b.oldest(r.envelope) == r {
		b.makeDue(r)
	}
}

// oldest returns the first send that a receive with e's context and tag would get, or nil.
func (b *backlog) oldest(e Envelope) *request {
	x, link := &b.byTag, tagLink
	if e.Tag == AnyTag {
		x, link = &b.byContext, contextLink
	}
	if n := x.oldest(e.withWildcards(link), link); n != nil {
		return n.item
	}
	return nil
}

// makeDue queues a send to be proposed, unless it is nil or due already.
func (b *backlog) makeDue(r *request) {
	if r != nil && !r.linked(dueLink) {
		b.due.push(&r.place, dueLink)
	}
}

// leaveBacklog takes a send out of its backlog, and makes due the sends that were next behind it.
// After the last send it closes the backlog, and tells the receiver.
func (p *PML) leaveBacklog(to *peer, r *request) {
	b, anyTagged := to.backlogs[lane(r.envelope.Context)], r.envelope.withWildcards(anyTag)
	firstWithTag, firstInContext := b.oldest(r.envelope) == r, b.oldest(anyTagged) == r
	b.byTag.remove(&r.place, tagLink)
	b.byContext.remove(&r.place, contextLink)
	if r.linked(dueLink) {
		b.due.remove(&r.place, dueLink)
	}
	if firstWithTag {
		b.makeDue(b.oldest(r.envelope))
	}
	if firstInContext {
		b.makeDue(b.oldest(anyTagged))
	}
	if b.byTag.count == 0 {
		b.open = false
		p.queueControl(to, header{kind: frameBacklogEmpty, account: payloadAccount(r.envelope.Context)})
	}
}

// propose sends a proposal for the first send that is due, in a lane that lacks credit. It returns
// noCredit if none is due.
func (p *PML) propose(to *peer, lane int) sendOutcome {
	b := to.backlogs[lane]
	if b.due.first == nil {
		return noCredit
	}
	// The frameBacklogEmpty of an earlier backlog must arrive first.
	p.flushControl(to)
	if !to.control.Empty() {
		return noRoom
	}
	r := b.due.first.item
	h := r.matchingHeader()
	p.makeAnnouncement(to, r, &h, true)
	h.kind = framePropose
	if b.oldest(r.envelope.withWildcards(anyTag)) == r {
		h.flags |= flagOldest
	}
	if p.config.Trace != nil {
		p.config.Trace(Event{Step: Offered})
	}
	accepted := to.endpoint.Send(h.encode(&p.scratch), p.payloadPrefix(&r.buffer, min(h.length, PreviewBytes)))
	if !accepted {
		return noRoom
	}
	r.stage = proposed
	b.proposed = r
	to.proposals++
	p.traceLeft(to, r)
	return awaitingReply
}

// onProposalReply ends a lane's wait for its proposal. A send that has matched goes on as an
// announced rendezvous. A refused send stays in the backlog.
func (p *PML) onProposalReply(from *peer, h *header) error {
	b := from.backlogs[h.account.lane()]
	if b == nil || b.proposed == nil {
		return errors.New("a reply to no proposal")
	}
	r := b.proposed
	b.proposed = nil
	p.activate(from)
	if h.flags&flagRefused == 0 {
		from.proposals--
		from.traffic.Sent.Add(Tally{1, uint64(len(r.buffer.Bytes))})
		r.err = nil // it has matched, so it is too late to withdraw it
		p.announcementSent(from, r)
		return nil
	}
	r.stage = queued
	r.deregister(from)
	if h.flags&flagOldest == 0 {
		b.due.remove(&r.place, dueLink)
	} else { // r stays due, behind the send that a receive for any tag must get
		first := b.oldest(r.envelope.withWildcards(anyTag))
		if first.linked(dueLink) {
			b.due.remove(&first.place, dueLink)
		}
		b.due.push(&first.place, dueLink)
		b.due.first = &first.place
	}
	if err := r.err; err != nil { // it was withdrawn meanwhile
		p.withdraw(r, err)
	}
	return nil
}

// onWanted makes due the send that a new receive would get.
//
// A probe that does not wait is gone before any proposal could reach it, and can find only a
// message that the receiver holds. So it asks with flagUnpaid, and then the wanted send and the
// sends ahead of it are announced without credit. That may take the receiver past its limit.
func (p *PML) onWanted(from *peer, h *header) {
	b := from.backlogs[lane(h.context)]
	if !b.isOpen() {
		return
	}
	wanted := Envelope{Context: h.context, Tag: h.tag}
	if h.flags&flagAnyTag != 0 {
		wanted.Tag = AnyTag
	}
	if r := b.oldest(wanted); r != nil {
		b.makeDue(r)
		if h.flags&flagUnpaid != 0 {
			b.unpaidThrough = max(b.unpaidThrough, r.place.order)
		}
		p.activate(from)
	}
}

// maySendUnpaid reports whether a send may be announced without credit.
func (to *peer) maySendUnpaid(r *request) bool {
	return r.linked(tagLink) && r.place.order <= to.backlogs[lane(r.envelope.Context)].unpaidThrough
}
