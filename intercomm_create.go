package mpi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/progress"
)

// IntercommCreate joins c to another communicator, with which it has no rank in common, in an
// intercommunicator; see [Comm.SplitInter]. It is a collective on both.
//
// The ranks localLeader of c and of the other communicator exchange a message with the given tag on
// bridge, in which the other leader is remoteLeader. Only the leaders need those three arguments. The
// message never matches one of the program's.
// If ctx ends, a leader may take another second to withdraw its message. If that is too late, the other
// group gets an intercommunicator that has been revoked, and can only be freed.
func (c *Comm) IntercommCreate(ctx context.Context, localLeader int, bridge *Comm, remoteLeader, tag int) (*Comm, error) {
	const op = "IntercommCreate"
	switch err := c.checkRuntime(); {
	case err != nil:
		return nil, callError(op, err)
	case c.inter != nil:
		return nil, c.rejectCollective(callError(op, errInter))
	case !c.hasRank(localLeader):
		return nil, c.rejectCollective(callError(op, invalid("the local leader is %d, but the ranks here are 0 to %d", localLeader, c.size-1)))
	}
	defer c.runtime.Comms.BeginCreation()()
	// After this barrier the leader can vouch that its whole group has begun the creation.
	err := c.Barrier(ctx)
	ours := side{Ranks: c.worldRanks, ID: c.runtime.Comms.NewID()}
	if err != nil {
		ours = side{Problem: errors.Unwrap(err).Error()}
	}
	var both [2]side
	var leaderErr error
	if c.rank == localLeader {
		both, leaderErr = swapSides(ctx, bridge.forLeaders(), ours, remoteLeader, tag)
	}
	if err == nil {
		var shared [2]side
		if shared, err = BcastGob(ctx, c, both, localLeader); err == nil {
			both, err = shared, c.Barrier(ctx) // by which the rest learn of a rank that has given up
		}
	}
	inter, joinErr := c.joinSides(both)
	if err = cmp.Or(leaderErr, err); err == nil {
		return inter, callError(op, joinErr)
	}
	if inter != nil { // the remote group has it too, and must not wait for this one
		_, _ = inter.Revoke(), inter.Free()
	}
	return nil, relabelError(op, err)
}

// forLeaders returns c with a context in which messages never match the program's. If c cannot be used, it
// returns c itself, whose calls say why.
func (c *Comm) forLeaders() *Comm {
	if c.checkUsable() != nil {
		return c
	}
	apart := wrapComm(c.runtime, c.coll, c.members, c.rank)
	apart.contextID = c.coll.LeadersContext()
	return apart
}

// joinSides returns the intercommunicator of two sides.
func (c *Comm) joinSides(both [2]side) (*Comm, error) {
	if len(both[0].Ranks) == 0 || len(both[1].Ranks) == 0 {
		return nil, fmt.Errorf("%w: the leaders could not join the groups: %s", ErrCancelled, cmp.Or(both[0].Problem, both[1].Problem))
	}
	worldRanks := slices.Concat(both[0].Ranks, both[1].Ranks)
	if len(slices.Compact(slices.Sorted(slices.Values(worldRanks)))) != len(worldRanks) {
		return nil, invalid("the two groups have a rank in common")
	}
	return c.deriveFromRanks(both[0].ID, worldRanks).divide(len(both[0].Ranks)), nil
}

// A side is what a leader tells of its group in IntercommCreate.
type side struct {
	Ranks   []int32
	ID      uint64 // for the intercommunicator, if this group comes first
	Problem string // why there can be none, or empty
}

// swapSides exchanges sides with the remote leader. It returns both, in an order that the two leaders
// agree on. After an error, they say what it was.
func swapSides(ctx context.Context, bridge *Comm, ours side, remoteLeader, tag int) ([2]side, error) {
	theirs, err := exchangeSide(ctx, bridge, ours, remoteLeader, tag)
	switch {
	case err != nil:
		return [2]side{{Problem: cmp.Or(errors.Unwrap(err), err).Error()}}, err
	case ours.ID < theirs.ID:
		return [2]side{ours, theirs}, nil
	}
	return [2]side{theirs, ours}, nil
}

// leaderGrace is how long a leader whose context has ended waits for the other, who may be stopped.
const leaderGrace = time.Second

// exchangeSide sends a side and receives one, so that both leaders succeed or neither does. The send is
// synchronous, and is withdrawn if ctx ends. Once either message has matched, the exchange goes on.
func exchangeSide(ctx context.Context, bridge *Comm, ours side, remoteLeader, tag int) (theirs side, err error) {
	if remoteLeader == ProcNull {
		return theirs, invalid("the remote leader is ProcNull")
	}
	data, _ := encodeGob(ours) // gob can encode any side
	sent := Issend(bridge, data, remoteLeader, tag)
	if _, done, err := sent.Test(); err != nil {
		return theirs, err
	} else if done {
		sent = Request{}
	}
	theirs, _, err = RecvGob[side](ctx, bridge, remoteLeader, tag)
	if err != nil {
		_ = sent.Cancel() // the wait says whether it worked
	}
	lingering, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(leaderGrace, giveUp) })()
	_, sendErr := sent.Wait(lingering)
	if errors.Is(err, ErrCancelled) && sendErr == nil {
		theirs, _, err = RecvGob[side](lingering, bridge, remoteLeader, tag)
	}
	if lingering.Err() == nil {
		return theirs, cmp.Or(err, sendErr)
	}
	// If the other leader's side has come, that leader will go on to take this one's, however late.
	_ = sent.Free() // fails if the wait has consumed it
	if err != nil {
		err = callError("IntercommCreate", progress.CancelError(ctx))
	}
	return theirs, err
}
