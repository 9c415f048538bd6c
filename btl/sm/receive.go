package sm

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

const (
	// batch is the most frames that one Poll takes from one ring.
	batch = 32
	// releaseEvery is how many long frames of a batch go back together. A writer that
	// is waiting for room takes the cache line that says so, each time.
	releaseEvery = 8
)

var errMalformed = errors.New("it wrote a malformed frame")

// receive delivers a batch of frames, the first of which has stamp s. When the
// handler wants no more it does not even look at the next slot, which could be a
// cache miss.
func (e *endpoint) receive(h btl.Handler, s stamp) (frames int, more bool) {
	in := &e.link.in
	e.heard = true
	for arrived := true; arrived && !e.dropped; s, arrived = in.peek() {
		if s.plain() {
			header, body := in.inlineFrame(s)
			in.read++
			more = h.Frame(e.rank, header, body)
		} else {
			more = e.receiveLong(h, s)
		}
		if frames++; !more || frames == batch {
			break
		}
	}
	if in.holding > 0 || in.overdue() {
		e.release()
	}
	return frames, more
}

func (e *endpoint) receiveLong(h btl.Handler, s stamp) (more bool) {
	header, body := e.frame(s)
	if header == nil {
		e.dropped = true
		e.end(errMalformed)
		return true
	}
	e.link.in.current, e.link.in.clean = s, body
	if more = true; s&streamedBit == 0 {
		more = h.Frame(e.rank, header, body)
	} else if dst, op := h.Place(e.rank, header, len(body)); dst != nil {
		e.Unpack(dst, body)
		h.Done(op, nil)
	}
	if e.consume(); e.link.in.holding == releaseEvery {
		e.release()
	}
	return more
}

// Peek implements btl.Direct.
func (e *endpoint) Peek() (header, body []byte) {
	if e.state != connected {
		return []byte{}, nil
	}
	in := &e.link.in
	s, arrived := in.peek()
	switch {
	case !arrived:
		return nil, nil
	case s.plain():
		in.current = s
		return in.inlineFrame(s)
	case s&streamedBit != 0:
		return []byte{}, nil
	}
	if header, body = e.frame(s); header == nil {
		return []byte{}, nil
	}
	in.current, in.clean = s, body
	return header, body
}

// Consume implements btl.Direct.
func (e *endpoint) Consume() {
	in := &e.link.in
	if e.heard = true; in.current.inline() {
		in.read++
	} else {
		e.consume()
	}
	if in.holding > 0 || in.overdue() {
		e.release()
	}
}

// frame returns the frame that has stamp s, which is the peer's word and is
// checked here. The header is nil if there can be no such frame.
func (e *endpoint) frame(s stamp) (header, body []byte) {
	l, pool := e.link, e.transport.pool
	if s.header() == 0 || s.spilled() > len(l.in.spill) || s.inline() && s.terms() != noBlock {
		return nil, nil
	}
	header, body = l.in.parts(s, l.in.read)
	switch block := s.block(); {
	case s.terms() == lent, s.terms() == given && block < maxSpares:
		body = l.theirs.at(block)
	case s.terms() == returned && pool.gave(&l.out, block):
		body = pool.at(block)
	}
	if s.body() > len(body) || s.terms() != noBlock && body == nil {
		return nil, nil
	}
	return header, body[:s.body()]
}

// Unpack implements btl.Packer.
func (e *endpoint) Unpack(dst, body []byte) {
	if in := &e.link.in; in.current.terms() == lent && len(body) == len(in.clean) {
		cpu.CopyAndDirty(dst, body)
		in.clean = nil
	} else {
		cpu.Copy(dst, body)
	}
}

// consume moves past the current frame, and disposes of its block.
func (e *endpoint) consume() {
	l := e.link
	s := l.in.current
	switch s.terms() {
	case lent:
		cpu.Dirty(l.in.clean)
	case given:
		l.out.control.spares.add(s.block())
	case returned:
		e.transport.pool.put(&l.out, s.block())
		l.out.answered++
	case noBlock:
	}
	l.in.clean = nil
	l.in.skipSpill(s.spilled())
	if l.in.read++; s.terms() == lent || s.spilled() > 0 {
		l.in.holding++
	}
}

// release tells the peer that it may reuse what has been read.
func (e *endpoint) release() {
	if e.link.in.release() {
		e.link.rouse()
	}
}
