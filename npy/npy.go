// Package npy saves an array that is spread over the ranks as one NumPy .npy file, and loads it on any
// number of ranks. It is the short way to write a checkpoint, which Python opens with numpy.load.
//
// Each rank passes the array's shape, a view of its own elements, and a layout that says where those are
// in the whole array, in row-major order:
//
//	box := layout.Subarray(shape, subsizes, starts)
//	err := npy.Save(ctx, c, "state.npy", shape, mpi.ViewOf(cells), box)
//
// With the zero layout.Layout, the ranks' elements follow each other in rank order.
//
// The elements may be of any numeric type, or bools. An array or struct of k numbers of one type, such
// as [3]float64, gives the file one more axis, of length k.
package npy

// For readers of the source: npy.go has what Save and Load share, save.go and load.go the calls, header.go
// the format, and dtype.go the element types. Package internal/fileio moves the data.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/pml"
)

// The reasons for which a file is refused. An [*mpi.Error] wraps them, so test for them with errors.Is.
var (
	// ErrFormat means that the file is no .npy file, or is cut short.
	ErrFormat = errors.New("not a whole .npy file")
	// ErrOtherArray means that the file's array has another element type or shape, or is in Fortran order.
	ErrOtherArray = errors.New("the file holds another kind of array")
)

// A share is one rank's arguments to Save or Load, once they are checked.
type share struct {
	header    header // of a file that holds the whole array
	elements  int    // in the whole array, as the view counts them
	view      pml.Buffer
	positions *datatype.Layout
	inOrder   bool // the rank gave no layout, and has elements
}

// begin makes the File for a call, and has the ranks check their arguments together. Unless it fails, the
// caller must release the File.
func begin(ctx context.Context, c *mpi.Comm, call fileio.Call, name string, shape []int, v mpi.View, at layout.Layout) (*fileio.File, *share, error) {
	f, err := fileio.New(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	f.Kinds = []error{ErrFormat, ErrOtherArray, errNotSynced}
	s, own := newShare(call, shape, v, at)
	err = f.AgreeOn(ctx, call, own, fmt.Sprintf("%q, the shape %s and the type %s", name, formatShape(s.header.shape), s.header.descr))
	if err == nil {
		err = s.place(ctx, f.Comm, call)
	}
	if err != nil {
		f.Release()
		return nil, nil, err
	}
	return f, s, nil
}

// newShare checks what one rank can of its arguments. The share is never nil.
func newShare(call fileio.Call, shape []int, v mpi.View, at layout.Layout) (s *share, err error) {
	s = new(share)
	open := datatype.SealedView.Open
	if call == fileio.Load {
		open = datatype.SealedView.OpenToWrite
	}
	if s.view, err = open(datatype.SealedView(v)); err != nil {
		return s, mpierr.Invalid("%v", err)
	}
	t, ok := dtypeOf(s.view.Type.Signature)
	if !ok {
		return s, mpierr.Invalid("the elements are structs with fields of different types; save each field by itself, with mpi.Field")
	}
	s.header = header{descr: t.String(), shape: slices.Clone(shape)}
	if k := s.view.Type.Size / t.size; k > 1 {
		s.header.shape = append(s.header.shape, k)
	}
	if s.elements, ok = product(shape, math.MaxInt/4/s.view.Type.Size); !ok || len(s.header.shape) > maxAxes {
		return s, mpierr.Invalid("the shape %s has a negative extent, more than %d axes, or more elements than a file can hold", formatShape(shape), maxAxes)
	}
	if s.positions, err = datatype.SealedLayout(at).Open(); err != nil {
		return s, mpierr.Invalid("the layout: %v", err)
	}
	s.inOrder = datatype.SealedLayout(at).IsZero() && v.Len() > 0
	switch _, high := s.positions.Bounds(); {
	case !s.inOrder && s.positions.Len() != v.Len():
		return s, mpierr.Invalid("the view has %d elements, but the layout has %d positions", v.Len(), s.positions.Len())
	case high > s.elements:
		return s, mpierr.Invalid("the layout has position %d, but the shape %s has %d elements", high-1, formatShape(shape), s.elements)
	}
	return s, nil
}

// product returns the number of elements in a shape, or false if an extent is negative or they are more
// than most.
func product(shape []int, most int) (n int, ok bool) {
	n, empty := 1, false
	for _, extent := range shape {
		if extent < 0 || extent > most/n {
			return 0, false
		}
		n, empty = n*max(extent, 1), empty || extent == 0
	}
	if empty {
		return 0, true
	}
	return n, true
}

// place gives the positions to the ranks that had no layout, and checks that the ranks have each element
// of the array once. Only a Load with layouts is free of that. It fails on all ranks or none.
func (s *share) place(ctx context.Context, c *mpi.Comm, call fileio.Call) error {
	own, before := []int{len(s.view.Bytes) / s.view.Type.Size}, []int{0}
	if err := mpi.Exscan(ctx, c, own, before, mpi.Sum); err != nil {
		return mpierr.Cause(err)
	}
	var inOrder uint64
	if s.inOrder {
		inOrder = 1
		s.positions, _ = datatype.Range(before[0], own[0]) // the lengths are those of slices
	}
	// If the runs tile the array, each end but the last cancels the next run's start in this sum.
	var edges uint64
	for start, length := range s.positions.Runs(1, 0, s.positions.Len()) {
		edges += scramble(start+length) - scramble(start)
	}
	sums := []uint64{uint64(own[0]), edges, inOrder}
	if err := mpi.Allreduce(ctx, c, sums, sums, mpi.Sum); err != nil {
		return mpierr.Cause(err)
	}
	switch total, edges, inOrder := sums[0], sums[1], sums[2]; {
	case call == fileio.Load && inOrder == 0:
	case total != uint64(s.elements):
		return mpierr.Invalid("the ranks have %d elements in all, but the array has %d", total, s.elements)
	case edges != scramble(s.elements)-scramble(0):
		return mpierr.Invalid("the ranks' layouts have some positions twice, and leave others out; each element must be in one")
	}
	return nil
}

// scramble is a hash of a position: the finalizer of SplitMix64.
func scramble(position int) uint64 {
	x := uint64(position) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// access returns the read or write of the rank's elements, in a file whose array starts at an offset.
func (s *share) access(writing bool, offset int) fileio.Access {
	return fileio.Access{
		Writing: writing, Memory: datatype.SealView(s.view, nil), Offset: int64(offset),
		Scattered: true, Positions: datatype.SealLayout(s.positions, nil),
	}
}
