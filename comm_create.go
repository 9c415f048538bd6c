package mpi

import (
	"cmp"
	"context"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// Dup returns a new communicator with the same ranks as c, whose messages never match c's. It is a
// collective, and waits until every rank has called it. A communicator costs a few hundred bytes
// until it is used.
func (c *Comm) Dup(ctx context.Context) (*Comm, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, callError("Dup", err)
	}
	if c.inter != nil {
		all, err := c.inter.all.Dup(ctx)
		if err != nil {
			return nil, err
		}
		return all.divide(c.inter.boundary), nil
	}
	defer c.runtime.Comms.BeginCreation()()
	// Each rank proposes an id, and the least wins. A broadcast would agree on an id too, but with
	// a reduction no rank succeeds unless all have called.
	id := []uint64{c.runtime.Comms.NewID()}
	if err := c.runCollective(ctx, reductionCall(coll.Dup, id, id, Min, 0)); err != nil {
		return nil, err
	}
	return c.derive(id[0], c.members, c.rank), nil
}

// Undefined is the color that a rank passes to [Comm.Split] to get no communicator. It is also the
// rank of a process that is not in a [Group].
const Undefined = -1

// Split divides c into one new communicator for each color, and returns the caller's. The ranks in
// a new communicator are ordered by key, and then by their rank in c. A color is 0 or more, or
// [Undefined] for a rank that wants nil instead. Split is a collective on c.
//
// Splitting an intercommunicator gives one that joins the ranks of each group that have the color,
// or nil if the remote group has none.
func (c *Comm) Split(ctx context.Context, color, key int) (*Comm, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, callError("Split", err)
	}
	if color < 0 && color != Undefined {
		return nil, c.rejectCollective(callError("Split", invalid("the color is %d: it must be 0 or more, or Undefined", color)))
	}
	return c.split(ctx, color, key, 0)
}

// SplitByHost returns a new communicator of those ranks of c that are on the caller's host, in the
// same order, like MPI_Comm_split_type with MPI_COMM_TYPE_SHARED. It is a collective on c.
func (c *Comm) SplitByHost(ctx context.Context) (*Comm, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, callError("SplitByHost", err)
	}
	local, err := c.split(ctx, c.runtime.Hosts[c.runtime.Rank], 0, 0)
	return local, relabelError("SplitByHost", err)
}

// split does the work of Split.
//
// argsHash is a hash of any further arguments that all ranks must agree on. It travels in the place
// of the collective's root, so a difference is reported as a mismatch.
func (c *Comm) split(ctx context.Context, color, key int, argsHash uint32) (*Comm, error) {
	defer c.runtime.Comms.BeginCreation()()
	all, err := c.undivided().gatherChoices(ctx, coll.Split, color, key, argsHash)
	if err != nil || color == Undefined {
		return nil, err
	}
	if c.inter != nil {
		return c.joinGroups(withColor(all[:c.inter.boundary], color), withColor(all[c.inter.boundary:], color)), nil
	}
	all = withColor(all, color)
	return c.deriveFromRanks(all[0].id, worldRanksOf(all)), nil
}

// A choice is what one rank passes to a call that sorts the ranks into new communicators. Each rank
// gets all the choices, and works out its own communicator from them.
type choice struct {
	color, key int
	worldRank  int32
	id         uint64 // of the new communicator, if this rank becomes its first
}

// gatherChoices returns every rank's choice, in a collective of the given kind.
func (c *Comm) gatherChoices(ctx context.Context, kind coll.Kind, color, key int, argsHash uint32) ([]choice, error) {
	all := make([]choice, c.size)
	all[c.rank] = choice{color, key, c.worldRanks[c.rank], c.runtime.Comms.NewID()}
	return all, c.runCollective(ctx, movementCall(kind, all[c.rank:c.rank+1], all, int(argsHash)))
}

// withColor returns the choices that have a color, ordered by key and then as they were.
func withColor(all []choice, color int) (chosen []choice) {
	for _, c := range all {
		if c.color == color {
			chosen = append(chosen, c)
		}
	}
	slices.SortStableFunc(chosen, func(a, b choice) int { return cmp.Compare(a.key, b.key) })
	return chosen
}

func worldRanksOf(choices []choice) []int32 {
	worldRanks := make([]int32, len(choices))
	for rank := range choices {
		worldRanks[rank] = choices[rank].worldRank
	}
	return worldRanks
}

// deriveFromRanks is derive for a list of world ranks, which must include the caller's.
func (c *Comm) deriveFromRanks(id uint64, worldRanks []int32) *Comm {
	return c.derive(id, &coll.Members{Ranks: worldRanks}, slices.Index(worldRanks, int32(c.runtime.Rank)))
}

func init() {
	rank.ProvideDerive(func(c *Comm, id uint64, members *coll.Members) *Comm {
		switch {
		case members != nil:
			return c.derive(id, members, members.Rank(int32(c.runtime.Rank)))
		case c.inter != nil:
			all := c.inter.all
			return all.derive(id, all.members, all.rank).divide(c.inter.boundary)
		}
		return c.derive(id, c.members, c.rank)
	})
}

// Free releases a communicator that the program made, without waiting for the other ranks.
// Operations that have started on it go on; later operations fail.
func (c *Comm) Free() error {
	if err := c.checkRuntime(); err != nil {
		return callError("Free", err)
	}
	if id, _ := coll.CommOf(c.contextID); id == coll.World || id == coll.Self {
		return callError("Free", invalid("only a communicator that the program made can be freed"))
	}
	if onFree := c.runtime.OnFree; onFree != nil {
		if err := onFree(c.coll); err != nil {
			return callError("Free", err)
		}
	}
	if c.freed.Swap(true) {
		return callError("Free", errFreed)
	}
	c.undivided().freed.Store(true)
	c.fastPathSize.Store(0)
	c.coll.Free()
	return nil
}
