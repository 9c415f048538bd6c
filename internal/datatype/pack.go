package datatype

import "unsafe"

// RunLength returns the mean bytes between one gap and the next, by which the PML sizes its frames.
func (s *scattered) RunLength() int { return s.layout.group / s.layout.runsInGroup() * s.width }

// Pack implements pml.Layout.
func (s *scattered) Pack(part, _ []byte, offset int) { s.move(part, offset, true) }

// Unpack implements pml.Layout.
func (s *scattered) Unpack(_, part []byte, offset int) { s.move(part, offset, false) }

// move does Pack if packing is set, and otherwise Unpack. It locates a group, and then copies as
// many runs as it can from there without dividing again.
func (s *scattered) move(part []byte, offset int, packing bool) {
	l := s.layout
	groupBytes := l.group * s.width
	for len(part) > 0 {
		group, skip := offset/groupBytes, offset%groupBytes
		base := l.locate(group) * s.pitch
		var n int
		switch {
		case l.starts == nil && skip == 0 && len(part) >= groupBytes:
			row := l.axes[0]
			count := min(row.count-group%row.count, len(part)/groupBytes)
			n = count * groupBytes
			s.moveStrided(part[:n], base, row.stride*s.pitch, groupBytes, packing)
		case l.starts == nil: // the part starts or ends within this run
			n = min(groupBytes-skip, len(part))
			s.moveRun(part[:n], base+skip, packing)
		default:
			n = min(groupBytes-skip, len(part))
			s.moveListed(part[:n], base, skip, packing)
		}
		part, offset = part[n:], offset+n
	}
}

// moveRun copies between part and the memory at an offset.
func (s *scattered) moveRun(part []byte, at int, packing bool) {
	if run := s.memory[at:][:len(part)]; packing {
		copy(part, run)
	} else {
		copy(run, part)
	}
}

// A number is as long as a run that gets a loop of its own, with no call for each run.
type number interface {
	[1]byte | [2]byte | [4]byte | [8]byte | [16]byte
}

// moveStrided copies between part and runs of length bytes, which start stride apart from offset at.
func (s *scattered) moveStrided(part []byte, at, stride, length int, packing bool) {
	count := len(part) / length
	last := at + (count-1)*stride
	_, _ = s.memory[min(at, last)], s.memory[max(at, last)+length-1] // copyValues checks no bounds
	dst, dstStride, src, srcStride := unsafe.Pointer(&s.memory[at]), stride, unsafe.Pointer(&part[0]), length
	if packing {
		dst, dstStride, src, srcStride = src, srcStride, dst, dstStride
	}
	switch length {
	case 1:
		copyValues[[1]byte](dst, dstStride, src, srcStride, count)
	case 2:
		copyValues[[2]byte](dst, dstStride, src, srcStride, count)
	case 4:
		copyValues[[4]byte](dst, dstStride, src, srcStride, count)
	case 8:
		copyValues[[8]byte](dst, dstStride, src, srcStride, count)
	case 16:
		copyValues[[16]byte](dst, dstStride, src, srcStride, count)
	default:
		for i := range count {
			s.moveRun(part[i*length:][:length], at+i*stride, packing)
		}
	}
}

func copyValues[T number](dst unsafe.Pointer, dstStride int, src unsafe.Pointer, srcStride, count int) {
	for to, from := 0, 0; count > 0; to, from, count = to+dstStride, from+srcStride, count-1 {
		*(*T)(unsafe.Add(dst, to)) = *(*T)(unsafe.Add(src, from))
	}
}

// moveListed copies between part and the runs of one group, from byte skip of the group on. The
// runs' starts are relative to offset base.
func (s *scattered) moveListed(part []byte, base, skip int, packing bool) {
	l := s.layout
	run, before := l.findRun(skip / s.width)
	for skip -= before * s.width; len(part) > 0; skip = 0 {
		start, length := l.runAt(run)
		length *= s.width
		if l.ends == nil && skip == 0 && len(part) >= length {
			count := len(part) / length
			s.moveEqualRuns(part[:count*length], base, l.starts[run:][:count], packing)
			part, run = part[count*length:], run+count
			continue
		}
		n := min(length-skip, len(part))
		s.moveRun(part[:n], base+start*s.pitch+skip, packing)
		part, run = part[n:], run+1
	}
}

// moveEqualRuns copies between part and runs of one length, which have the given starts.
func (s *scattered) moveEqualRuns(part []byte, base int, starts []int, packing bool) {
	switch length := len(part) / len(starts); length {
	case 1:
		moveValues[[1]byte](s, part, base, starts, packing)
	case 2:
		moveValues[[2]byte](s, part, base, starts, packing)
	case 4:
		moveValues[[4]byte](s, part, base, starts, packing)
	case 8:
		moveValues[[8]byte](s, part, base, starts, packing)
	case 16:
		moveValues[[16]byte](s, part, base, starts, packing)
	default:
		for i, start := range starts {
			s.moveRun(part[i*length:][:length], base+start*s.pitch, packing)
		}
	}
}

// moveValues is moveEqualRuns for runs of the size of T. It checks no bounds: a view is made only
// of positions that its memory has.
func moveValues[T number](s *scattered, part []byte, base int, starts []int, packing bool) {
	packed, memory, pitch := Elements[T](part)[:len(starts)], unsafe.Pointer(&s.memory[0]), s.pitch
	if packing {
		for i, start := range starts {
			packed[i] = *(*T)(unsafe.Add(memory, base+start*pitch))
		}
		return
	}
	for i, start := range starts {
		*(*T)(unsafe.Add(memory, base+start*pitch)) = packed[i]
	}
}
