package coll

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// Agree and Shrink run an agreement: a consensus protocol that tolerates any number of deaths. It uses
// neither the executor nor a schedule, and has a context of its own, so it works on a communicator
// that is broken or revoked. It has two stages, and takes 2n² messages:
//
//  1. Voting. Each member sends its vote to all the others, and waits for each of them to vote or
//     die. What it has received, and a fresh communicator id, make up its proposal.
//  2. A rotating coordinator. Members 0 to n-1 each act as coordinator, in order. The coordinator
//     sends its present proposal to all the others. Each of them waits until the proposal arrives, and
//     adopts it in place of its own, or until the coordinator dies.
//
// A coordinator that dies may have reached only some members. But the first one that stays alive
// reaches them all, so from then on all hold the same proposal, and later coordinators can only repeat
// it. That proposal gives the decision. The argument needs a member that is taken for dead to be
// dead; see [Watchdog].
//
// The other members wait for every member that is alive. So a rank that cannot start the call, or
// whose context ends during it, still plays its part, on a background goroutine.

// A Decision is what the survivors of a communicator have agreed on.
type Decision struct {
	All       bool    // every survivor's flag was set
	ID        uint64  // the id for a new communicator
	Survivors []int32 // the members whose votes count, as ranks of the job; some may have died since
}

// proposalHeader is the length of the id that starts a proposal, which is laid out in bytes as:
//
//	| communicator id 8 | a vote for each member |
const proposalHeader = 8

// The votes. These numbers are part of the wire protocol.
const (
	voteMissing        byte = iota // the member died before its vote arrived
	voteNo                         // it called Agree with a false flag
	voteYes                        // it called Agree with a true flag
	voteShrink                     // it called Shrink
	voteAbstain                    // it could not start the call
	voteMissedDecision             // it could not start an Agree, having given up an earlier one
)

var (
	errLeftOut        = fmt.Errorf("%w: the other ranks have given this one up", pml.ErrPeerFailed)
	errMissedDecision = fmt.Errorf("%w: this rank gave up an Agree on it, which the others may have finished; Shrink makes a new one", ErrBroken)
)

// Agree runs the agreement for a call of kind Agree or Shrink. Only the first uses flag. Every member
// that gets a decision gets the same one, whoever dies meanwhile, and even if the communicator is
// broken or revoked.
//
// If ctx ends, the caller gets an error and its part goes on in the background.
func (c *Comm) Agree(ctx context.Context, kind Kind, flag bool) (Decision, error) {
	if ctx.Err() != nil {
		c.Abstain()
		return Decision{}, progress.CancelError(ctx)
	}
	if kind == Agree && c.missedDecision.Load() {
		c.beginAgreement(voteMissedDecision).runInBackground()
		return Decision{}, errMissedDecision
	}
	vote := voteNo
	if kind == Shrink {
		vote = voteShrink
	} else if flag {
		vote = voteYes
	}
	for {
		a := c.beginAgreement(vote)
		ended := a.run(ctx)
		if !ended {
			if kind == Agree {
				c.missedDecision.Store(true)
			}
			a.runInBackground()
			return Decision{}, progress.CancelError(ctx)
		}
		// The others do not know that this rank missed a decision, so this Shrink may have met another
		// Agree of theirs. The mismatch fails that Agree and sends them to Shrink too, so try again.
		decision, err := a.conclude()
		if !c.missedDecision.Load() || !errors.Is(err, ErrMismatch) {
			return decision, err
		}
	}
}

// Abstain takes the place of an Agree or Shrink that this rank cannot start. The rank takes part in
// the background, so that the others all get the same error, and all can try again.
func (c *Comm) Abstain() { c.beginAgreement(voteAbstain).runInBackground() }

// An agreement is this rank's state in one run of the protocol. With n members it has 2n steps: one
// for each member's vote, and then one for each member as coordinator.
type agreement struct {
	comm      *Comm
	number    int32 // counts the communicator's agreements, and is the tag of this one's messages
	vote      byte  // this member's
	stepsDone int
	proposal  []byte
	sends     []pml.ID // all that have been started; finish waits for them
	err       error    // ends the agreement; a member's death is not an error

	watchdog Watchdog // or nil
}

