package npy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/pml"
)

// Load fills v with the elements at the given positions of the array in the file name. The ranks' layouts
// may overlap, as halos do, and may leave elements out. Load is a collective, and all ranks must pass the
// same name, shape and element type.
//
// The file may have format version 1, 2 or 3, and either byte order. If it is cut short or is no .npy file,
// every rank gets [ErrFormat]. If its array has another shape or type, or is in Fortran order, they get
// [ErrOtherArray]. In those cases v is unchanged.
func Load(ctx context.Context, c *mpi.Comm, name string, shape []int, v mpi.View, at layout.Layout) error {
	f, s, err := begin(ctx, c, fileio.Load, name, shape, v, at)
	if err == nil {
		defer f.Release()
		err = load(ctx, f, s, name)
	}
	return fileio.WrapError("npy.Load", name, err)
}

// Shape returns the shape of the array in a file, for a program that learns its size from there. It
// involves no other rank.
func Shape(name string) ([]int, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fileio.WrapError("npy.Shape", name, errors.Unwrap(err))
	}
	h, _, err := readHeader(file)
	return h.shape, fileio.WrapError("npy.Shape", name, cmp.Or(err, file.Close()))
}

func load(ctx context.Context, f *fileio.File, s *share, name string) error {
	if err := f.Open(ctx, fileio.Load, name, os.O_RDONLY); err != nil {
		return err
	}
	h, offset, own := readHeader(f.OS)
	var stored dtype
	if own == nil {
		stored, own = s.checkFile(f, h, offset)
	}
	if err := f.Agree(ctx, fileio.Load, own); err != nil {
		return err
	}
	_, own = f.TransferAll(ctx, fileio.Load, s.access(false, offset))
	if own == nil && stored.needsConversion() {
		convertView(s.view, stored)
	}
	return own
}

// checkFile checks that a file with the header h, whose data starts at an offset, holds all of the array
// that the caller expects. It returns the type of the stored elements.
func (s *share) checkFile(f *fileio.File, h header, offset int) (dtype, error) {
	wanted, _ := parseDtype(s.header.descr)
	stored, known := parseDtype(h.descr)
	longAxes := len(slices.DeleteFunc(slices.Clone(h.shape), func(extent int) bool { return extent == 1 }))
	switch {
	case !known || stored.kind != wanted.kind || stored.size != wanted.size:
		return stored, fmt.Errorf("%w: its elements are %s, not %s; load it into that type, or convert it with NumPy's astype",
			ErrOtherArray, describeDescr(h.descr), describeDescr(s.header.descr))
	case !slices.Equal(h.shape, s.header.shape):
		return stored, fmt.Errorf("%w: its shape is %s, not %s", ErrOtherArray, formatShape(h.shape), formatShape(s.header.shape))
	case h.fortranOrder && longAxes > 1 && s.elements > 0:
		return stored, fmt.Errorf("%w: it is in Fortran order; save numpy.ascontiguousarray of it instead", ErrOtherArray)
	}
	size, err := f.Size()
	if needed := offset + s.elements*s.view.Type.Size; err == nil && size < int64(needed) {
		err = fmt.Errorf("%w: it is cut short, at %d of %d bytes", ErrFormat, size, needed)
	}
	return stored, err
}

// convertView turns a view's elements from their stored form into Go's, a piece at a time.
func convertView(view pml.Buffer, stored dtype) {
	room := make([]byte, min(len(view.Bytes), 32<<10)) // a multiple of the size of every type
	for done := 0; done < len(view.Bytes); done += len(room) {
		piece := room[:min(len(room), len(view.Bytes)-done)]
		datatype.Pack(piece, view, done)
		stored.convert(piece)
		datatype.Unpack(view, piece, done)
	}
}
