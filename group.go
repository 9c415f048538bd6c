package mpi

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// A Group is an ordered set of the job's ranks, from which a communicator can be
// made. It is an immutable value, and no operation on it involves another rank.
// The zero Group is empty.
type Group struct {
	members *coll.Members
	caller  int32
}

// Group returns c's ranks.
func (c *Comm) Group() Group {
	if c.missing() {
		return Group{}
	}
	return Group{c.members, c.peers[c.rank]}
}

// Create returns a communicator of the group's ranks, in its order, or nil if
// the caller is not among them. It is a collective on c. Ranks may give different
// groups, if those are disjoint and the members of each all give it.
func (c *Comm) Create(ctx context.Context, g Group) (*Comm, error) {
	if err := c.checkRank(); err != nil {
		return nil, callError("Create", err)
	}
	color := Undefined
	for _, peer := range g.peers() {
		if c.members.Rank(peer) < 0 {
			return nil, c.reject(callError("Create", invalid("the group holds rank %d of the job, which is not in the communicator", peer)))
		}
	}
	if g.Rank() != Undefined {
		color = g.hash() // so that one member with another group fails them all
	}
	made, err := c.split(ctx, color, g.Rank(), 0)
	if made != nil && !slices.Equal(made.peers, g.peers()) {
		_ = made.Free()
		return nil, callError("Create", invalid("the members of the group did not all give the same one"))
	}
	return made, attribute("Create", err)
}

// hash is the same in every process, and not negative.
func (g Group) hash() int {
	h := fnv.New64a()
	_ = binary.Write(h, binary.LittleEndian, g.peers()) // a hash takes any bytes
	return int(h.Sum64() & math.MaxInt)
}

func (g Group) peers() []int32 {
	if g.members == nil {
		return nil
	}
	return g.members.Ranks
}

func (g Group) rankOf(peer int32) int {
	if g.members == nil {
		return Undefined
	}
	return g.members.Rank(peer)
}

func (g Group) with(peers []int32) Group { return Group{&coll.Members{Ranks: peers}, g.caller} }

// Size returns the number of ranks in g.
func (g Group) Size() int { return len(g.peers()) }

// Rank returns the caller's number in g, or [Undefined].
func (g Group) Rank() int { return g.rankOf(g.caller) }

// Translate returns the number in other of one of g's ranks, or [Undefined].
func (g Group) Translate(rank int, other Group) int {
	if uint(rank) >= uint(g.Size()) {
		return Undefined
	}
	return other.rankOf(g.peers()[rank])
}

// Incl returns the given ranks of g, in the order given.
func (g Group) Incl(ranks ...int) (Group, error) { return g.choose("Incl", ranks) }

// Excl returns g without the given ranks.
func (g Group) Excl(ranks ...int) (Group, error) {
	chosen, err := g.choose("Excl", ranks)
	if err != nil {
		return Group{}, err
	}
	return g.Difference(chosen), nil
}

func (g Group) choose(op string, ranks []int) (Group, error) {
	peers, taken := make([]int32, len(ranks)), make([]bool, g.Size())
	for i, rank := range ranks {
		if uint(rank) >= uint(g.Size()) || taken[rank] {
			return Group{}, callError(op, invalid("rank %d is given twice, or is not in the group of %d", rank, g.Size()))
		}
		peers[i], taken[rank] = g.peers()[rank], true
	}
	return g.with(peers), nil
}

// Union returns g's ranks, and then those that only other has.
func (g Group) Union(other Group) Group {
	if g.members == nil {
		return other
	}
	return g.with(slices.Concat(g.peers(), other.Difference(g).peers()))
}

// Intersection returns those of g's ranks that other has too.
func (g Group) Intersection(other Group) Group { return g.Difference(g.Difference(other)) }

// Difference returns those of g's ranks that other lacks.
func (g Group) Difference(other Group) Group {
	return g.with(slices.DeleteFunc(slices.Clone(g.peers()), func(peer int32) bool { return other.rankOf(peer) != Undefined }))
}
