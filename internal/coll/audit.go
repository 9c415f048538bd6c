package coll

import (
	"math"

	"github.com/gorun-mpi/mpi/pml"
)

// Ranks whose calls differ mostly find out from the label of a message that they
// receive. But different calls can make different algorithms, and then:
//
//   - A message may never be asked for. Such a stray is looked for at the end of
//     the next call, in any long wait, and in Finalize.
//   - Ranks may wait for each other with nothing sent. So one that has waited long
//     nudges the peers that it waits for, with its label.

const (
	historyLength = 8
	maxNudges     = 4096 // kept; those that are dropped come again
	nudgesAtOnce  = 4
)

type nudgeKey struct {
	team uint64
	peer int32
}

func (r *Registry) keepNudge(key nudgeKey, s sighting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.nudges == nil || len(r.nudges) >= maxNudges {
		r.nudges = map[nudgeKey]sighting{}
	}
	r.nudges[key] = s
}

// own returns this rank's call with that number, which has no kind if it is forgotten.
func (t *Comm) own(sequence int32) sighting {
	if t.executor != nil && t.executor.history[sequence%historyLength].Sequence == sequence {
		return t.executor.history[sequence%historyLength]
	}
	return sighting{Rank: int32(t.rank), Sequence: sequence}
}

func (t *Comm) seen(e pml.Entry) sighting {
	return sighting{Rank: int32(t.members.Rank(e.Peer)), Sequence: e.Tag, Label: e.Label, Signature: e.Signature}
}

// mismatch breaks the team, and returns the breach.
func (t *Comm) mismatch(ours, theirs sighting) *breach {
	n := notice{Reason: mismatched, From: ours.Sequence, Calls: [2]sighting{ours, theirs}}
	t.breakOff(n)
	if b := t.breach.Load(); b != nil && b.Reason == mismatched {
		return b
	}
	return newBreach(n)
}

// compare fails the call if a peer's differs from it.
func (x *executor) compare(peer, sequence int32, label pml.Label, signature uint64) {
	theirs := x.team.seen(pml.Entry{Envelope: pml.Envelope{Peer: peer, Tag: sequence}, Label: label, Signature: signature})
	ours := x.team.own(x.sequence)
	if earlier := x.team.own(sequence & math.MaxInt32); earlier.kind() != 0 {
		ours = earlier
	}
	if x.err != nil || sequence == x.sequence && ours.agrees(theirs) {
		return
	}
	if !notBefore(x.sequence, sequence) { // the peer is ahead, and what it sent for this call says more
		_ = x.engine().Do(takeInArrivals)
		x.team.registry.audit(x.team, false)
	}
	x.err = x.team.mismatch(ours, theirs).report(ours.Sequence)
}

// wrongLength reports the blocks of two ranks whose calls agree in all else.
func (x *executor) wrongLength(peer int32, sent, expected int) {
	ours := x.team.own(x.sequence)
	theirs := ours
	ours.Label[1], theirs.Label[1], theirs.Rank = uint64(expected), uint64(sent), int32(x.team.members.Rank(peer))
	x.err = x.team.mismatch(ours, theirs).report(x.sequence)
}

// lookForStrays checks the calls before this one that did not settle.
func (x *executor) lookForStrays() {
	if x.err != nil {
		return
	}
	settles, doubtful := x.kind.traits().settles, (x.sequence-1-x.settled)&math.MaxInt32
	if settles {
		x.settled = x.sequence
	} else {
		doubtful = min(doubtful, 1) // the others have had their look
	}
	if doubtful == 0 {
		return
	}
	var stray pml.Entry
	found := false
	_ = x.engine().Do(func(p *pml.PML) {
		if settles {
			p.Progress()
		}
		from := x.envelope(pml.AnyPeer)
		for back := min(doubtful, historyLength-1); back > 0 && !found; back-- {
			from.Tag = (x.sequence - back) & math.MaxInt32
			stray, found = p.Oldest(from)
		}
	})
	if found {
		x.err = x.team.mismatch(x.team.own(stray.Tag), x.team.seen(stray)).report(stray.Tag)
	}
}

