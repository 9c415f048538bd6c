package binding

import (
	"cmp"
	"slices"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
)

// checkCounts refuses a negative count or block length.
func checkCounts(counts ...int) error {
	if i := slices.IndexFunc(counts, func(n int) bool { return n < 0 }); i >= 0 {
		return errorf(abi.ERR_COUNT, "a count or block length is %d: it must be 0 or more", counts[i])
	}
	return nil
}

func typeContiguous(large bool, count int, old *typeObject, result *handle) error {
	if err := checkCounts(count); err != nil {
		return err
	}
	m, err := typemap.New(typemap.Block(0, count, old.Map))
	return newType(m, err, newRecipe(abi.COMBINER_CONTIGUOUS, large, []int{count}, nil, old), result)
}

func typeVector(large bool, count, length, stride int, old *typeObject, result *handle) error {
	m, err := strided(count, length, stride, old.Extent(), old)
	return newType(m, err, newRecipe(abi.COMBINER_VECTOR, large, []int{count, length, stride}, nil, old), result)
}

func typeCreateHvector(large bool, count, length, stride int, old *typeObject, result *handle) error {
	m, err := strided(count, length, stride, 1, old)
	return newType(m, err, newRecipe(abi.COMBINER_HVECTOR, large, []int{count, length}, []int{stride}, old), result)
}

// strided returns a vector whose stride is in units of that many bytes.
func strided(count, length, stride, unit int, old *typeObject) (*typemap.Map, error) {
	if err := checkCounts(count, length); err != nil {
		return nil, err
	}
	block, err := typemap.New(typemap.Block(0, length, old.Map))
	if err != nil || !typemap.Fits(stride, unit) {
		return nil, typemap.ErrTooLarge
	}
	return typemap.New(typemap.Part{Count: count * min(length, 1), Stride: stride * unit, Of: block})
}

// A blockList holds the arguments of a constructor that lists blocks.
type blockList struct {
	lengths       []int // one for each block, or one for all
	displacements []int
	types         []*typeObject // likewise
	inBytes       bool          // or else displacements count extents
}

// read fills in a list of count blocks. If it has a length for all already, lengths is ignored.
func (l *blockList) read(count int, lengths, displacements array) (err error) {
	if err = checkCounts(count); err == nil && l.lengths == nil {
		l.lengths, err = lengths.read("blocklengths", count)
	}
	if err == nil {
		l.displacements, err = displacements.read("displacements", count)
	}
	return cmp.Or(err, checkCounts(l.lengths...))
}

// create makes the datatype of count blocks.
func (l blockList) create(combiner int, large bool, count int, lengths, displacements array, result *handle) error {
	if err := l.read(count, lengths, displacements); err != nil {
		return err
	}
	parts := make([]typemap.Part, count)
	for i, offset := range l.displacements {
		of, unit := l.types[min(i, len(l.types)-1)], 1
		if !l.inBytes {
			unit = of.Extent()
		}
		parts[i] = typemap.Block(offset*unit, l.lengths[min(i, len(l.lengths)-1)], of.Map)
		if parts[i].Count > 0 && !typemap.Fits(offset, unit) {
			return typemap.ErrTooLarge
		}
	}
	counts, addresses := slices.Concat([]int{count}, l.lengths), l.displacements
	if !l.inBytes {
		counts, addresses = append(counts, addresses...), nil
	}
	build := func(parts []typemap.Part) (*typemap.Map, error) { return typemap.New(parts...) }
	if combiner == abi.COMBINER_STRUCT {
		build = typemap.Struct
	}
	m, err := build(parts)
	return newType(m, err, newRecipe(combiner, large, counts, addresses, l.types...), result)
}

func typeIndexed(large bool, count int, lengths, displacements array, old *typeObject, result *handle) error {
	return blockList{types: []*typeObject{old}}.create(abi.COMBINER_INDEXED, large, count, lengths, displacements, result)
}

func typeCreateHindexed(large bool, count int, lengths, displacements array, old *typeObject, result *handle) error {
	return blockList{types: []*typeObject{old}, inBytes: true}.create(abi.COMBINER_HINDEXED, large, count, lengths, displacements, result)
}

func typeCreateIndexedBlock(large bool, count, length int, displacements array, old *typeObject, result *handle) error {
	l := blockList{lengths: []int{length}, types: []*typeObject{old}}
	return l.create(abi.COMBINER_INDEXED_BLOCK, large, count, array{}, displacements, result)
}

func typeCreateHindexedBlock(large bool, count, length int, displacements array, old *typeObject, result *handle) error {
	l := blockList{lengths: []int{length}, types: []*typeObject{old}, inBytes: true}
	return l.create(abi.COMBINER_HINDEXED_BLOCK, large, count, array{}, displacements, result)
}

