package datatype

import (
	"errors"
	"math"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// A view is a pml.Buffer whose elements need not be side by side. Its Bytes has the length of the
// packed elements. If its type has a Layout, that length is all that Bytes is good for, and the
// elements are reached through [Pack] and [Unpack].

// A scattered is the pml.Layout of a view with gaps: a layout, and the memory that it applies to.
type scattered struct {
	layout *Layout
	memory []byte // starts with the element at position zero
	width  int    // the bytes in an element
	pitch  int    // the bytes from one position to the next; if not width, every run is one element

	typ pml.Type // the view's, here so that one allocation serves both
}

// view returns the buffer that s describes, which has elements of type t. If the elements turn out
// to be contiguous, the buffer has no layout.
func (s scattered) view(t *pml.Type) (pml.Buffer, error) {
	if s.layout.length > math.MaxInt/s.width {
		return pml.Buffer{}, errTooLarge
	}
	length := s.layout.length * s.width
	if s.pitch != s.width {
		s.layout = s.layout.singles()
	}
	s.typ = pml.Type{Signature: t.Signature, Size: t.Size}
	if s.layout.Contiguous() {
		return pml.Buffer{Bytes: s.memory[s.layout.first*s.pitch:][:length], Type: &s.typ}, nil
	}
	s.typ.Layout = &s
	if length <= len(s.memory) {
		return pml.Buffer{Bytes: s.memory[:length], Type: &s.typ}, nil
	}
	bytes, err := placeholder(length) // the view repeats elements
	return pml.Buffer{Bytes: bytes, Type: &s.typ}, err
}

// Select returns a view of the elements that l chooses from those of the view b.
func Select(b pml.Buffer, l *Layout) (view pml.Buffer, err error) {
	s := scattered{layout: l, memory: b.Bytes, width: b.Type.Size, pitch: b.Type.Size}
	if outer, ok := b.Type.Layout.(*scattered); ok {
		s = *outer
		s.layout, err = outer.layout.Select(l)
	} else {
		err = l.checkWithin(len(b.Bytes) / b.Type.Size)
	}
	if err != nil {
		return pml.Buffer{}, err
	}
	return s.view(b.Type)
}

// Field returns a view of one field of each of n structs of size bytes, which start at first. The
// field has type t, and lies at offset in its struct. The structs' other fields are never touched,
// and so may hold pointers.
func Field(first unsafe.Pointer, n, size, offset int, t *pml.Type) (pml.Buffer, error) {
	all, _ := Range(0, n)
	memory := unsafe.Slice((*byte)(first), n*size)
	return scattered{layout: all, memory: memory[min(offset, len(memory)):], width: t.Size, pitch: size}.view(t)
}

// ErrRepeats is the error for a view or a layout that cannot be written to.
var ErrRepeats = errors.New("the layout has the same position twice, so it can be read from but not written to")

// CheckWritable returns ErrRepeats if a view has some element twice.
func CheckWritable(b pml.Buffer) error {
	if s, ok := b.Type.Layout.(*scattered); ok && !s.layout.Distinct() {
		return ErrRepeats
	}
	return nil
}

// SameView reports whether two views are one slice, or one layout of the same memory.
func SameView(a, b pml.Buffer) bool {
	x, xHasGaps := a.Type.Layout.(*scattered)
	y, yHasGaps := b.Type.Layout.(*scattered)
	if !xHasGaps || !yHasGaps {
		return xHasGaps == yHasGaps && Same(a.Bytes, b.Bytes)
	}
	return &x.memory[0] == &y.memory[0] && x.width == y.width && x.pitch == y.pitch && x.layout.equal(y.layout)
}

// SurelyOverlap reports whether two views are the same, or are slices that overlap. To find out for any
// two views whether they have an element in common would cost as much as copying them.
func SurelyOverlap(a, b pml.Buffer) bool {
	if a.Type.Layout == nil && b.Type.Layout == nil {
		return Overlap(a.Bytes, b.Bytes)
	}
	return SameView(a, b)
}

// Pack fills part with a view's packed bytes from offset on.
func Pack(part []byte, b pml.Buffer, offset int) {
	if b.Type.Layout == nil {
		cpu.Copy(part, b.Bytes[offset:][:len(part)])
	} else {
		b.Type.Layout.Pack(part, b.Bytes, offset)
	}
}

// Unpack stores part in a view, as its packed bytes from offset on.
func Unpack(b pml.Buffer, part []byte, offset int) {
	if b.Type.Layout == nil {
		cpu.Copy(b.Bytes[offset:][:len(part)], part)
	} else {
		b.Type.Layout.Unpack(b.Bytes, part, offset)
	}
}

// RunLength returns the mean bytes between one gap in a view and the next.
func RunLength(b pml.Buffer) int {
	if s, ok := b.Type.Layout.(*scattered); ok {
		return s.RunLength()
	}
	return len(b.Bytes)
}
