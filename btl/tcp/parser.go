package tcp

import "github.com/gorun-mpi/mpi/btl"

// lookahead is the most that one read puts in the parser's buffer after a streamed frame. The next
// frame is probably streamed too, and whatever part of its body lands in the buffer has to be
// copied to its destination.
const lookahead = 512

// A frameParser turns the bytes of one link into calls of the handler. It makes no system call: the
// link reads into the slices from readBuffers, and then calls advance.
//
// A frame from Send collects in buf until it is whole. For a frame from Stream only the prefix and
// header do. The handler then names the body's destination, and the rest of the body is read
// directly into it.
type frameParser struct {
	peer   int
	limits btl.Limits

	buf       []byte // the start of a frame that is not whole yet; from the bufferPool
	streaming bool   // the latest prefix was that of a streamed frame

	// The streamed body that is arriving. While any of it is missing, buf is empty.
	missing int    // bytes still to come
	dst     []byte // where the missing bytes belong; nil to discard them
	op      btl.Op // for Done, when dst is full
}

// readBuffers returns where the next read must put its bytes: first into direct, which is the rest
// of a streamed body's destination and may be empty, and then into buffered.
func (in *frameParser) readBuffers() (direct, buffered []byte) {
	buffered = in.buf[len(in.buf):cap(in.buf)]
	if discarding := in.missing > len(in.dst); in.streaming && !discarding {
		buffered = buffered[:lookahead]
	}
	return in.dst, buffered
}

// advance consumes the n bytes that a read has put in the slices from readBuffers. It passes h
// every event that they complete, and moves the bytes left over to the start of buf. An error means
// a malformed frame.
func (in *frameParser) advance(n int, h btl.Handler) (events int, err error) {
	direct := min(n, len(in.dst))
	if direct > 0 {
		events += in.bodyArrived(direct, h)
	}
	rest := in.buf[:len(in.buf)+n-direct]
	for used := -1; used != 0 && len(rest) > 0; rest = rest[used:] {
		var handled int
		if in.missing > 0 {
			used = min(in.missing, len(rest))
			copy(in.dst, rest[:used])
			handled = in.bodyArrived(used, h)
		} else {
			used, err = in.parseFrame(rest, h)
			if used > 0 {
				handled = 1
			}
		}
		events += handled
	}
	if len(rest) > 0 && &rest[0] != &in.buf[:1][0] {
		copy(in.buf[:len(rest)], rest)
	}
	in.buf = in.buf[:len(rest)]
	return events, err
}

// parseFrame handles the frame at the start of b, and returns the number of bytes that it used, or
// zero if it needs more. It uses a frame from Send whole, and a frame from Stream up to the body.
func (in *frameParser) parseFrame(b []byte, h btl.Handler) (used int, err error) {
	if len(b) < prefixSize {
		return 0, nil
	}
	p, err := parsePrefix(b, &in.limits)
	if err != nil {
		return 0, err
	}
	in.streaming = p.kind == streamFrame
	head := prefixSize + p.header
	switch end := head + p.body; {
	case in.streaming && len(b) >= head:
		in.missing = p.body
		in.dst, in.op = h.Place(in.peer, b[prefixSize:head:head], p.body)
		return head, nil
	case !in.streaming && len(b) >= end:
		h.Frame(in.peer, b[prefixSize:head:head], b[head:end:end])
		return end, nil
	}
	return 0, nil
}

// bodyArrived records that n more bytes of the streamed body are in place, or have been discarded.
// It calls Done after the last byte of a body that has a destination.
func (in *frameParser) bodyArrived(n int, h btl.Handler) (events int) {
	in.missing -= n
	if in.dst == nil {
		return 0
	}
	in.dst = in.dst[n:]
	if in.missing > 0 {
		return 0
	}
	in.dst = nil
	h.Done(in.op, nil)
	return 1
}

// betweenFrames reports whether the bytes so far end exactly at the end of a frame.
func (in *frameParser) betweenFrames() bool { return len(in.buf) == 0 && in.missing == 0 }
