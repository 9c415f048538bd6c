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

// A Decision is what the survivors of a team have agreed on.
type Decision struct {
	All       bool    // every survivor's flag was set
	ID        uint64  // for a new team
	Survivors []int32 // as ranks of the job; some may have died since
}

// A proposal is laid out as: | id 8 | a vote for each member |
const proposalHeader = 8

// The votes.
const (
	unheard byte = iota
	no
	yes
	shrinking // the member called Shrink, not Agree
	abstained // the member could not start the call
	behind    // it could not start an Agree, having missed a verdict
)

var (
	errLeftOut       = fmt.Errorf("%w: the other ranks have given this one up", pml.ErrPeerFailed)
	errMissedVerdict = fmt.Errorf("%w: this rank gave up an Agree on it, which the others may have finished; Shrink makes a new one", ErrBroken)
)

// Agree gives every member that returns the same verdict, whoever dies meanwhile,
// and even on a team that is broken or revoked.
//
// Each member makes a proposal out of what it hears from all. Then each in turn
// sends its proposal to all, and whoever gets it adopts it. From the turn of the
// first member that stays alive, all hold the same one. That takes 2n² messages.
//
// If ctx ends, the caller gets an error and its part goes on in the background.
func (t *Comm) Agree(ctx context.Context, kind Kind, flag bool) (Decision, error) {
	if ctx.Err() != nil {
		t.Abstain()
		return Decision{}, progress.CancelError(ctx)
	}
	if kind == Agree && t.missedVerdict.Load() {
		t.newAgreement(behind).reachInBackground()
		return Decision{}, errMissedVerdict
	}
	vote := no
	if kind == Shrink {
		vote = shrinking
	} else if flag {
		vote = yes
	}
	for {
		a := t.newAgreement(vote)
		if !a.reach(ctx) {
			if kind == Agree {
				t.missedVerdict.Store(true)
			}
			a.reachInBackground()
			return Decision{}, progress.CancelError(ctx)
		}
		// The others do not know that this rank missed a verdict, and may have begun
		// another Agree. That has now failed, and sends them to Shrink too.
		if v, err := a.verdict(); !t.missedVerdict.Load() || !errors.Is(err, ErrMismatch) {
			return v, err
		}
	}
}

// reachInBackground leaves it to the next agreement to report a failure.
func (a *agreement) reachInBackground() {
	t := a.team
	release := t.watchOrder.holdBack()
	go func() {
		a.takeSteps(context.Background())
		release() // no clock runs on the sends, so a later Shrink must not wait for them
		if a.finish(context.Background()); a.vote != shrinking {
			return
		}
		if v, err := a.verdict(); err == nil {
			t.desert(v)
		}
	}()
}

// desert ends the team that the other survivors have made without this rank.
func (t *Comm) desert(v Decision) {
	rank := slices.Index(v.Survivors, t.members.Ranks[t.rank])
	note := (&notice{Reason: deserted, Team: v.ID, Culprit: int32(rank)}).encode()
	_ = t.registry.Engine.Do(func(p *pml.PML) { // a closed engine looks to them like a death
		for i, peer := range v.Survivors {
			if i != rank {
				p.Note(int(peer), note)
			}
		}
	})
}

// Abstain takes the place of an Agree that this rank cannot start. It takes part in
// the background, so that the others all get the same error, and all can try again.
func (t *Comm) Abstain() { t.newAgreement(abstained).reachInBackground() }

func (a *agreement) verdict() (Decision, error) {
	if a.err != nil {
		return Decision{}, a.err
	}
	t, votes := a.team, a.proposal[proposalHeader:]
	if votes[t.rank] == unheard {
		return Decision{}, errLeftOut
	}
	voter := func(among ...byte) (rank int) {
		return slices.IndexFunc(votes, func(vote byte) bool { return slices.Contains(among, vote) })
	}
	if agreeing, other := voter(no, yes, behind), voter(shrinking); agreeing >= 0 && other >= 0 {
		return Decision{}, fmt.Errorf("%w: rank %d called %v but rank %d called %v", ErrMismatch, agreeing, Agree, other, Shrink)
	}
	if rank := voter(abstained, behind); rank >= 0 {
		return Decision{}, fmt.Errorf("%w: rank %d could not start the call, and its own error says why", pml.ErrCancelled, rank)
	}
	v := Decision{ID: binary.LittleEndian.Uint64(a.proposal), All: !slices.Contains(votes, no)}
	for rank, peer := range t.members.Ranks {
		if votes[rank] != unheard {
			v.Survivors = append(v.Survivors, peer)
			continue
		}
		t.registry.PeerDied(int(peer), errors.New("another rank saw it fail"))
		if a.vote == shrinking && a.watchdog != nil {
			a.watchdog.LeftOut(int(peer))
		}
	}
	return v, nil
}

