package coll

import (
	"math"

	"github.com/gorun-mpi/mpi/pml"
)

// Ranks whose collective calls differ mostly find out from the label of a message that they receive,
// or of a cell in the shared area. But different calls can pick different algorithms, and then that
// is not enough:
//
//   - A message may never be received. Such leftover messages are looked for at the end of later
//     calls, in any long wait, and in Finalize.
//   - Ranks may wait for each other with nothing sent. So a rank that has waited long sends a
//     reminder, with its call's label, to the peers that it waits for.
//
// An audit compares the unreceived messages and the reminders with this rank's history of its own
// calls. A mismatch breaks the communicator, which ends the waits on all ranks.

const (
	historyLength      = 8    // how many of its latest calls a communicator remembers
	maxStoredReminders = 4096 // beyond this all are dropped, and ranks that still wait send more
	maxRemindersAtOnce = 4    // how many of its receives an overdue call sends reminders for
)

// A reminderKey says who sent a reminder, as a rank of the job, and for which communicator.
type reminderKey struct {
	commID uint64
	peer   int32
}

// storeReminder keeps a peer's reminder for the next audit. The engine is locked.
func (r *Registry) storeReminder(key reminderKey, theirs callRecord) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reminders == nil || len(r.reminders) >= maxStoredReminders {
		r.reminders = map[reminderKey]callRecord{}
	}
	r.reminders[key] = theirs
}

// ownCall returns this rank's call with a sequence number. The record has no kind if the call is not
// in the history, being too old or not yet made. The caller owns the executor.
func (c *Comm) ownCall(sequence int32) callRecord {
	if c.executor != nil && c.executor.history[sequence%historyLength].Sequence == sequence {
		return c.executor.history[sequence%historyLength]
	}
	return callRecord{Rank: int32(c.rank), Sequence: sequence}
}

// senderCall returns what a message tells of the call that sent it.
func (c *Comm) senderCall(e pml.Entry) callRecord {
	return callRecord{Rank: int32(c.members.Rank(e.Peer)), Sequence: e.Tag, Label: e.Label, Signature: e.Signature}
}

// breakForMismatch breaks the communicator because two calls differ. It returns the mismatch to
// report: the one that the communicator is broken by, if any, and otherwise this one.
func (c *Comm) breakForMismatch(ours, theirs callRecord) *brokenState {
	n := notice{Reason: reasonMismatch, From: ours.Sequence, Calls: [2]callRecord{ours, theirs}}
	c.markBroken(n)
	if b := c.broken.Load(); b != nil && b.Reason == reasonMismatch {
		return b
	}
	return newBrokenState(n)
}

// checkPeerCall fails the present call unless a peer is in the same one. The arguments come from the
// peer's message, or from its cell in the shared area. A cell can show another sequence number, if
// only one of the two ranks used the area for some call.
func (x *executor) checkPeerCall(peer, sequence int32, label pml.Label, signature uint64) {
	theirs := x.comm.senderCall(pml.Entry{Envelope: pml.Envelope{Peer: peer, Tag: sequence}, Label: label, Signature: signature})
	ours := x.comm.ownCall(x.sequence)
	if sameNumber := x.comm.ownCall(sequence & math.MaxInt32); sameNumber.kind() != 0 {
		ours = sameNumber
	}
	if x.err != nil || sequence == x.sequence && ours.matches(theirs) {
		return
	}
	if !atOrAfter(x.sequence, sequence) {
		// The peer is ahead. Any message that it sent for the present call makes a better report.
		_ = x.engine().Do(drainArrivals)
		x.comm.registry.audit(x.comm, false)
	}
	x.err = x.comm.breakForMismatch(ours, theirs).report(ours.Sequence)
}

// failWrongLength fails the present call because a peer's message had the right label but the wrong
// length, as when the two ends of a block in a v-form give different counts.
func (x *executor) failWrongLength(peer int32, sentBytes, expectedBytes int) {
	ours := x.comm.ownCall(x.sequence)
	theirs := ours
	ours.Label[1] = uint64(expectedBytes)
	theirs.Label[1] = uint64(sentBytes)
	theirs.Rank = int32(x.comm.members.Rank(peer))
	x.err = x.comm.breakForMismatch(ours, theirs).report(x.sequence)
}

// failWrongType fails the present call because the two ends of a block in a w-form have views of
// different types.
func (x *executor) failWrongType(peer int32, sent, wanted uint64) {
	ours := x.comm.ownCall(x.sequence)
	theirs := ours
	ours.Signature, theirs.Signature = wanted, sent
	theirs.Rank = int32(x.comm.members.Rank(peer))
	x.err = x.comm.breakForMismatch(ours, theirs).report(x.sequence)
}

// checkLeftoverMessages runs at the end of a call, and fails it if a message of an earlier call is
// still unreceived. Only the calls since the last synchronizing one need checking, so a run of
// synchronizing calls never enters the engine here.
//
// A synchronizing call shows that every rank has finished the earlier calls, so it polls once and
// checks all of them that are in the history. Any other call checks only the one before it.
func (x *executor) checkLeftoverMessages() {
	if x.err != nil {
		return
	}
	synchronizing := x.kind.traits().synchronizing
	callsToCheck := (x.sequence - 1 - x.lastSynchronized) & math.MaxInt32
	if synchronizing {
		x.lastSynchronized = x.sequence
	} else {
		callsToCheck = min(callsToCheck, 1)
	}
	if callsToCheck == 0 {
		return
	}
	var leftover pml.Entry
	found := false
	_ = x.engine().Do(func(p *pml.PML) {
		if synchronizing {
			p.Progress()
		}
		from := x.envelope(pml.AnyPeer)
		for back := min(callsToCheck, historyLength-1); back > 0 && !found; back-- {
			from.Tag = (x.sequence - back) & math.MaxInt32
			leftover, found = p.Oldest(from)
		}
	})
	if found {
		x.err = x.comm.breakForMismatch(x.comm.ownCall(leftover.Tag), x.comm.senderCall(leftover)).report(leftover.Tag)
	}
}

