package mpi

import (
	"context"
	"fmt"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// An interState is what an intercommunicator has beyond any other Comm. Below this package it is one
// communicator, of the first group's ranks followed by the second's; see coll.Comm.Divide.
type interState struct {
	all      *Comm // that communicator, for the calls that treat the two groups as one
	local    *coll.Members
	boundary int // where the second group starts in all
}

var (
	errInter    = invalid("the communicator is an intercommunicator; Merge makes an ordinary one of it")
	errNotInter = invalid("the communicator is not an intercommunicator")
)

// divide makes an intercommunicator of c, which is new and is not used by itself from then on. The
// second group starts at the rank boundary.
func (c *Comm) divide(boundary int) *Comm {
	c.coll.Divide(boundary)
	local, remote, rank := c.worldRanks[:boundary], c.worldRanks[boundary:], c.rank
	if c.rank >= boundary {
		local, remote, rank = remote, local, c.rank-boundary
	}
	inter := wrapComm(c.runtime, c.coll, &coll.Members{Ranks: remote}, rank)
	inter.self, inter.inter = c.self, &interState{all: c, local: &coll.Members{Ranks: local}, boundary: boundary}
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
