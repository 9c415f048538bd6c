package datatype

import (
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// The public types mpi.View and layout.Layout are defined as the two types here. So they have no
// field that a program can use, and each package of the API can open them by a conversion. Either
// holds a value, or the error that every use of it reports.

// A SealedView is an mpi.View.
type SealedView struct {
	view pml.Buffer
	err  error
}

// SealView hides a view, or the reason why there is none.
func SealView(view pml.Buffer, err error) SealedView { return SealedView{view, err} }

var errZeroView = errors.New("the view is the zero View: make one with ViewOf, Strided, Subarray, Indexed, Blocks or Field")

// Open returns what was sealed.
func (s SealedView) Open() (pml.Buffer, error) {
	if s.err == nil && s.view.Type == nil {
		return pml.Buffer{}, errZeroView
	}
	return s.view, s.err
}

// OpenToWrite is Open for a view whose elements are to be written.
func (s SealedView) OpenToWrite() (pml.Buffer, error) {
	view, err := s.Open()
	if err == nil {
		err = CheckWritable(view)
	}
	return view, err
}

// IsZero reports whether nothing was sealed.
func (s SealedView) IsZero() bool { return s.err == nil && s.view.Type == nil }

// A SealedLayout is a layout.Layout.
type SealedLayout struct {
	layout *Layout
	err    error
}

// SealLayout hides a layout, or the reason why there is none.
func SealLayout(l *Layout, err error) SealedLayout { return SealedLayout{l, err} }

// Open returns what was sealed. The zero SealedLayout has no positions.
func (s SealedLayout) Open() (*Layout, error) {
	if s.IsZero() {
		return empty, nil
	}
	return s.layout, s.err
}

// IsZero reports whether nothing was sealed.
func (s SealedLayout) IsZero() bool { return s.layout == nil && s.err == nil }