// An agreement is a step for each member's vote, and then one for each member's turn.
type agreement struct {
	team     *Comm
	number   int32 // among the team's, and the tag of its messages
	vote     byte  // this member's
	steps    int   // that are done
	proposal []byte
	sends    []pml.ID
	err      error

	watchdog Watchdog // or nil
}

// newAgreement sends this member's vote. Call reach until it reports the end.
func (t *Comm) newAgreement(vote byte) *agreement {
	t.agreeing.Add(1)
	a := &agreement{
		team: t, number: t.agreements.Add(1) & math.MaxInt32, vote: vote,
		proposal: make([]byte, proposalHeader+len(t.members.Ranks)),
		watchdog: t.watchOrder.watchdog(t.registry.Watchdog, vote == shrinking),
	}
	binary.LittleEndian.PutUint64(a.proposal, t.registry.NewID())
	a.proposal[proposalHeader+t.rank] = vote
	if b := t.breach.Load(); b != nil && b.Reason == deserted {
		a.err = b.err
	} else if t.disagreed.Load() {
		a.err = fmt.Errorf("%w: an earlier Agree or Shrink on it did not finish", ErrBroken)
	} else {
		a.tellAll([]byte{vote})
	}
	return a
}

// reach reports whether the agreement has ended, with an error or with the proposal that
// all have adopted. If ctx ends first, another call goes on from the same step.
func (a *agreement) reach(ctx context.Context) (ended bool) {
	if ended = a.takeSteps(ctx); ended {
		a.finish(ctx)
	}
	return ended
}

// takeSteps is reach without the wait for this member's sends.
func (a *agreement) takeSteps(ctx context.Context) (ended bool) {
	for ; a.steps < 2*len(a.team.members.Ranks) && a.err == nil; a.steps++ {
		if a.step(ctx); errors.Is(a.err, pml.ErrCancelled) && ctx.Err() != nil {
			a.err = nil
			return false
		}
	}
	return true
}

func (a *agreement) step(ctx context.Context) {
	size := len(a.team.members.Ranks)
	switch rank, voting := a.steps%size, a.steps < size; {
	case rank == a.team.rank:
		if !voting {
			a.tellAll(a.proposal)
		}
	case voting:
		if vote := []byte{unheard}; a.hear(ctx, rank, vote, 1) {
			a.proposal[proposalHeader+rank] = vote[0]
		}
	default:
		if theirs := make([]byte, len(a.proposal)); a.hear(ctx, rank, theirs, 2+rank) {
			a.proposal = theirs
		}
	}
}

func (a *agreement) envelope(rank int) pml.Envelope {
	return pml.Envelope{Context: a.team.context(recovery), Peer: a.team.members.Ranks[rank], Tag: a.number}
}

// tellAll keeps data, which must not change.
func (a *agreement) tellAll(data []byte) {
	for rank := range a.team.members.Ranks {
		if rank != a.team.rank {
			a.sends = append(a.sends, a.team.registry.Engine.StartSend(a.envelope(rank), pml.Buffer{Bytes: data, Type: &Untyped}, false))
		}
	}
}

// hear reports whether the member was alive to say it. The watchdog allows each
// turn more timeouts than the last, since the member may be waiting for that one.
func (a *agreement) hear(ctx context.Context, rank int, data []byte, timeouts int) bool {
	if a.watchdog != nil {
		defer a.watchdog.Watch(int(a.team.members.Ranks[rank]), timeouts)()
	}
	err := a.team.registry.Engine.Receive(ctx, a.envelope(rank), pml.Buffer{Bytes: data, Type: &Untyped}).Err
	if errors.Is(err, pml.ErrCancelled) || !a.team.registry.Failures.Has(int(a.team.members.Ranks[rank])) {
		a.err = err
	}
	return err == nil
}

// finish ends the agreement. It ignores the sends' errors: a member that has died needs
// nothing. If ctx ends they go on unobserved, since the others need them.
func (a *agreement) finish(ctx context.Context) {
	engine := a.team.registry.Engine
	if engine.WaitAll(ctx, a.sends, false, func(int, pml.Result) {}) != nil {
		for _, id := range a.sends {
			_ = engine.Abandon(id) // nobody else knows of it
		}
	}
	if a.err != nil {
		a.team.disagreed.Store(true)
	}
	a.team.agreeing.Add(-1)
}
