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
	for slot := in.slot(in.read); !e.dropped; {
		if header, body := s.header(), s.body(); s.plain() && header+body <= slotCapacity {
			in.read++
			more = h.Frame(e.rank, slot.bytes[:header], slot.bytes[header:header+body])
		} else if rest := in.from(in.read)[cacheLine:]; s.plain() && header <= slotCapacity && body <= len(rest) {
			cpu.Prefetch(rest[:body]) // it arrives while the handler reads the header
			in.read = in.after(in.read, cacheLine+body)
			more = h.Frame(e.rank, slot.bytes[:header], rest[:body])
		} else {
			more = e.receiveLong(h, s)
		}
		if frames++; !more || frames == batch {
			break
		}
		slot = in.slot(in.read)
		if s = stamp(slot.stamp.Load()); !s.is(in.read) {
			break
		}
	}
	if in.holding > 0 || in.read-in.released >= in.bulk {
		e.release()
	}
	return frames, more
}

// receiveLong checks the stamp, which is the peer's word, and delivers its frame.
func (e *endpoint) receiveLong(h btl.Handler, s stamp) (more bool) {
	in := &e.link.in
	frame := in.from(in.read)
	start, end := s.extent()
	var body []byte
	if s.terms() != noBlock {
		body = e.blockOf(s)
	} else if end <= len(frame) {
		body = frame[start:end]
	}
	if s.header() == 0 || s.header() > btl.MaxHeader || body == nil {
		e.dropped = true
		e.end(errMalformed)
		return true
	}
	header := frame[stampBytes:][:s.header()]
	in.current, in.clean, in.read = s, body, in.after(in.read, end)
	if more = true; s&streamedBit == 0 {
		more = h.Frame(e.rank, header, body)
	} else if dst, op := h.Place(e.rank, header, len(body)); dst != nil {
		e.Unpack(dst, body)
		h.Done(op, nil)
	}
	if s.terms() != noBlock {
		e.disposeOfBlock(s)
	}
	in.clean = nil
	return more
}

// blockOf returns the body of a frame that has a block, or nil if there can be no such frame.
func (e *endpoint) blockOf(s stamp) (body []byte) {
	l, pool := e.link, e.transport.pool
	switch block := s.block(); {
	case s.terms() == lent, s.terms() == given && block < maxSpares:
		body = l.theirs.at(block)
	case s.terms() == returned && pool.gave(&l.out, block):
		body = pool.at(block)
	}
	if s.inline() || s.body() > len(body) {
		return nil
	}
	return body[:s.body()]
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

// disposeOfBlock follows the delivery of a frame that has one.
func (e *endpoint) disposeOfBlock(s stamp) {
	switch l := e.link; s.terms() {
	case lent:
		cpu.Dirty(l.in.clean)
		if l.in.holding++; l.in.holding == releaseEvery {
			e.release()
		}
	case given:
		l.out.control.spares.add(s.block())
	case returned:
		e.transport.pool.put(&l.out, s.block())
		l.out.answered++
	case noBlock:
	}
}

// release tells the peer that it may reuse what has been read.
func (e *endpoint) release() {
	if e.link.in.release() {
		e.link.rouse()
	}
}
