package mpi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/progress"
)

// An interState is what an intercommunicator has beyond any other Comm. Below this package it is one
// communicator, of the first group's ranks followed by the second's; see coll.Comm.Divide.
type interState struct {
	all         *Comm // that communicator, for the calls that treat the two groups as one
	local       *coll.Members
	boundary    int // where the second group starts in all
	remoteStart int // where the remote group starts in all: zero, or boundary
}

var (
	errInter    = invalid("the communicator is an intercommunicator; Merge makes an ordinary one of it")
	errNotInter = invalid("the communicator is not an intercommunicator")
)

// divide makes an intercommunicator of c, which is new and is not used by itself from then on. The
// second group starts at the rank boundary.
func (c *Comm) divide(boundary int) *Comm {
	c.coll.Divide(boundary)
	state := &interState{all: c, boundary: boundary, remoteStart: boundary}
	local, remote, rank := c.worldRanks[:boundary], c.worldRanks[boundary:], c.rank
	if c.rank >= boundary {
		local, remote, rank, state.remoteStart = remote, local, c.rank-boundary, 0
	}
	state.local = &coll.Members{Ranks: local}
	inter := wrapComm(c.runtime, c.coll, &coll.Members{Ranks: remote}, rank)
	inter.self, inter.inter = c.self, state
	return inter
}

// undivided returns c, or for an intercommunicator the communicator of both groups.
func (c *Comm) undivided() *Comm {
	if c.inter != nil {
		return c.inter.all
	}
	return c
}

// joinGroups returns the intercommunicator between two groups, or nil if either is empty.
func (c *Comm) joinGroups(first, second []choice) *Comm {
	if len(first) == 0 || len(second) == 0 {
		return nil
	}
	return c.deriveFromRanks(first[0].id, worldRanksOf(slices.Concat(first, second))).divide(len(first))
}

// joinSurvivors ends a Shrink of an intercommunicator.
func (c *Comm) joinSurvivors(decision coll.Decision) (*Comm, error) {
	boundary := slices.IndexFunc(decision.Survivors, func(worldRank int32) bool {
		return c.inter.all.members.Rank(worldRank) >= c.inter.boundary
	})
	if boundary <= 0 {
		return nil, callError("Shrink", fmt.Errorf("%w: no rank of the remote group is left", ErrPeerFailed))
	}
	return c.deriveFromRanks(decision.ID, decision.Survivors).divide(boundary), nil
}

// SplitInter returns an intercommunicator, which joins two groups of c's ranks: those that pass the
// caller's color, and those that pass remoteColor. Each group keeps the order that it has in c. A rank
// that passes [Undefined] as its color gets nil. SplitInter is a collective on c. This couples the
// two programs of a job:
//
//	other, err := world.SplitInter(ctx, world.AppNum(), 1-world.AppNum())
//
// On an intercommunicator, [Comm.Rank] and [Comm.Size] describe the caller's group, and every rank
// that a call names is one of the remote group. In a collective, what each group gives goes to the
// other: an [Allreduce] returns the reduction of the remote group's values, and the buffers of an
// [Alltoall] have a block for each remote rank. In a rooted collective the root passes [Root], the
// rest of its group pass [ProcNull] and take no part, and the other group passes the root's rank.
// Only an Allreduce can be in place. Scans, topologies, windows and files need an ordinary
// communicator.
func (c *Comm) SplitInter(ctx context.Context, color, remoteColor int) (*Comm, error) {
	const op = "SplitInter"
	switch err := c.checkRuntime(); {
	case err != nil:
		return nil, callError(op, err)
	case c.inter != nil:
		return nil, c.rejectCollective(callError(op, errInter))
	case color != Undefined && (color < 0 || remoteColor < 0 || color == remoteColor):
		return nil, c.rejectCollective(callError(op, invalid("the color is %d and the remote color %d: they must differ, and be 0 or more", color, remoteColor)))
	}
	defer c.runtime.Comms.BeginCreation()()
	all, err := c.gatherChoices(ctx, coll.Split, color, remoteColor, splitInterHash)
	if err != nil || color == Undefined {
		return nil, relabelError(op, err)
	}
	// Each rank's key is its remote color. Both groups check both, so that they fail together.
	low, high := min(color, remoteColor), max(color, remoteColor)
	for rank, other := range all {
		if other.color == low && other.key != high || other.color == high && other.key != low {
			return nil, callError(op, invalid("the caller joins the colors %d and %d, but rank %d joins %d and %d", color, remoteColor, rank, other.color, other.key))
		}
	}
	if inter := c.joinGroups(withColor(all, low), withColor(all, high)); inter != nil {
		return inter, nil
	}
	return nil, callError(op, invalid("no rank has the remote color, %d", remoteColor))
}

// splitInterHash keeps a SplitInter from matching a Split.
const splitInterHash = 1

// IntercommCreate joins c to another communicator, with which it has no rank in common, in an
// intercommunicator; see [Comm.SplitInter]. It is a collective on both.
//
// The ranks localLeader of c and of the other communicator exchange a message with the given tag on
// bridge, in which the other leader is remoteLeader. Only the leaders need those three arguments.
// If ctx ends, a leader may take another second to withdraw its message. If that is too late, the other
// group gets an intercommunicator that has been revoked.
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
		both, leaderErr = swapSides(ctx, bridge, ours, remoteLeader, tag)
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
	if lingering.Err() != nil && cmp.Or(err, sendErr) != nil {
		_, _ = sent.Cancel(), sent.Free() // they fail if the wait has consumed it
		return theirs, callError("IntercommCreate", progress.CancelError(ctx))
	}
	return theirs, cmp.Or(err, sendErr)
}

// Merge returns an ordinary communicator of both groups of the intercommunicator c. The group that
// passes true for high comes second. If both pass the same, all ranks get the same one of the two
// orders. Merge is a collective on c.
func (c *Comm) Merge(ctx context.Context, high bool) (*Comm, error) {
	switch err := c.checkRuntime(); {
	case err != nil:
		return nil, callError("Merge", err)
	case c.inter == nil:
		return nil, c.rejectCollective(callError("Merge", errNotInter))
	}
	defer c.runtime.Comms.BeginCreation()()
	key := 0
	if high {
		key = 1
	}
	all, err := c.inter.all.gatherChoices(ctx, coll.Merge, 0, key, 0)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(all); i++ {
		if i != c.inter.boundary && all[i].key != all[i-1].key {
			return nil, callError("Merge", invalid("ranks %d and %d of the job are in one group, but differ in high", all[i-1].worldRank, all[i].worldRank))
		}
	}
	all = withColor(all, 0)
	return c.deriveFromRanks(all[0].id, worldRanksOf(all)), nil
}

// IsInter reports whether c is an intercommunicator.
func (c *Comm) IsInter() bool { return c != nil && c.inter != nil }

// RemoteSize returns the number of ranks in the remote group of an intercommunicator, or zero if c is
// not one.
func (c *Comm) RemoteSize() int { return c.RemoteGroup().Size() }

// RemoteGroup returns the remote group of an intercommunicator, or the empty group if c is not one.
func (c *Comm) RemoteGroup() Group {
	if !c.IsInter() {
		return Group{}
	}
	return Group{c.members, int32(c.runtime.Rank)}
}
