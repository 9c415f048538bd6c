package sm

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

const (
	// batch is the most frames that one Poll takes from one ring.
	batch = 32
	// releaseEvery is how many lent blocks the reader gives back at a time within a batch. To give
	// back each at once would cost a cache miss each, because a writer that lacks room keeps
	// loading control.consumed.
	releaseEvery = 8
)

// errMalformed is the cause of failure of a peer that published an impossible stamp.
var errMalformed = errors.New("it wrote a malformed frame")

// receive delivers up to a batch of the peer's frames to h, starting with the frame at the reader's
// position, whose stamp is s. It returns how many it took, and whether the handler wants more. Once
// the handler wants no more, receive does not even load the next stamp, which could be a cache
// miss.
func (e *endpoint) receive(h btl.Handler, s stamp) (frames int, more bool) {
	in := &e.link.in
	e.active = true
	for slot := in.slot(in.read); !e.dropped; {
		// The first two cases mirror Send's shortcut: an inline frame, and a body in the next slots.
		if header, body := s.header(), s.body(); s.plain() && header+body <= slotCapacity {
			in.read++
			more = h.Frame(e.rank, slot.bytes[:header], slot.bytes[header:header+body])
		} else if rest := in.frameBytes(in.read)[cacheLine:]; s.plain() && header <= slotCapacity && body <= len(rest) {
			cpu.Prefetch(rest[:body]) // the body arrives while the handler reads the header
			in.read = in.after(in.read, cacheLine+body)
			more = h.Frame(e.rank, slot.bytes[:header], rest[:body])
		} else {
			more = e.receiveLong(h, s)
		}
		frames++
		if !more || frames == batch {
			break
		}
		slot = in.slot(in.read)
		s = stamp(slot.stamp.Load())
		if !s.isAt(in.read) {
			break
		}
	}
	// Lent blocks go back at once, since the peer may be short of them. Slots go back in bulk.
	if in.lentFrames > 0 || in.read-in.released >= in.releaseSlots {
		e.release()
	}
	return frames, more
}

// receiveLong delivers one frame of any form to h, and reports whether the handler wants more. The
// peer wrote the stamp, so receiveLong checks it first, and drops the peer if it is impossible.
func (e *endpoint) receiveLong(h btl.Handler, s stamp) (more bool) {
	in := &e.link.in
	frame := in.frameBytes(in.read)
	start, end := s.extent()
	var body []byte
	if s.mode() != noBlock {
		body = e.bodyInBlock(s)
	} else if end <= len(frame) {
		body = frame[start:end]
	}
	if s.header() == 0 || s.header() > btl.MaxHeader || body == nil {
		e.dropped = true
		e.startFailure(errMalformed)
		return true
	}
	header := frame[stampBytes:][:s.header()]
	in.read = in.after(in.read, end)
	in.current = s
	in.toDirty = body
	if s&streamedBit == 0 {
		more = h.Frame(e.rank, header, body)
	} else {
		more = true
		dst, op := h.Place(e.rank, header, len(body))
		if dst != nil {
			e.Unpack(dst, body)
			h.Done(op, nil)
		}
	}
	if s.mode() != noBlock {
		e.finishBlock(s)
	}
	in.toDirty = nil
	return more
}

// bodyInBlock returns the body of a frame whose stamp names a block. It returns nil if no correct
// peer could have written the stamp: the block does not exist, is returned without having been
// given to this peer, or is too short for the body; or the frame would have fitted in its slot.
func (e *endpoint) bodyInBlock(s stamp) (body []byte) {
	l, pool := e.link, e.transport.pool
	switch block := s.block(); {
	case s.mode() == lent, s.mode() == given && block < maxSpares:
		body = l.peerBlocks.at(block)
	case s.mode() == returned && pool.isGivenTo(&l.out, block):
		body = pool.at(block)
	}
	if s.inline() || s.body() > len(body) {
		return nil
	}
	return body[:s.body()]
}

// Unpack implements btl.Packer. The peer is the next to write to a lent block, so Unpack dirties
// such a body in the same pass as it copies it; see [cpu.Dirty]. If the handler unpacks only a
// part, or nothing, finishBlock dirties the body instead.
func (e *endpoint) Unpack(dst, body []byte) {
	if in := &e.link.in; in.current.mode() == lent && len(body) == len(in.toDirty) {
		cpu.CopyAndDirty(dst, body)
		in.toDirty = nil
	} else {
		cpu.Copy(dst, body)
	}
}

// finishBlock passes on the block of a frame that has just been delivered. A lent block goes back
// to the peer with the next release, a given block becomes a spare, and a returned block is free.
func (e *endpoint) finishBlock(s stamp) {
	switch l := e.link; s.mode() {
	case lent:
		cpu.Dirty(l.in.toDirty)
		l.in.lentFrames++
		if l.in.lentFrames == releaseEvery {
			e.release()
		}
	case given:
		l.out.control.spares.add(s.block())
	case returned:
		e.transport.pool.free(&l.out, s.block())
		l.out.returns++
	case noBlock:
	}
}

// release tells the peer that it may reuse the slots and lent blocks of the frames read so far, and
// wakes it if it is asleep waiting for them.
func (e *endpoint) release() {
	wantsRoom := e.link.in.release()
	if wantsRoom {
		e.link.wakeIfAsleep()
	}
}
