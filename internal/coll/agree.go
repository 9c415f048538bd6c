package coll

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/pml"
)

// A Verdict is what the survivors of a team have agreed on.
type Verdict struct {
	All       bool    // every survivor's flag was set
	ID        uint64  // for a new team
	Survivors []int32 // as ranks of the job; some may have died since
}

// A proposal is laid out as: | id 8 | flag 1 | a byte for each member that was heard |
const proposalHeader = 9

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
	t.recovering.Lock()
	defer t.recovering.Unlock()
	if t.agreements < 0 {
		return Verdict{}, fmt.Errorf("%w: an earlier Agree or Shrink on it did not finish", ErrBroken)
	}
	t.agreements++
	a := agreement{team: t, ctx: ctx, wire: pml.Type{Size: 1, Label: pml.Label{uint64(kind)}}}
	if kind == Shrink {
		a.watchdog = t.registry.Watchdog
	}
	proposal := a.propose(flag)
	for rank := 0; rank < len(t.members.Ranks) && a.err == nil; rank++ {
		if rank == t.rank {
			a.tellAll(proposal)
		} else if theirs := make([]byte, len(proposal)); a.hear(rank, theirs, 2+rank) {
			proposal = theirs
		}
	}
	if a.finish(); a.err != nil {
		t.agreements = -1
		return Verdict{}, a.err
	}
	v := Verdict{ID: binary.LittleEndian.Uint64(proposal), All: proposal[8] != 0}
	for rank, peer := range t.members.Ranks {
		switch {
		case proposal[proposalHeader+rank] != 0:
			v.Survivors = append(v.Survivors, peer)
		case rank == t.rank:
			return Verdict{}, errLeftOut
		default:
			t.registry.PeerDied(int(peer), errors.New("another rank saw it fail"))
			if a.watchdog != nil {
				a.watchdog.LeftOut(int(peer))
			}
		}
	}
	return v, nil
}

type agreement struct {
	team  *Team
	ctx   context.Context
	wire  pml.Type
	sends []pml.ID
	err   error

	watchdog Watchdog // or nil
}

func (a *agreement) propose(flag bool) []byte {
	t := a.team
	proposal := binary.LittleEndian.AppendUint64(nil, t.registry.NewID())
	proposal = append(proposal, make([]byte, 1+len(t.members.Ranks))...)
	if flag {
		proposal[8] = 1
	}
	a.tellAll([]byte{proposal[8]})
	for rank := range t.members.Ranks {
		if theirs := []byte{1}; rank == t.rank || a.hear(rank, theirs, 1) {
			proposal[8] &= theirs[0]
			proposal[proposalHeader+rank] = 1
		}
	}
	return proposal
}

func (a *agreement) envelope(rank int) pml.Envelope {
	return pml.Envelope{Context: a.team.context(recovery), Peer: a.team.members.Ranks[rank], Tag: a.team.agreements}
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
