package tcp

import "github.com/gorun-mpi/mpi/btl"

// lookahead is how much is read past a streamed body. What follows is most likely
// another, whose bytes had better go straight to their place too.
const lookahead = 512

// An inbox turns a connection's bytes into events. It makes no system call.
type inbox struct {
	peer   int
	limits btl.Limits

	buf  []byte // the start of a frame that is not whole yet
	bulk bool   // the last frame begun was a streamed one

	// The body being streamed in. While some is missing, buf is empty.
	missing int
	dst     []byte // where that belongs; nil to discard it
	op      btl.Op
}

// room returns where the next bytes go: first into direct, then into buffered.
func (in *inbox) room() (direct, buffered []byte) {
	buffered = in.buf[len(in.buf):cap(in.buf)]
	if discarding := in.missing > len(in.dst); in.bulk && !discarding {
		buffered = buffered[:lookahead]
	}
	return in.dst, buffered
}

// advance takes in the n bytes that were put where room said.
func (in *inbox) advance(n int, h btl.Handler) (events int, err error) {
	direct := min(n, len(in.dst))
	if direct > 0 {
		events += in.placed(direct, h)
	}
	rest := in.buf[:len(in.buf)+n-direct]
	for used := -1; used != 0 && len(rest) > 0; rest = rest[used:] {
		var handled int
		if in.missing > 0 {
			used = min(in.missing, len(rest))
			copy(in.dst, rest[:used])
			handled = in.placed(used, h)
		} else if used, err = in.frame(rest, h); used > 0 {
			handled = 1
		}
		events += handled
	}
	if len(rest) > 0 && &rest[0] != &in.buf[:1][0] {
		copy(in.buf[:len(rest)], rest)
	}
	in.buf = in.buf[:len(rest)]
	return events, err
}

// frame handles the frame that b starts, if enough of it is there.
func (in *inbox) frame(b []byte, h btl.Handler) (used int, err error) {
	if len(b) < prefixSize {
		return 0, nil
	}
	p, err := parsePrefix(b, &in.limits)
	if err != nil {
		return 0, err
	}
	in.bulk = p.kind == streamed
	head := prefixSize + p.header
	switch end := head + p.body; {
	case in.bulk && len(b) >= head:
		in.missing = p.body
		in.dst, in.op = h.Place(in.peer, b[prefixSize:head:head], p.body)
		return head, nil
	case !in.bulk && len(b) >= end:
		h.Frame(in.peer, b[prefixSize:head:head], b[head:end:end])
		return end, nil
	}
	return 0, nil
}

// placed notes the arrival of n more bytes of the streamed body.
func (in *inbox) placed(n int, h btl.Handler) (events int) {
	in.missing -= n
	if in.dst == nil {
		return 0
	}
	if in.dst = in.dst[n:]; in.missing > 0 {
		return 0
	}
	in.dst = nil
	h.Done(in.op, nil)
	return 1
}

func (in *inbox) betweenFrames() bool { return len(in.buf) == 0 && in.missing == 0 }
