package datatype

import (
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// An Axis is one dimension of a box of elements.
type Axis struct {
	Count  int
	Stride int // in elements
}

// Scatter returns the box that starts at b's first element. It must lie within b,
// and its elements must be distinct. The outermost axis comes first.
func Scatter(b pml.Buffer, axes []Axis) pml.Buffer {
	l, total := &layout{run: b.Type.Size}, b.Type.Size
	for _, axis := range slices.Backward(axes) {
		switch stride := axis.Stride * b.Type.Size; {
		case axis.Count == 0:
			return pml.Buffer{Type: b.Type}
		case axis.Count == 1:
		case len(l.axes) == 0 && stride == l.run:
			l.run *= axis.Count
		default:
			l.axes = append(l.axes, Axis{axis.Count, stride})
		}
		total *= axis.Count
	}
	if b.Bytes = b.Bytes[:total]; len(l.axes) > 0 {
		b.Type = &pml.Type{Signature: b.Type.Signature, Size: b.Type.Size, Layout: l}
	}
	return b
}

// A layout is runs of contiguous bytes at regular distances.
type layout struct {
	run  int
	axes []Axis // the innermost first, with strides in bytes
}

func (l *layout) Pack(part, buffer []byte, offset int)   { l.move(part, buffer, offset, true) }
func (l *layout) Unpack(buffer, part []byte, offset int) { l.move(part, buffer, offset, false) }

// move locates each row of runs once, and then strides along it.
func (l *layout) move(part, buffer []byte, offset int, packing bool) {
	buffer, row := buffer[:cap(buffer)], l.axes[0]
	index, skip := offset/l.run, offset%l.run
	for len(part) > 0 {
		at, runs := l.locate(index), row.Count-index%row.Count
		for index += runs; runs > 0 && len(part) > 0; runs, at, skip = runs-1, at+row.Stride, 0 {
			dst, src := buffer[at+skip:at+l.run], part
			if packing {
				dst, src = src, dst
			}
			if l.run == 8 && len(dst) >= 8 && len(src) >= 8 { // a column of float64, without a call for each
				*(*[8]byte)(dst) = [8]byte(src)
				part = part[8:]
			} else {
				part = part[copy(dst, src):]
			}
		}
	}
}

// locate returns the offset of a run in the buffer.
func (l *layout) locate(index int) (at int) {
	for _, axis := range l.axes {
		at, index = at+index%axis.Count*axis.Stride, index/axis.Count
	}
	return at
}
