package datatype

import (
	"slices"
	"unsafe"

	"github.com/gorun-mpi/mpi/pml"
)

// An Axis is one dimension of a strided array of elements, as in MPI_Type_vector.
type Axis struct {
	Count  int // positions along the axis
	Stride int // from one position to the next, in elements
}

// Strided returns a buffer of the elements of b that axes select, starting at b's first element.
// The outermost axis comes first. The selected elements must lie within b, and be distinct.
//
// The result's Bytes has the length of the packed elements, and keeps b's capacity, through which
// its layout reaches them. If the elements turn out to be contiguous, the result has no layout.
func Strided(b pml.Buffer, axes []Axis) pml.Buffer {
	l := &layout{run: b.Type.Size}
	total := b.Type.Size
	for _, axis := range slices.Backward(axes) {
		switch stride := axis.Stride * b.Type.Size; {
		case axis.Count == 0:
			return pml.Buffer{Type: b.Type}
		case axis.Count == 1:
		case len(l.axes) == 0 && stride == l.run: // no gap yet, so the axis only lengthens the run
			l.run *= axis.Count
		default:
			l.axes = append(l.axes, Axis{axis.Count, stride})
		}
		total *= axis.Count
	}
	b.Bytes = b.Bytes[:total]
	if len(l.axes) > 0 {
		b.Type = &pml.Type{Signature: b.Type.Signature, Size: b.Type.Size, Layout: l}
	}
	return b
}

// A layout describes a buffer as runs of contiguous bytes at regular distances. It implements
// pml.Layout.
type layout struct {
	run  int    // bytes in each run
	axes []Axis // the innermost first, with strides in bytes
}

// RunLength returns the bytes between one gap and the next, by which the PML sizes its frames.
func (l *layout) RunLength() int { return l.run }

// Pack gathers the message's bytes from offset on out of buffer, until part is full.
func (l *layout) Pack(part, buffer []byte, offset int) { l.move(part, buffer, offset, true) }

// Unpack scatters part, the message's bytes from offset on, into buffer.
func (l *layout) Unpack(buffer, part []byte, offset int) { l.move(part, buffer, offset, false) }

// move does Pack if packing is set, and otherwise Unpack. A row is the runs along the innermost
// axis. move locates each row once, and then strides along it.
func (l *layout) move(part, buffer []byte, offset int, packing bool) {
	buffer = buffer[:cap(buffer)] // see Strided
	row := l.axes[0]
	for len(part) > 0 {
		index, skip := offset/l.run, offset%l.run
		runs, length := min(row.Count-index%row.Count, len(part)/l.run), l.run
		if skip > 0 || runs == 0 { // the part starts or ends within this run
			runs, length = 1, min(l.run-skip, len(part))
		}
		if strided := buffer[l.locate(index)+skip:]; packing {
			copyRuns(part, length, strided, row.Stride, runs, length)
		} else {
			copyRuns(strided, row.Stride, part, length, runs, length)
		}
		part, offset = part[runs*length:], offset+runs*length
	}
}

// copyRuns copies count runs of length bytes, which start srcStride apart in src and dstStride
// apart in dst. Runs the size of a single number get loops of their own, with no call for each run.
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

// copyValues is copyRuns for runs of the size of T. It checks no bounds, because copyRuns has.
func copyValues[T [4]byte | [8]byte | [16]byte](dst []byte, dstStride int, src []byte, srcStride, count int) {
	to, from := unsafe.Pointer(&dst[0]), unsafe.Pointer(&src[0])
	for i := range count {
		*(*T)(unsafe.Add(to, i*dstStride)) = *(*T)(unsafe.Add(from, i*srcStride))
	}
}

// locate returns where in the buffer the run with the given index starts, in bytes.
func (l *layout) locate(index int) (at int) {
	for _, axis := range l.axes {
		at, index = at+index%axis.Count*axis.Stride, index/axis.Count
	}
	return at
}
