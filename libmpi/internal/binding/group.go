package binding

import (
	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A group is an MPI_Group.
type group struct{ mpi.Group }

var groups = table[group]{null: abi.GROUP_NULL, noun: "group", class: abi.ERR_GROUP}

func init() { groups.define(abi.GROUP_EMPTY, new(group)) }

// newGroup stores a handle for g.
func newGroup(g mpi.Group, result *handle) error {
	*result = abi.GROUP_EMPTY
	if g.Size() > 0 {
		*result = groups.add(&group{g})
	}
	return nil
}

func groupFree(variable *handle) error {
	if *variable == abi.GROUP_EMPTY { // which the constructors return too
		*variable = abi.GROUP_NULL
		return nil
	}
	return groups.free(variable)
}

// orUndefined translates a rank that may be mpi.Undefined.
func orUndefined(rank int) int {
	if rank == mpi.Undefined {
		return abi.UNDEFINED
	}
	return rank
}

func groupSize(g *group, size out) error { size.set(g.Size()); return nil }
func groupRank(g *group, rank out) error { rank.set(orUndefined(g.Rank())); return nil }

func groupTranslateRanks(from *group, n int, ranks array, to *group, translated array) error {
	list, err := ranks.read("ranks1", n)
	if err != nil {
		return err
	}
	for i, rank := range list {
		if rank != abi.PROC_NULL && uint(rank) >= uint(from.Size()) {
			return errRank(rank, from.Size())
		}
		if rank != abi.PROC_NULL {
			list[i] = orUndefined(from.Translate(rank, to.Group))
		}
	}
	return translated.write("ranks2", n, list)
}

// ranksIn returns the rank in other of each of g's members, all of which it must have.
func (g *group) ranksIn(other mpi.Group) ([]int, error) {
	ranks := make([]int, g.Size())
	for i := range ranks {
		if ranks[i] = g.Translate(i, other); ranks[i] == mpi.Undefined {
			return nil, errorf(abi.ERR_GROUP, "rank %d of the group is not in the communicator or window", i)
		}
	}
	return ranks, nil
}

// compareGroups returns MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL.
func compareGroups(a, b mpi.Group) int {
	if a.Size() != b.Size() {
		return abi.UNEQUAL
	}
	result := abi.IDENT
	for rank := range a.Size() {
		switch a.Translate(rank, b) {
		case mpi.Undefined:
			return abi.UNEQUAL
		case rank:
		default:
			result = abi.SIMILAR
		}
	}
	return result
}

func groupCompare(a, b *group, result out) error {
	result.set(compareGroups(a.Group, b.Group))
	return nil
}

func groupUnion(a, b *group, result *handle) error { return newGroup(a.Union(b.Group), result) }
func groupIntersection(a, b *group, result *handle) error {
	return newGroup(a.Intersection(b.Group), result)
}
func groupDifference(a, b *group, result *handle) error {
	return newGroup(a.Difference(b.Group), result)
}

func groupIncl(g *group, n int, ranks array, result *handle) error {
	list, err := ranks.read("ranks", n)
	return subgroup(g.Incl, list, err, result)
}

func groupExcl(g *group, n int, ranks array, result *handle) error {
	list, err := ranks.read("ranks", n)
	return subgroup(g.Excl, list, err, result)
}

func groupRangeIncl(g *group, n int, ranges array, result *handle) error {
	list, err := g.expandRanges(n, ranges)
	return subgroup(g.Incl, list, err, result)
}

func groupRangeExcl(g *group, n int, ranges array, result *handle) error {
	list, err := g.expandRanges(n, ranges)
	return subgroup(g.Excl, list, err, result)
}

// subgroup stores the group that choose makes of the ranks, unless they could not be read.
func subgroup(choose func(...int) (mpi.Group, error), ranks []int, err error, result *handle) error {
	if err != nil {
		return err
	}
	g, err := choose(ranks...)
	if err != nil {
		return classError{abi.ERR_RANK, mpierr.Cause(err)}
	}
	return newGroup(g, result)
}

// expandRanges lists the ranks in n triplets of a first rank, a last rank and a stride.
func (g *group) expandRanges(n int, ranges array) (ranks []int, err error) {
	numbers, err := ranges.read("ranges", 3*n)
	for ; err == nil && len(numbers) > 0; numbers = numbers[3:] {
		first, last, stride := numbers[0], numbers[1], numbers[2]
		if stride == 0 || (last-first)*stride < 0 {
			return nil, errorf(abi.ERR_ARG, "a stride of %d does not lead from %d to %d", stride, first, last)
		}
		for rank := first; (last-rank)*stride >= 0 && len(ranks) <= g.Size(); rank += stride { // any more would repeat
			ranks = append(ranks, rank)
		}
	}
	return ranks, err
}
