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

// A Verdict is what the survivors of a team have agreed on.
type Verdict struct {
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
	abstained // the member could not start the call
)

// A Watchdog rids Shrink of members that hang. An agreement is safe only if a
// member that is taken for dead is dead, so it has them killed, and Shrink hears
// of that as of any other death.
type Watchdog interface {
	// Watch kills peer unless stop is called within so many timeouts.
	Watch(peer, timeouts int) (stop func())
	// LeftOut says that Shrink has ended without peer.
	LeftOut(peer int)
}

var errLeftOut = fmt.Errorf("%w: the other ranks have given this one up", pml.ErrPeerFailed)

// Agree gives every member that returns the same verdict, whoever dies meanwhile,
// and even on a team that is broken or revoked.
//
// Each member makes a proposal out of what it hears from all. Then each in turn
// sends its proposal to all, and whoever gets it adopts it. From the turn of the
// first member that stays alive, all hold the same one. That takes 2n² messages.
func (t *Team) Agree(ctx context.Context, kind Kind, flag bool) (Verdict, error) {
	if ctx.Err() != nil {
		t.Abstain(kind)
		return Verdict{}, progress.Withdrawn(ctx)
	}
	vote := no
	if flag {
		vote = yes
	}
	a := t.newAgreement(ctx, kind)
	if kind == Shrink {
		a.watchdog = t.registry.Watchdog
	}
	proposal, err := a.reach(vote)
	if err != nil {
		return Verdict{}, err
	}
	return a.verdict(proposal)
}

// Abstain takes the place of an Agree that this rank cannot start. It takes part in
// the background, so that the others all get the same error, and all can try again.
func (t *Team) Abstain(kind Kind) {
	a := t.newAgreement(context.Background(), kind)
	t.registry.Engine.Go(func() { _, _ = a.reach(abstained) }) // the next Agree reports a failure
}

func (a *agreement) verdict(proposal []byte) (Verdict, error) {
	t, votes := a.team, proposal[proposalHeader:]
	if votes[t.rank] == unheard {
		return Verdict{}, errLeftOut
	}
	if rank := slices.Index(votes, abstained); rank >= 0 {
		return Verdict{}, fmt.Errorf("%w: rank %d could not start the call, and its own error says why", pml.ErrCancelled, rank)
	}
	v := Verdict{ID: binary.LittleEndian.Uint64(proposal), All: !slices.Contains(votes, no)}
	for rank, peer := range t.members.Ranks {
		if votes[rank] != unheard {
			v.Survivors = append(v.Survivors, peer)
			continue
		}
		t.registry.PeerDied(int(peer), errors.New("another rank saw it fail"))
		if a.watchdog != nil {
			a.watchdog.LeftOut(int(peer))
		}
	}
	return v, nil
}

type agreement struct {
	team   *Team
	ctx    context.Context
	number int32 // among the team's, and the tag of its messages
	wire   pml.Type
	sends  []pml.ID
	err    error

	watchdog Watchdog // or nil
}

func (t *Team) newAgreement(ctx context.Context, kind Kind) *agreement {
	t.agreeing.Add(1)
	number := t.agreements.Add(1) & math.MaxInt32
	return &agreement{team: t, ctx: ctx, number: number, wire: pml.Type{Size: 1, Label: pml.Label{uint64(kind)}}}
}

// reach returns the proposal that all have adopted.
func (a *agreement) reach(vote byte) ([]byte, error) {
	t := a.team
	defer t.agreeing.Add(-1)
	if t.disagreed.Load() {
		return nil, fmt.Errorf("%w: an earlier Agree or Shrink on it did not finish", ErrBroken)
	}
	proposal := a.propose(vote)
	for rank := 0; rank < len(t.members.Ranks) && a.err == nil; rank++ {
		if rank == t.rank {
			a.tellAll(proposal)
		} else if theirs := make([]byte, len(proposal)); a.hear(rank, theirs, 2+rank) {
			proposal = theirs
		}
	}
	if a.finish(); a.err != nil {
		t.disagreed.Store(true)
	}
	return proposal, a.err
}

func (a *agreement) propose(vote byte) []byte {
	t := a.team
	proposal := binary.LittleEndian.AppendUint64(nil, t.registry.NewID())
	a.tellAll([]byte{vote})
	for rank := range t.members.Ranks {
		theirs := []byte{vote}
		if rank != t.rank && !a.hear(rank, theirs, 1) {
			theirs[0] = unheard
		}
		proposal = append(proposal, theirs[0])
	}
	return proposal
}

func (a *agreement) envelope(rank int) pml.Envelope {
	return pml.Envelope{Context: a.team.context(recovery), Peer: a.team.members.Ranks[rank], Tag: a.number}
}

// tellAll borrows data until finish.
func (a *agreement) tellAll(data []byte) {
	for rank := range a.team.members.Ranks {
		if rank != a.team.rank {
			a.sends = append(a.sends, a.team.registry.Engine.StartSend(a.envelope(rank), pml.Buffer{Bytes: data, Type: &a.wire}, false))
		}
	}
}

// hear reports whether the member was alive to say it. The watchdog allows each
// turn more timeouts than the last, since the member may be waiting for that one.
func (a *agreement) hear(rank int, data []byte, timeouts int) bool {
	if a.err != nil {
		return false
	}
	if a.watchdog != nil {
		defer a.watchdog.Watch(int(a.team.members.Ranks[rank]), timeouts)()
	}
	err := a.team.registry.Engine.Receive(a.ctx, a.envelope(rank), pml.Buffer{Bytes: data, Type: &a.wire}).Err
	if wrong, ok := errors.AsType[*pml.LabelError](err); ok {
		a.err = fmt.Errorf("%w: rank %d called %v but rank %d called %v", ErrMismatch, a.team.rank, Kind(a.wire.Label[0]), rank, Kind(wrong.Label[0]))
	} else if !a.team.registry.HasFailed(int(a.team.members.Ranks[rank])) {
		a.err = err
	}
	return err == nil
}

// finish ignores the sends' errors: a member that has died needs nothing.
func (a *agreement) finish() {
	a.team.registry.Engine.Finish(a.ctx, a.sends, make([]pml.Result, len(a.sends)))
}