// Overdue implements progress.Supervised. What it finds breaks the team, and that
// ends the wait.
func (x *executor) Overdue() {
	t := x.team
	if f := t.firstFailure(0); f != nil {
		t.breakOff(notice{Reason: died, From: x.sequence, Culprit: f.Peer})
		return
	}
	t.registry.audit(t, false)
	note := (&notice{Reason: nudged, Team: t.id, Calls: [2]sighting{t.own(x.sequence)}}).encode()
	_ = x.engine().Do(func(p *pml.PML) {
		if b := x.schedule.board; b != nil {
			if peer, found := b.missing(); found {
				p.Note(int(peer), note)
			}
		}
		nudges := 0
		for e := range p.Unfinished() {
			if e.State == pml.Posted && e.Context == t.context(collectives) && nudges < nudgesAtOnce {
				p.Note(int(e.Peer), note)
				nudges++
			}
		}
	})
}

// Audit compares all that peers have said of their calls with this rank's. Final
// means that no rank will make another. It returns a mismatch that no call has.
func (r *Registry) Audit(final bool) error {
	r.audit(nil, final)
	r.mu.Lock()
	defer r.mu.Unlock()
	if b := r.unreported; b != nil && !b.reported.Load() {
		return b.err
	}
	return nil
}

// audit passes over the teams that are in a call, except the caller's own.
func (r *Registry) audit(owned *Comm, final bool) {
	for _, e := range r.heldByCollectives(final) {
		id, _ := CommOf(e.Context)
		if t := r.team(id); t != nil {
			t.examine(t.seen(e), t == owned, final, true)
		}
	}
	r.mu.Lock()
	nudges := r.nudges
	r.nudges = nil
	r.mu.Unlock()
	for key, theirs := range nudges {
		if t := r.team(key.team); t != nil && theirs.Sequence >= 0 {
			t.examine(theirs, t == owned, false, false)
		}
	}
}

// heldByCollectives lists the unreceived messages of collectives, if asked after taking
// in those that have arrived.
func (r *Registry) heldByCollectives(takeIn bool) (held []pml.Entry) {
	_ = r.Engine.Do(func(p *pml.PML) {
		if takeIn {
			takeInArrivals(p)
		}
		for e := range p.Unreceived() {
			if e.Context%contextsEach == collectives {
				held = append(held, e)
			}
		}
	})
	return held
}

// examine compares a peer's call with this rank's, if this rank has got so far.
// A message, unlike a nudge, is a fault merely by being left over.
func (t *Comm) examine(theirs sighting, owned, final, message bool) {
	if !owned {
		if !t.takeTurn() {
			return
		}
		defer t.yield()
	}
	ours := t.own(theirs.Sequence)
	switch {
	case t.breachAt(theirs.Sequence) != nil, ours.agrees(theirs), !final && t.firstFailure(0) != nil:
	case !final && !notBefore(t.entered(), theirs.Sequence):
	case ours.kind() != 0, message && t.registry.holds(t.envelopeOf(theirs)):
		t.registry.found(t.mismatch(ours, theirs))
	}
}

func (t *Comm) envelopeOf(s sighting) pml.Envelope {
	return pml.Envelope{Context: t.context(collectives), Peer: t.members.Ranks[s.Rank], Tag: s.Sequence}
}

// holds reports whether a message is still unreceived. Since an audit listed it, another
// goroutine may have received it, and made so many calls that its own is forgotten.
func (r *Registry) holds(e pml.Envelope) (held bool) {
	r.Engine.Locked(func(p *pml.PML) { _, held = p.Oldest(e) })
	return held
}

func (r *Registry) found(b *breach) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unreported == nil || r.unreported.reported.Load() {
		r.unreported = b
	}
}
