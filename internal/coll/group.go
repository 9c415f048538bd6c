package coll

import "math/bits"

// A group is the ranks that run an algorithm together: all of a communicator's, those on one host,
// or the hosts' leaders. Its members are numbered from zero. It embeds the schedule to which the
// algorithm appends this rank's steps.
type group struct {
	*schedule
	ranks []int32 // the members, as ranks of the job; index it through peer, which applies shift
	me    int     // this rank's number in the group
	shift int     // member 0 is ranks[shift]
	local bool    // the members are the communicator's ranks on this host, and may use a shared area
}

func (g *group) size() int { return len(g.ranks) }

// wrap returns i modulo the group's size. It requires -size <= i < 2*size.
func (g *group) wrap(i int) int {
	switch {
	case i < 0:
		return i + len(g.ranks)
	case i >= len(g.ranks):
		return i - len(g.ranks)
	}
	return i
}

// peer returns member i's rank in the job, which is how the schedule's methods address it. The
// members form a ring, so that g.peer(g.me-1) and g.peer(g.me+1) always exist. As for wrap, i must
// be at least -size and less than 2*size.
func (g *group) peer(i int) int32 { return g.ranks[g.wrap(g.wrap(i)+g.shift)] }

// rootedAt returns the same ranks, with their numbers rotated so that root is member 0. The result
// appends to the same schedule, and is never local.
func (g *group) rootedAt(root int) *group {
	return &group{schedule: g.schedule, ranks: g.ranks, me: g.wrap(g.me - root), shift: g.wrap(g.shift + root)}
}

// subtreeSpan locates this member in the binomial tree whose root is member 0. It returns a power
// of two, span, such that:
//
//   - the member's parent is me-span, unless it is the root;
//   - its children are me+1, me+2, me+4 and so on to me+span/2;
//   - its subtree is the members from me to me+span-1.
//
// Children and subtrees are cut off at the group's size.
func (g *group) subtreeSpan() int {
	if g.me == 0 {
		return 1 << bits.Len(uint(g.size()-1))
	}
	return g.me & -g.me
}
