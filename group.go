package mpi

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// A Group is an ordered set of the job's ranks, from which [Comm.Create] can make a communicator.
// It is an immutable value, and no operation on it involves another rank. The zero Group is empty.
type Group struct {
	members         *coll.Members // nil in the zero Group
	callerWorldRank int32
}

// Group returns the group of c's ranks, in the same order. For an intercommunicator that is the
// caller's group.
func (c *Comm) Group() Group {
	switch {
	case c.isNil():
		return Group{}
	case c.inter != nil:
		return Group{c.inter.local, int32(c.runtime.Rank)}
	}
	return Group{c.members, int32(c.runtime.Rank)}
}

// Create returns a new communicator of g's ranks, in g's order, or nil if the caller is not in g.
// It is a collective on c, and g must hold only ranks of c. Different ranks may pass different
// groups, provided that the groups are disjoint and that all the members of a group pass that
// group.
//
// On an intercommunicator, all the ranks of each group pass the same part of that group. The result
// joins the two parts, and is nil if either is empty.
func (c *Comm) Create(ctx context.Context, g Group) (*Comm, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, callError("Create", err)
	}
	color := Undefined
	for _, worldRank := range g.worldRanks() {
		if c.Group().rankOf(worldRank) == Undefined {
			return nil, c.rejectCollective(callError("Create", invalid("the group holds rank %d of the job, which is not in the communicator", worldRank)))
		}
	}
	switch {
	case g.Rank() == Undefined:
	case c.inter != nil:
		color = 0
	default:
		// A member that passes another group gets another color. The rest then find it missing
		// from their communicator, so all of them fail the comparison below.
		color = g.hash()
	}
	created, err := c.split(ctx, color, g.Rank(), 0)
	if created != nil && !slices.Equal(created.Group().worldRanks(), g.worldRanks()) {
		_ = created.Free()
		return nil, callError("Create", invalid("the members of the group did not all give the same one"))
	}
	return created, relabelError("Create", err)
}

// hash returns a hash of g's ranks that can serve as a color: it is the same in every process, and
// not negative.
func (g Group) hash() int {
	h := fnv.New64a()
	_ = binary.Write(h, binary.LittleEndian, g.worldRanks()) // writing to a hash cannot fail
	return int(h.Sum64() & math.MaxInt)
}

// worldRanks returns each member's number in the job. The caller must not change the slice.
func (g Group) worldRanks() []int32 {
	if g.members == nil {
		return nil
	}
	return g.members.Ranks
}

// rankOf returns the number in g of a rank of the job, or Undefined.
func (g Group) rankOf(worldRank int32) int {
	if g.members == nil {
		return Undefined
	}
	return g.members.Rank(worldRank)
}

// withRanks returns a group of the given world ranks, for the same caller as g.
func (g Group) withRanks(worldRanks []int32) Group {
	return Group{&coll.Members{Ranks: worldRanks}, g.callerWorldRank}
}

// Size returns the number of ranks in g.
func (g Group) Size() int { return len(g.worldRanks()) }

// Rank returns the caller's number in g, or [Undefined] if the caller is not in g.
func (g Group) Rank() int { return g.rankOf(g.callerWorldRank) }

// Translate takes a rank of g, and returns the same process's rank in other. It returns [Undefined]
// if g has no such rank, or if the process is not in other.
func (g Group) Translate(rank int, other Group) int {
	if uint(rank) >= uint(g.Size()) {
		return Undefined
	}
	return other.rankOf(g.worldRanks()[rank])
}

// Incl returns the group of the given ranks of g, in the order given. A rank that is repeated or
// out of range gives [ErrInvalidArgument].
func (g Group) Incl(ranks ...int) (Group, error) { return g.subgroup("Incl", ranks) }

// Excl returns g without the given ranks. A rank that is repeated or out of range gives
// [ErrInvalidArgument].
func (g Group) Excl(ranks ...int) (Group, error) {
	chosen, err := g.subgroup("Excl", ranks)
	if err != nil {
		return Group{}, err
	}
	return g.Difference(chosen), nil
}

// subgroup does the work of Incl. Its errors name the call op.
func (g Group) subgroup(op string, ranks []int) (Group, error) {
	worldRanks := make([]int32, len(ranks))
	taken := make([]bool, g.Size())
	for i, rank := range ranks {
		if uint(rank) >= uint(g.Size()) || taken[rank] {
			return Group{}, callError(op, invalid("rank %d is given twice, or is not in the group of %d", rank, g.Size()))
		}
		worldRanks[i] = g.worldRanks()[rank]
		taken[rank] = true
	}
	return g.withRanks(worldRanks), nil
}

// Union returns g's ranks, followed by the ranks that are only in other.
func (g Group) Union(other Group) Group {
	if g.members == nil {
		return other
	}
	return g.withRanks(slices.Concat(g.worldRanks(), other.Difference(g).worldRanks()))
}

// Intersection returns the ranks of g that are also in other, in g's order.
func (g Group) Intersection(other Group) Group { return g.Difference(g.Difference(other)) }

// Difference returns the ranks of g that are not in other, in g's order.
func (g Group) Difference(other Group) Group {
	return g.withRanks(slices.DeleteFunc(slices.Clone(g.worldRanks()), func(worldRank int32) bool { return other.rankOf(worldRank) != Undefined }))
}
