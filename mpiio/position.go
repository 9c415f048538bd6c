package mpiio

import (
	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/layout"
)

// A Position says where the elements of a read or write are in a file. It takes the place of both the
// offset and the file view of MPI. The zero Position is At(0).
type Position struct {
	offset   int64
	layout   layout.Layout
	selected bool // or else the elements are side by side, and there is no layout
}

// At returns the position of elements that lie side by side, from an offset in bytes on.
func At(offset int64) Position { return Position{offset: offset} }

// Select takes the elements at p as an array, and returns the position of those that l chooses. They are
// of the type of the view that is read or written, which must have l.Len() of them. This is a rank's box
// in a global array that follows a header of 128 bytes:
//
//	mpiio.At(128).Select(layout.Subarray(sizes, subsizes, starts))
//
// A layout whose positions do not ascend is sorted at its first use. Unless it is a transposed or reversed
// box, that takes a few words for each of its runs.
func (p Position) Select(l layout.Layout) Position {
	if p.selected {
		l = p.layout.Select(l)
	}
	return Position{p.offset, l, true}
}

// reading returns the arguments of a read into v.
func (p Position) reading(v mpi.View) fileio.Access {
	return fileio.Access{Memory: datatype.SealedView(v), Offset: p.offset, Positions: datatype.SealedLayout(p.layout), Scattered: p.selected}
}

// writing returns the arguments of a write from v.
func (p Position) writing(v mpi.View) fileio.Access {
	a := p.reading(v)
	a.Writing = true
	return a
}
