package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// Payloads on an endpoint that is a btl.Packer. They are written straight into its
// frames and read straight out of them, gaps or not. A long one takes several
// frames, so that the receiver reads one while the sender writes the next.

// A source is the part of a payload that a frame is being filled with.
type source struct {
	Buffer
	offset int
}

// Fill implements btl.Source.
func (s *source) Fill(body []byte) {
	if s.Type.Layout == nil {
		cpu.Copy(body, s.Bytes[s.offset:][:len(body)])
	} else {
		s.Type.Layout.Pack(body, s.Bytes, s.offset)
	}
}

// pack sends a frame with least to most of b's bytes from offset on, and returns
// how many, or zero if there is no room.
func (p *PML) pack(to *peer, header []byte, b Buffer, offset, least, most int) int {
	p.source = source{b, offset}
	n := to.packer.Pack(header, least, most, &p.source)
	p.source.Bytes = nil
	return n
}

// unpack stores the body of the frame that is being delivered.
func (from *peer) unpack(b *Buffer, body []byte, offset int) {
	if from.packer == nil || b.Type.Layout != nil || len(body) < pageSize {
		b.store(body, offset)
	} else {
		from.packer.Unpack(b.Bytes[offset:][:len(body)], body)
	}
}

// The receiver is idle while a message's first frame is written, and the sender
// while its last is read; but each frame has a fixed cost.
const (
	framesInMessage = 4
	shortestFrame   = 16 << 10
	runsInFrame     = 256 // of a buffer with gaps: about as slow to write as shortestFrame
)

// frameLength returns the length of the frames that a message is cut into. An early
// start gains nothing where the peer is likely to be busy: writing, in an exchange, or
// reading the message before, in a stream.
func (p *PML) frameLength(to *peer, b Buffer) int {
	message, shortest := len(b.Bytes), shortestFrame
	if layout, ok := b.Type.Layout.(interface{ RunLength() int }); ok {
		shortest = min(shortest, runsInFrame*layout.RunLength())
	}
	if frames := min(message/shortest, framesInMessage); frames > 1 && !p.expectsData() && !to.longSendUnanswered {
		message = (message/frames + cacheLine) &^ (cacheLine - 1)
	}
	return min(message, to.limits.Fragment)
}

const cacheLine = 64

// exchanging reports whether this rank awaits data while it sends.
func (p *PML) expectsData() bool { return p.posted.count+p.transfers > 0 }

// packData sends the next frame of a range, for a receive or else for a lane's
// incoming message, and returns its length.
func (p *PML) packData(to *peer, r *request, receiver ID, offset, length int) int {
	encodeOther(&p.scratch, frameData, 0, payloadAccount(r.envelope.Context), receiver, offset)
	n := p.pack(to, p.scratch[:shortHeader], r.buffer, offset, 1, min(length, p.frameLength(to, r.buffer)))
	r.missing -= n
	p.moves += uint64(n)
	return n
}

// packRequested sends some of the ranges that a receiver has asked for. It stops early,
// so that in an exchange this rank reads as it goes, and has blocks to write to.
func (p *PML) packRequested(to *peer) (sent int, again bool) {
	waiting := &to.waiting[streaming]
	for ; !waiting.Empty() && sent < to.limits.StreamDepth; sent++ {
		rest := waiting.Front()
		n := p.packData(to, rest.request, rest.receiver, rest.offset, rest.length)
		if n == 0 {
			break
		}
		if rest.skip(n); rest.length == 0 {
			p.endRange(to, waiting.Pop(), true)
		}
	}
	return sent, !waiting.Empty()
}

// maxEagerBytes bounds an eager message, and so keeps its cost within an int.
const maxEagerBytes = 1 << 30

// incoming is the eager message in a lane of which only the first frames have
// arrived. It has matched or is held like any other. If it has neither a request
// nor a place to be held, the rest of it is not wanted.
type partialMessage struct {
	arrived, length int
	request         *request
	held            *node[message]
}

// onEagerFragment takes the next frame of an incoming message.
func (p *PML) onEagerFragment(from *peer, account accountID, offset int, body []byte) error {
	in := &from.incoming[account.lane()]
	if offset != in.arrived || len(body) == 0 || len(body) > in.length-in.arrived {
		return errors.New("data that belongs to no message")
	}
	in.arrived += len(body)
	if r := in.request; r != nil {
		body = body[:min(len(body), r.missing)]
		if len(body) == r.missing {
			in.request = nil
		}
		from.unpack(&r.buffer, body, offset)
		p.countReceived(from, r, Eager, len(body))
	} else if in.held != nil {
		m := &in.held.item
		m.payload = m.payload[:in.arrived]
		cpu.Copy(m.payload[offset:], body)
	}
	return nil
}