func typeCreateStruct(large bool, count int, lengths, displacements, datatypes array, result *handle) error {
	if err := cmp.Or(checkCounts(count), datatypes.check("types", count)); err != nil {
		return err
	}
	l := blockList{types: make([]*typeObject, count), inBytes: true}
	for i := range l.types {
		var err error
		if l.types[i], err = types.find(handle(datatypes.get(i))); err != nil {
			return err
		}
	}
	return l.create(abi.COMBINER_STRUCT, large, count, lengths, displacements, result)
}

func typeCreateResized(large bool, old *typeObject, lb, extent int, result *handle) error {
	m, err := typemap.Resized(old.Map, lb, extent)
	return newType(m, err, newRecipe(abi.COMBINER_RESIZED, large, nil, []int{lb, extent}, old), result)
}

// readDimensions returns the first n elements of each array.
func readDimensions(n int, arrays ...array) ([][]int, error) {
	if n < 1 {
		return nil, errorf(abi.ERR_ARG, "ndims is %d: an array has one dimension or more", n)
	}
	lists := make([][]int, len(arrays))
	for i, a := range arrays {
		var err error
		if lists[i], err = a.read("for the dimensions", n); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

// newArray makes the datatype of some cuts through an array. The recipe has the integers before, the counts,
// and the integers after, apart from the order.
func newArray(combiner int, large bool, cuts []typemap.Cut, order int, old *typeObject, before, counts, after []int, result *handle) error {
	switch order {
	case abi.ORDER_C:
	case abi.ORDER_FORTRAN:
		slices.Reverse(cuts)
	default:
		return errorf(abi.ERR_ARG, "the order is %d: it must be MPI_ORDER_C or MPI_ORDER_FORTRAN", order)
	}
	r := recipe{combiner: combiner, types: []*typeObject{old}}
	if large {
		r.counts, counts = counts, nil
	}
	r.integers = slices.Concat(before, counts, after, []int{order})
	m, err := typemap.Array(cuts, old.Map)
	return newType(m, err, r, result)
}

func typeCreateSubarray(large bool, n int, sizes, subsizes, starts array, order int, old *typeObject, result *handle) error {
	lists, err := readDimensions(n, sizes, subsizes, starts)
	if err != nil {
		return err
	}
	cuts := make([]typemap.Cut, n)
	for i := range cuts {
		c := typemap.Cut{Size: lists[0][i], Length: lists[1][i], Start: lists[2][i], Period: lists[0][i]}
		if c.Size < 0 || c.Length < 0 || c.Start < 0 || c.Start > c.Size-c.Length {
			return errorf(abi.ERR_ARG, "a box of %v at %v is not within an array of %v", lists[1], lists[2], lists[0])
		}
		cuts[i] = c
	}
	return newArray(abi.COMBINER_SUBARRAY, large, cuts, order, old, []int{n}, slices.Concat(lists...), nil, result)
}

func typeCreateDarray(large bool, size, rank, n int, sizes, distributions, arguments, grid array, order int, old *typeObject, result *handle) error {
	lists, err := readDimensions(n, sizes, distributions, arguments, grid)
	if err != nil {
		return err
	}
	if uint(rank) >= uint(max(size, 0)) {
		return errRank(rank, size)
	}
	cuts, inner := make([]typemap.Cut, n), size // the ranks in each slice of the grid, which is row-major
	for i := range cuts {
		ranks := lists[3][i]
		if ranks < 1 || inner%ranks != 0 || i == n-1 && inner != ranks {
			return errorf(abi.ERR_ARG, "%d ranks do not make a grid of %v", size, lists[3])
		}
		inner /= ranks
		if cuts[i], err = distribute(lists[0][i], lists[1][i], lists[2][i], ranks, rank/inner%ranks); err != nil {
			return err
		}
	}
	return newArray(abi.COMBINER_DARRAY, large, cuts, order, old, []int{size, rank, n}, lists[0], slices.Concat(lists[1:]...), result)
}

// distribute returns the indexes that one of some ranks has along a dimension.
func distribute(size, distribution, block, ranks, rank int) (typemap.Cut, error) {
	switch {
	case distribution == abi.DISTRIBUTE_NONE:
		block, rank = max(size, 1), 0
	case distribution == abi.DISTRIBUTE_BLOCK && block == abi.DISTRIBUTE_DFLT_DARG:
		block = max((size+ranks-1)/ranks, 1)
	case distribution == abi.DISTRIBUTE_CYCLIC && block == abi.DISTRIBUTE_DFLT_DARG:
		block = 1
	case distribution == abi.DISTRIBUTE_CYCLIC, distribution == abi.DISTRIBUTE_BLOCK && block*ranks >= size:
	default:
		block = 0
	}
	if size < 0 || block < 1 || !typemap.Fits(block, ranks) {
		return typemap.Cut{}, errorf(abi.ERR_ARG, "a dimension of %d cannot be distributed over %d ranks with that distribution and block", size, ranks)
	}
	return typemap.Cut{Size: size, Start: rank * block, Length: block, Period: ranks * block}, nil
}
