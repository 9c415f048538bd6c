package typemap

import (
	"slices"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// A Packing says which bytes of a type are its data.
type Packing uint8

const (
	// Exact takes the bytes of the basic values.
	Exact Packing = iota
	// WholeElements also takes the gap within MPI_SHORT_INT. Each predefined element is then one run of
	// TrueUB bytes, as an operation needs it to be.
	WholeElements
)

// isRunWith reports whether count values make one run of bytes.
func (m *Map) isRunWith(count int) bool { return Block(0, count, m).isRun() || count == 0 }

// Bytes returns n bytes of the program's memory.
func Bytes(address uintptr, n int) []byte {
	if n == 0 {
		return nil
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), n)
}

// View returns count values at an address as a buffer for the PML, with the type t, whose Size is 1. It
// allocates only if they have gaps.
func (m *Map) View(address uintptr, count int, t *pml.Type, packing Packing) (pml.Buffer, error) {
	if m.isRunWith(count) {
		return pml.Buffer{Bytes: Bytes(address+uintptr(m.TrueLB), count*m.Size), Type: t}, nil
	}
	l, low, err := m.Layout(count, packing)
	if err != nil {
		return pml.Buffer{}, err
	}
	_, high := l.Bounds()
	return datatype.Select(pml.Buffer{Bytes: Bytes(address+uintptr(low), high), Type: t}, l)
}

// Layout returns the positions of the bytes of count values. They are relative to the displacement low,
// which is the lowest.
func (m *Map) Layout(count int, packing Packing) (l *datatype.Layout, low int, err error) {
	if !Fits(count, m.Extent()) || !Fits(count, m.Size) {
		return nil, 0, ErrTooLarge
	}
	if m.Element == nil || m.Element.run {
		packing = Exact // which is the same, and may be known already
	}
	p := Block(0, count, m)
	low, _ = p.span()
	l, err = p.layout(low+m.TrueLB, packing)
	return l, low + m.TrueLB, err
}

// layout returns the positions of p's bytes, relative to the displacement origin.
func (p Part) layout(origin int, packing Packing) (l *datatype.Layout, err error) {
	if p.Count == 0 || p.Of.Size == 0 {
		return datatype.Range(0, 0)
	}
	if l, err = p.Of.layout(packing); err != nil {
		return nil, err
	}
	if l, err = l.Shift(p.Offset + p.Of.TrueLB - origin); err != nil || p.Count == 1 {
		return l, err
	}
	return l.Repeat(p.Count, p.Stride)
}

// layout returns the positions of m's bytes, relative to TrueLB. It works them out on first use.
func (m *Map) layout(packing Packing) (l *datatype.Layout, err error) {
	if l = m.layouts[packing].Load(); l == nil {
		l, err = m.flatten(packing)
		m.layouts[packing].Store(l)
	}
	return l, err
}

func (m *Map) flatten(packing Packing) (l *datatype.Layout, err error) {
	switch {
	case m.run || packing == WholeElements && m.Element == m:
		return datatype.Range(0, m.TrueUB-m.TrueLB)
	case len(m.parts) == 1:
		return m.parts[0].layout(m.TrueLB, packing)
	case !slices.ContainsFunc(m.parts, func(p Part) bool { return !p.isRun() }):
		starts, lengths := make([]int, len(m.parts)), make([]int, len(m.parts))
		for i, p := range m.parts {
			starts[i], lengths[i] = p.Offset+p.Of.TrueLB-m.TrueLB, p.Count*p.Of.Size
		}
		return datatype.Blocks(starts, lengths)
	}
	layouts := make([]*datatype.Layout, len(m.parts))
	for i, p := range m.parts {
		if layouts[i], err = p.layout(m.TrueLB, packing); err != nil {
			return nil, err
		}
	}
	return datatype.Concat(layouts)
}
