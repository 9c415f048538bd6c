// Package layout describes which elements of an array a call works on, and in which order. It takes
// the place of MPI's datatype constructors.
//
// A [Layout] is a list of positions, counted in elements from zero. It has no element type and no
// memory, so one layout can choose elements of a slice (mpi.View.Select), of a remote segment
// (rma.PutView) and of a file (mpiio.Position.Select, npy.Save).
//
// A layout is flattened when it is made, so make it once and use it many times. [Strided],
// [Subarray], [Layout.Repeat] and [Layout.Shift] take a few words, whatever the length. The others
// take a word or two for each run of consecutive positions.
//
// A layout that was made from bad arguments holds the error, and each call that is given it returns
// that error as an mpi.ErrInvalidArgument. A layout may have a position twice, but can then only be
// read from.
package layout

import "github.com/gorun-mpi/mpi/internal/datatype"

// A Layout is a list of positions in an array. It never changes, and is safe to share between
// goroutines. The zero Layout has no positions.
type Layout datatype.SealedLayout

func seal(l *datatype.Layout, err error) Layout { return Layout(datatype.SealLayout(l, err)) }

func (l Layout) open() (*datatype.Layout, error) { return datatype.SealedLayout(l).Open() }

// Range returns the n consecutive positions that start at first.
func Range(first, n int) Layout { return seal(datatype.Range(first, n)) }

// Strided returns count blocks of length positions, like MPI_Type_vector. The first block starts at
// zero, and each other block stride positions after the start of the one before.
func Strided(count, length, stride int) Layout { return seal(datatype.Strided(count, length, stride)) }

// Subarray returns the positions of a box within a row-major array, like MPI_Type_create_subarray.
// The array has the extents sizes. The box has the extents subsizes, and its first element is at the
// coordinates starts.
func Subarray(sizes, subsizes, starts []int) Layout {
	return seal(datatype.Subarray(sizes, subsizes, starts))
}

// Indexed returns the given positions, in the order given. It does not keep the slice.
func Indexed(indexes []int) Layout { return seal(datatype.Indexed(indexes)) }

// Blocks returns a block of lengths[i] positions from each starts[i] on, like MPI_Type_indexed. It
// does not keep the slices.
func Blocks(starts, lengths []int) Layout { return seal(datatype.Blocks(starts, lengths)) }

// Concat returns the positions of each of parts in turn.
func Concat(parts ...Layout) Layout {
	opened := make([]*datatype.Layout, len(parts))
	for i, part := range parts {
		var err error
		if opened[i], err = part.open(); err != nil {
			return part
		}
	}
	return seal(datatype.Concat(opened))
}

// Shift returns l with distance added to every position. No position may become negative.
func (l Layout) Shift(distance int) Layout {
	opened, err := l.open()
	if err != nil {
		return l
	}
	return seal(opened.Shift(distance))
}

// Repeat returns count copies of l, each shifted by stride from the one before. The copies may
// interleave: the columns of a matrix, one after another, are
// Strided(rows, 1, columns).Repeat(columns, 1).
func (l Layout) Repeat(count, stride int) Layout {
	opened, err := l.open()
	if err != nil {
		return l
	}
	return seal(opened.Repeat(count, stride))
}

// Select nests inner within l: it takes l's positions as an array, and returns those that inner
// chooses from that array.
func (l Layout) Select(inner Layout) Layout {
	opened, err := l.open()
	if err != nil {
		return l
	}
	chooser, err := inner.open()
	if err != nil {
		return inner
	}
	return seal(opened.Select(chooser))
}

// Len returns the number of positions, or zero if l was made from bad arguments.
func (l Layout) Len() int {
	opened, err := l.open()
	if err != nil {
		return 0
	}
	return opened.Len()
}
