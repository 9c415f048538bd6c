package datatype

import (
	"slices"
	"unsafe"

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

func (l *layout) RunLength() int { return l.run }

func (l *layout) Pack(part, buffer []byte, offset int)   { l.move(part, buffer, offset, true) }
func (l *layout) Unpack(buffer, part []byte, offset int) { l.move(part, buffer, offset, false) }

// move locates each row of runs once, and then strides along it.
func (l *layout) move(part, buffer []byte, offset int, packing bool) {
	buffer, row := buffer[:cap(buffer)], l.axes[0]
	for len(part) > 0 {
		index, skip := offset/l.run, offset%l.run
		runs, length := min(row.Count-index%row.Count, len(part)/l.run), l.run
		if skip > 0 || runs == 0 { // the part starts or ends within this run
			runs, length = 1, min(l.run-skip, len(part))
		}
		if spread := buffer[l.locate(index)+skip:]; packing {
			copyRuns(part, length, spread, row.Stride, runs, length)
		} else {
			copyRuns(spread, row.Stride, part, length, runs, length)
		}
		part, offset = part[runs*length:], offset+runs*length
	}
}

// copyRuns copies count runs of a length, which start a stride apart on each side.
// Runs of a single number get loops of their own, with no call for each.
func copyRuns(dst []byte, dstStride int, src []byte, srcStride, count, length int) {
	dst, src = dst[:(count-1)*dstStride+length], src[:(count-1)*srcStride+length]
	switch length {
	case 4:
		copyValues[[4]byte](dst, dstStride, src, srcStride, count)
	case 8:
		copyValues[[8]byte](dst, dstStride, src, srcStride, count)
	case 16:
		copyValues[[16]byte](dst, dstStride, src, srcStride, count)
	default:
		for i := range count {
			copy(dst[i*dstStride:][:length], src[i*srcStride:])
		}
	}
}

// copyValues checks no bounds; copyRuns has.
func copyValues[T [4]byte | [8]byte | [16]byte](dst []byte, dstStride int, src []byte, srcStride, count int) {
	to, from := unsafe.Pointer(&dst[0]), unsafe.Pointer(&src[0])
	for i := range count {
		*(*T)(unsafe.Add(to, i*dstStride)) = *(*T)(unsafe.Add(from, i*srcStride))
	}
}

// locate returns the offset of a run in the buffer.
func (l *layout) locate(index int) (at int) {
	for _, axis := range l.axes {
		at, index = at+index%axis.Count*axis.Stride, index/axis.Count
	}
	return at
}
