// Package typemap has MPI's datatypes. A [Map] is a type map: a sequence of basic types, each at a
// displacement in bytes. It is kept as the tree that the constructors made, so that its size and bounds cost
// nothing. It is flattened to a layout of package datatype when data first moves.
//
// The files:
//
//	typemap.go     the Map, and how one is made of others
//	predefined.go  the predefined types
//	arrays.go      subarrays and distributed arrays
//	elements.go    the sequence of basic types, and its signature
//	layout.go      a Map applied to memory
//	external.go    the representation external32
package typemap

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A Map is a datatype. It never changes.
type Map struct {
	Size           int // of the data, in bytes
	LB, UB         int
	TrueLB, TrueUB int // of the data alone

	Predefined abi.Datatype // zero for a derived type
	Element    *Map         // the predefined type that all the data is of; nil if there are several, or none

	parts    []Part // nil in a basic type
	elements int    // how many basic values there are
	align    int
	run      bool // the data is one run of bytes, in order

	layouts [2]atomic.Pointer[datatype.Layout] // see layout
}

// A Part is Count copies of a type, which start at Offset and are Stride bytes apart.
type Part struct {
	Offset, Count, Stride int
	Of                    *Map
}

// Block returns the part that is an array of count values.
func Block(offset, count int, of *Map) Part { return Part{offset, count, of.Extent(), of} }

// Extent returns the distance from one value to the next in an array.
func (m *Map) Extent() int { return m.UB - m.LB }

// Dense reports whether an array of the type has no gaps.
func (m *Map) Dense() bool { return m.run && m.Extent() == m.Size }

// ErrTooLarge refuses a type, or an array of one, that passes maxBytes.
var ErrTooLarge = errors.New("its size or extent passes 2^60 bytes")

// maxBytes bounds sizes and displacements, so that the sum of a few cannot overflow.
const maxBytes = 1 << 60

// Fits reports whether the product of a and b is a size or displacement that a type may have.
func Fits(a, b int) bool { return math.Abs(float64(a)*float64(b)) <= maxBytes }

// New returns the type that has the parts in turn. No count may be negative. It keeps the slice.
func New(parts ...Part) (*Map, error) {
	m := &Map{align: 1, run: true}
	m.parts = slices.DeleteFunc(parts, func(p Part) bool { return p.Count == 0 })
	for i, p := range m.parts {
		if !Fits(p.Count, p.Of.Size) || !Fits(p.Count-1, p.Stride) || !Fits(p.Offset, 1) {
			return nil, ErrTooLarge
		}
		low, high := p.span()
		if i == 0 {
			m.LB, m.UB = low+p.Of.LB, high+p.Of.UB
		}
		m.LB, m.UB = min(m.LB, low+p.Of.LB), max(m.UB, high+p.Of.UB)
		m.addData(p)
		if max(m.Size, m.UB, m.TrueUB, -m.LB, -m.TrueLB) > maxBytes {
			return nil, ErrTooLarge
		}
	}
	m.parts = slices.DeleteFunc(m.parts, func(p Part) bool { return p.Of.Size == 0 })
	return m, nil
}

// span returns the lowest and the highest displacement of p's copies.
func (p Part) span() (low, high int) {
	last := (p.Count - 1) * p.Stride
	return p.Offset + min(last, 0), p.Offset + max(last, 0)
}

// isRun reports whether p's data is one run of bytes, in order.
func (p Part) isRun() bool { return p.Of.run && (p.Count == 1 || p.Stride == p.Of.Size) }

// addData accounts for the data of m's next part.
func (m *Map) addData(p Part) {
	if p.Of.Size == 0 {
		return
	}
	low, high := p.span()
	low, high = low+p.Of.TrueLB, high+p.Of.TrueUB
	if m.Size == 0 {
		m.TrueLB, m.TrueUB, m.Element = low, low, p.Of.Element
	}
	if m.Element != p.Of.Element {
		m.Element = nil
	}
	m.run = m.run && p.isRun() && low == m.TrueUB
	m.TrueLB, m.TrueUB = min(m.TrueLB, low), max(m.TrueUB, high)
	m.Size += p.Count * p.Of.Size
	m.elements += p.Count * p.Of.elements
	m.align = max(m.align, p.Of.align)
}

// Struct is New for MPI_Type_create_struct. The extent is padded as a C struct's is, and parts of MPI_LB and
// MPI_UB set the bounds. As in MPICH, a part's explicit bounds count no more than any other's, and parts of
// one type get no padding.
func Struct(parts []Part) (*Map, error) {
	var lbs, ubs []int
	parts = slices.DeleteFunc(parts, func(p Part) bool {
		switch p.Of.Predefined.Handle {
		case abi.LB:
			lbs = append(lbs, p.Offset)
		case abi.UB:
			ubs = append(ubs, p.Offset)
		default:
			return false
		}
		return true
	})
	mixed := slices.ContainsFunc(parts, func(p Part) bool { return p.Of != parts[0].Of })
	m, err := New(parts...)
	if err != nil {
		return nil, err
	}
	if mixed {
		m.UB += (m.align - m.Extent()%m.align) % m.align
	}
	if lbs != nil {
		m.LB = slices.Min(lbs)
	}
	if ubs != nil {
		m.UB = slices.Max(ubs)
	}
	return m, nil
}

// Resized returns of with other bounds.
func Resized(of *Map, lb, extent int) (*Map, error) {
	if !Fits(lb, 1) || !Fits(extent, 1) {
		return nil, ErrTooLarge
	}
	m, err := New(Part{Count: 1, Of: of})
	if err == nil {
		m.LB, m.UB = lb, lb+extent
	}
	return m, err
}