// Overdue implements progress.Supervised. The engine calls it, unlocked, when the present call has
// waited long. It looks for a dead member and for a mismatch, either of which breaks the communicator
// and so ends the wait. It also sends reminders to some of the peers that the call is waiting for.
func (x *executor) Overdue() {
	c := x.comm
	if f := c.firstFailure(); f != nil {
		c.markBroken(notice{Reason: reasonPeerDied, From: x.sequence, Culprit: f.Peer})
		return
	}
	c.registry.audit(c, false)
	reminder := (&notice{Reason: reasonReminder, CommID: c.id, Calls: [2]callRecord{c.ownCall(x.sequence)}}).encode()
	_ = x.engine().Do(func(p *pml.PML) {
		if a := x.schedule.area; a != nil {
			if peer, found := a.firstMissing(); found {
				p.Note(int(peer), reminder)
			}
		}
		sent := 0
		for e := range p.Unfinished() {
			if e.State == pml.Posted && e.Context == c.context(collectiveContext) && sent < maxRemindersAtOnce {
				p.Note(int(e.Peer), reminder)
				sent++
			}
		}
	})
}

// Audit compares the peers' unreceived messages and reminders with this rank's own calls, on every
// communicator that is not in a call. It returns a mismatch that this or an earlier audit found and
// that no call has returned, or nil. Final means that no rank will make another call.
func (r *Registry) Audit(final bool) error {
	r.audit(nil, final)
	r.mu.Lock()
	defer r.mu.Unlock()
	if b := r.auditMismatch; b != nil && !b.reported.Load() {
		return b.err
	}
	return nil
}

// audit does the comparisons for Audit, and uses up the reminders. Owned is a communicator whose
// executor the caller owns, or nil. It is audited even though it is in a call.
func (r *Registry) audit(owned *Comm, final bool) {
	for _, e := range r.unreceivedCollectiveMessages(final) {
		id, _ := CommOf(e.Context)
		if c := r.findComm(id); c != nil {
			c.auditPeerCall(c.senderCall(e), c == owned, final, true)
		}
	}
	r.mu.Lock()
	reminders := r.reminders
	r.reminders = nil
	r.mu.Unlock()
	for key, theirs := range reminders {
		if c := r.findComm(key.commID); c != nil && theirs.Sequence >= 0 {
			c.auditPeerCall(theirs, c == owned, false, false)
		}
	}
}

// unreceivedCollectiveMessages lists the unreceived messages in every communicator's collective
// context. If drain is set, it first polls for messages that are still in the transports.
func (r *Registry) unreceivedCollectiveMessages(drain bool) (messages []pml.Entry) {
	_ = r.Engine.Do(func(p *pml.PML) {
		if drain {
			drainArrivals(p)
		}
		for e := range p.Unreceived() {
			if e.Context%contextsPerComm == collectiveContext {
				messages = append(messages, e)
			}
		}
	})
	return messages
}

// auditPeerCall compares a peer's call with this rank's call of the same number, and breaks the
// communicator if they differ. It does nothing if another goroutine owns the executor.
//
// Final means that this rank will make no more calls on the communicator. FromMessage means that
// theirs comes from an unreceived message, and not from a reminder. A message is a fault merely by
// being left over, even if this rank has no record of a call with its number.
func (c *Comm) auditPeerCall(theirs callRecord, ownsExecutor, final, fromMessage bool) {
	if !ownsExecutor {
		if !c.tryAcquireExecutor() {
			return
		}
		defer c.releaseExecutor()
	}
	ours := c.ownCall(theirs.Sequence)
	switch {
	case c.brokenAt(theirs.Sequence) != nil: // the call has failed already
	case ours.matches(theirs):
	case !final && c.firstFailure() != nil: // a death leaves messages over through nobody's fault
	case !final && !atOrAfter(c.latestCall(), theirs.Sequence): // this rank has yet to make the call
	case ours.kind() != 0, fromMessage && c.registry.stillUnreceived(c.envelopeOf(theirs)):
		c.registry.recordAuditMismatch(c.breakForMismatch(ours, theirs))
	}
}

// envelopeOf returns the envelope of the messages that a peer's call sends to this rank.
func (c *Comm) envelopeOf(theirs callRecord) pml.Envelope {
	return pml.Envelope{Context: c.context(collectiveContext), Peer: c.members.Ranks[theirs.Rank], Tag: theirs.Sequence}
}

// stillUnreceived reports whether a message with that envelope is still unreceived. Since an audit
// listed the message, another goroutine may have received it, and then made so many calls that the
// receiving call has left the history.
func (r *Registry) stillUnreceived(e pml.Envelope) (found bool) {
	r.Engine.Locked(func(p *pml.PML) { _, found = p.Oldest(e) })
	return found
}

// recordAuditMismatch keeps b for Audit to return, unless an earlier mismatch is still unreported.
func (r *Registry) recordAuditMismatch(b *brokenState) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.auditMismatch == nil || r.auditMismatch.reported.Load() {
		r.auditMismatch = b
	}
}