// beginAgreement starts an agreement, and sends this member's vote. The caller must then call run,
// runInBackground, or the first and then if need be the second.
func (c *Comm) beginAgreement(vote byte) *agreement {
	c.agreementsRunning.Add(1)
	a := &agreement{
		comm: c, number: c.agreementsBegun.Add(1) & math.MaxInt32, vote: vote,
		proposal: make([]byte, proposalHeader+len(c.members.Ranks)),
		watchdog: c.watchOrder.watchdogFor(c.registry.Watchdog, vote == voteShrink),
	}
	binary.LittleEndian.PutUint64(a.proposal, c.registry.NewID())
	a.proposal[proposalHeader+c.rank] = vote
	if b := c.broken.Load(); b != nil && b.Reason == reasonShrinkAbandoned {
		a.err = b.err
	} else if c.agreementFailed.Load() {
		a.err = fmt.Errorf("%w: an earlier Agree or Shrink on it did not finish", ErrBroken)
	} else {
		a.sendToAll([]byte{vote})
	}
	return a
}

// run takes the agreement's steps, and reports whether it has ended, with an error or with the
// proposal that all have adopted. If ctx ends first, runInBackground can go on from the same step.
func (a *agreement) run(ctx context.Context) (ended bool) {
	ended = a.takeSteps(ctx)
	if ended {
		a.finish(ctx)
	}
	return ended
}

// runInBackground takes the remaining steps on a new goroutine, for a caller that will not see the
// decision. If they fail, the communicator's next agreement reports that.
func (a *agreement) runInBackground() {
	c := a.comm
	releaseTimers := c.watchOrder.delayLaterTimers()
	go func() {
		a.takeSteps(context.Background())
		releaseTimers() // no timer runs on the sends, so a later Shrink must not wait for them
		a.finish(context.Background())
		if a.vote != voteShrink {
			return
		}
		if decision, err := a.conclude(); err == nil {
			c.announceAbandonedShrink(decision)
		}
	}()
}

// announceAbandonedShrink breaks the communicator that the other survivors have made from a decision.
// They count this rank as a member, but it gave up the Shrink and will never have that communicator.
func (c *Comm) announceAbandonedShrink(decision Decision) {
	rank := slices.Index(decision.Survivors, c.members.Ranks[c.rank])
	note := (&notice{Reason: reasonShrinkAbandoned, CommID: decision.ID, Culprit: int32(rank)}).encode()
	_ = c.registry.Engine.Do(func(p *pml.PML) { // a closed engine looks to them like a death
		for i, peer := range decision.Survivors {
			if i != rank {
				p.Note(int(peer), note)
			}
		}
	})
}

// takeSteps takes steps until none is left or one fails. It reports false if ctx ended first, and the
// step that was interrupted can then be taken again.
func (a *agreement) takeSteps(ctx context.Context) (ended bool) {
	for ; a.stepsDone < 2*len(a.comm.members.Ranks) && a.err == nil; a.stepsDone++ {
		a.takeStep(ctx)
		if errors.Is(a.err, pml.ErrCancelled) && ctx.Err() != nil {
			a.err = nil
			return false
		}
	}
	return true
}

// takeStep receives one member's vote or one coordinator's proposal. If this member is the
// coordinator, it sends its proposal instead.
//
// The watchdog allows one timeout for a vote. It allows each coordinator one more than the step
// before, since the coordinator may itself be waiting for a member that hangs.
func (a *agreement) takeStep(ctx context.Context) {
	size := len(a.comm.members.Ranks)
	rank := a.stepsDone % size
	voting := a.stepsDone < size
	switch {
	case rank == a.comm.rank:
		if !voting {
			a.sendToAll(a.proposal)
		}
	case voting:
		vote := []byte{voteMissing}
		received := a.receiveFrom(ctx, rank, vote, 1)
		if received {
			a.proposal[proposalHeader+rank] = vote[0]
		}
	default:
		theirs := make([]byte, len(a.proposal))
		received := a.receiveFrom(ctx, rank, theirs, 2+rank)
		if received {
			a.proposal = theirs
		}
	}
}

