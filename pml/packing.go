package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// Payloads on an endpoint that is a btl.Packer, as shared memory's are. The sender writes a payload
// straight into the transport's frames and the receiver reads it straight out of them, even if a
// buffer has gaps. A long payload takes several frames, so that the receiver reads one while the
// sender writes the next.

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

// pack sends one frame, whose body is between least and most of b's bytes from offset on. It
// returns the body's length, or zero if the transport has no room.
func (p *PML) pack(to *peer, header []byte, b Buffer, offset, least, most int) int {
	p.source = source{b, offset}
	n := to.packer.Pack(header, least, most, &p.source)
	p.source.Bytes = nil
	return n
}

// unpack stores the body of the frame that is being delivered in b, as the message's bytes from
// offset on. A long contiguous copy is left to the transport, which knows the best way for its
// memory.
func (from *peer) unpack(b *Buffer, body []byte, offset int) {
	if from.packer == nil || b.Type.Layout != nil || len(body) < pageSize {
		b.store(body, offset)
	} else {
		from.packer.Unpack(b.Bytes[offset:][:len(body)], body)
	}
}

// How a message is cut into frames. The receiver is idle while the first frame is written, and the
// sender while the last is read, which favours short frames; but each frame has a fixed cost.
const (
	framesInMessage = 4 // unless the transport's limit on a frame forces more
	shortestFrame   = 16 << 10
	runsInFrame     = 256 // this many runs between gaps take about as long to write as shortestFrame
)

// frameLength returns the length of the frames that a message is cut into. Short frames let the
// receiver start early, but that gains nothing if it is likely to be busy: writing its own message,
// in an exchange, or reading the previous one, in a one-way stream. Then the frames are as long as
// the transport allows.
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

// expectsData reports whether this rank has a receive posted or a payload moving.
func (p *PML) expectsData() bool { return p.posted.count+p.transfers > 0 }

// packData sends the next frameData of a range of r's payload, and returns its length, or zero if
// there is no room. The frame is for the receive named receiver, or, if that is zero, continues an
// eager message.
func (p *PML) packData(to *peer, r *request, receiver ID, offset, length int) int {
	encodeOther(&p.scratch, frameData, 0, payloadAccount(r.envelope.Context), receiver, offset)
	n := p.pack(to, p.scratch[:shortHeader], r.buffer, offset, 1, min(length, p.frameLength(to, r.buffer)))
	r.missing -= n
	p.moves += uint64(n)
	return n
}

// packRequested is stream for a btl.Packer. It sends at most StreamDepth frames in one call, so
// that in an exchange this rank also reads as it goes, which gives it free blocks to write to.
func (p *PML) packRequested(to *peer) (sent int, again bool) {
	waiting := &to.waiting[streaming]
	for ; !waiting.Empty() && sent < to.limits.StreamDepth; sent++ {
		rest := waiting.Front()
		n := p.packData(to, rest.request, rest.receiver, rest.offset, rest.length)
		if n == 0 {
			break
		}
		rest.skip(n)
		if rest.length == 0 {
			p.endRange(to, waiting.Pop(), true)
		}
	}
	return sent, !waiting.Empty()
}

// maxEagerBytes bounds an eager message, and so keeps its holdingCost within an int.
const maxEagerBytes = 1 << 30

// A partialMessage is an eager message of which only the first frames have arrived. Each lane of a
// peer has at most one. Its first frame has matched or is held like any other message, and the
// later frames follow it to the receive or to the held copy. If it has neither, they are discarded.
type partialMessage struct {
	arrived, length int
	request         *request
	held            *node[message]
}

// onEagerFragment takes the next frame of a lane's partialMessage.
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
