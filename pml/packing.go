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

// The receiver is idle while the first frame is written, but each frame has a fixed
// cost. A few frames, of no less than shortestFrame, balance the two.
const (
	framesInMessage = 4
	shortestFrame   = 8 << 10
)

// frameLength returns the length of the frames that a message is cut into.
func (to *peer) frameLength(message int) int {
	if message <= to.oneFrame {
		return message
	}
	return min(max(message/framesInMessage&^(page-1), shortestFrame), to.limits.Fragment, message)
}

// packAsked sends some of the ranges that a receiver has asked for. It stops early,
// so that in an exchange this rank reads as it goes, and has blocks to write to.
func (p *PML) packAsked(to *peer) (sent int, again bool) {
	waiting := &to.waiting[streaming]
	for ; !waiting.Empty() && sent < to.limits.StreamDepth; sent++ {
		rest := waiting.Front()
		r, h := rest.request, header{kind: frameData, receiver: rest.receiver, offset: rest.offset}
		n := p.pack(to, h.encode(&p.scratch), r.buffer, rest.offset, 1, min(rest.length, to.frameLength(len(r.buffer.Bytes))))
		if n == 0 {
			break
		}
		r.missing -= n
		if rest.skip(n); rest.length == 0 {
			p.endShare(to, waiting.Pop(), true)
		}
	}
	return sent, !waiting.Empty()
}

// maxUnasked bounds an eager message, and so keeps its cost within an int.
const maxUnasked = 1 << 30

// incoming is the eager message in a lane of which only the first frames have
// arrived. It has matched or is held like any other. If it has neither a request
// nor a place to be held, the rest of it is not wanted.
type incoming struct {
	arrived, length int
	request         *request
	held            *node[message]
}

// onMore takes the next frame of an incoming message.
func (p *PML) onMore(from *peer, h *header, body []byte) error {
	in := &from.incoming[h.account/2]
	if h.offset != in.arrived || len(body) == 0 || len(body) > in.length-in.arrived {
		return errors.New("data that belongs to no message")
	}
	in.arrived += len(body)
	if r := in.request; r != nil {
		body = body[:min(len(body), r.missing)]
		if len(body) == r.missing {
			in.request = nil
		}
		r.buffer.store(body, h.offset)
		p.landed(from, r, Eager, len(body))
	} else if in.held != nil {
		m := &in.held.item
		m.payload = m.payload[:in.arrived]
		cpu.Copy(m.payload[h.offset:], body)
	}
	return nil
}