func (a *agreement) envelope(rank int) pml.Envelope {
	return pml.Envelope{Context: a.comm.context(recoveryContext), Peer: a.comm.members.Ranks[rank], Tag: a.number}
}

// sendToAll starts to send data to every other member. The sends borrow data, which must not change.
func (a *agreement) sendToAll(data []byte) {
	for rank := range a.comm.members.Ranks {
		if rank != a.comm.rank {
			id := a.comm.registry.Engine.StartSend(a.envelope(rank), pml.Buffer{Bytes: data, Type: &Untyped}, false)
			a.sends = append(a.sends, id)
		}
	}
}

// receiveFrom waits for a member's next message, and reports whether it arrived in data. If it did
// not, either the member has died or a.err is set. The watchdog allows the member that many timeouts.
func (a *agreement) receiveFrom(ctx context.Context, rank int, data []byte, timeouts int) bool {
	if a.watchdog != nil {
		stop := a.watchdog.Watch(int(a.comm.members.Ranks[rank]), timeouts)
		defer stop()
	}
	err := a.comm.registry.Engine.Receive(ctx, a.envelope(rank), pml.Buffer{Bytes: data, Type: &Untyped}).Err
	if errors.Is(err, pml.ErrCancelled) || !a.comm.registry.Failures.Has(int(a.comm.members.Ranks[rank])) {
		a.err = err
	}
	return err == nil
}

// finish waits for this member's sends, and ends the agreement. It ignores the sends' errors, since a
// member that has died needs nothing. If ctx ends the sends go on unobserved, since the others need
// them.
func (a *agreement) finish(ctx context.Context) {
	engine := a.comm.registry.Engine
	if err := engine.WaitAll(ctx, a.sends, false, func(int, pml.Result) {}); err != nil {
		for _, id := range a.sends {
			_ = engine.Abandon(id) // cannot fail, since nobody else knows the request
		}
	}
	if a.err != nil {
		a.comm.agreementFailed.Store(true)
	}
	a.comm.agreementsRunning.Add(-1)
}

// conclude turns the final proposal of an agreement that has ended into a decision or an error. With a
// decision, it also records the death of each member whose vote is missing.
func (a *agreement) conclude() (Decision, error) {
	if a.err != nil {
		return Decision{}, a.err
	}
	c := a.comm
	votes := a.proposal[proposalHeader:]
	if votes[c.rank] == voteMissing {
		return Decision{}, errLeftOut
	}
	firstVoter := func(among ...byte) (rank int) {
		return slices.IndexFunc(votes, func(vote byte) bool { return slices.Contains(among, vote) })
	}
	inAgree, inShrink := firstVoter(voteNo, voteYes, voteMissedDecision), firstVoter(voteShrink)
	if inAgree >= 0 && inShrink >= 0 {
		return Decision{}, fmt.Errorf("%w: rank %d called %v but rank %d called %v", ErrMismatch, inAgree, Agree, inShrink, Shrink)
	}
	if rank := firstVoter(voteAbstain, voteMissedDecision); rank >= 0 {
		return Decision{}, fmt.Errorf("%w: rank %d could not start the call, and its own error says why", pml.ErrCancelled, rank)
	}
	decision := Decision{ID: binary.LittleEndian.Uint64(a.proposal), All: !slices.Contains(votes, voteNo)}
	for rank, peer := range c.members.Ranks {
		if votes[rank] != voteMissing {
			decision.Survivors = append(decision.Survivors, peer)
			continue
		}
		c.registry.PeerDied(int(peer), errors.New("another rank saw it fail"))
		if a.vote == voteShrink && a.watchdog != nil {
			a.watchdog.LeftOut(int(peer))
		}
	}
	return decision, nil
}
