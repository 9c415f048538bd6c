package rdma

import (
	"encoding/binary"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A frame starts with:
//
//	0               1          2         4
//	| header length | streamed | credits | header | body
//
// Each frame costs its sender a credit, which the receiver returns in a later
// frame of its own. One with no header only returns credits, and costs none.
const prefixBytes = 4

// signalEvery is how many sends may share one completion.
const signalEvery = 8

type endpoint struct {
	transport *Transport
	rank      int
	usable    bool // connected, and not dropped
	ended     bool // dropped or failed

	credits int  // ours
	owed    int  // the peer's, to be returned
	listed  bool // in transport.owing

	unfinished  fifo.Queue[posted]
	numbers     uint32
	unsignalled int
}

// posted is what has to be done when a work request finishes.
type posted struct {
	number uint32
	buffer int32 // to free, or -1
	hasOp  bool
	op     btl.Op

	into     []byte  // gets the buffer's contents
	previous *uint64 // likewise
}

func (e *endpoint) Limits() btl.Limits { return e.transport.limits }

func (e *endpoint) Send(header, body []byte) bool { return e.send(header, body, 0) }

func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	if !e.send(header, body, 1) {
		return false
	}
	e.transport.finished = append(e.transport.finished, op)
	return true
}

// hasRoom reports whether one more work request, with a buffer, can be posted.
func (e *endpoint) hasRoom() bool {
	return e.usable && e.unfinished.Len() < queueDepth && len(e.transport.free) > 0
}

func (t *Transport) takeBuffer() int32 {
	i := t.free[len(t.free)-1]
	t.free = t.free[:len(t.free)-1]
	return i
}

func (e *endpoint) send(header, body []byte, streamed byte) bool {
	t := e.transport
	if !e.hasRoom() || len(header) > 0 && e.credits == 0 {
		return false
	}
	p := posted{buffer: t.takeBuffer()}
	frame := t.buffer(p.buffer)[:prefixBytes+len(header)+len(body)]
	frame[0], frame[1] = byte(len(header)), streamed
	binary.LittleEndian.PutUint16(frame[2:], uint16(e.owed))
	copy(frame[prefixBytes:], header)
	cpu.Copy(frame[prefixBytes+len(header):], body)
	if e.owed = 0; len(header) > 0 {
		e.credits--
	}

	t.counts.frames++
	t.work = work{opcode: send, bytes: frame, localKey: t.keys.local, inline: len(frame) <= t.device.maxInline}
	if t.work.inline {
		t.counts.inline++
		t.free, p.buffer = append(t.free, p.buffer), -1
	}
	// Unsignalled sends hold at most half the buffers, so the rest are sure to come back.
	e.post(p, e.unsignalled >= signalEvery-1 || !t.work.inline && len(t.free) < t.sends/2)
	return true
}

// post posts the transport's work.
func (e *endpoint) post(p posted, signalled bool) {
	t := e.transport
	e.numbers++
	p.number, t.work.number, t.work.signalled = e.numbers, e.numbers, signalled
	t.counts.requests++
	if e.unsignalled++; signalled {
		e.unsignalled = 0
		t.counts.signalled++
	}
	e.unfinished.Push(p)
	t.provider.post(e.rank, &t.work)
	t.work.bytes = nil
}

func (e *endpoint) Drop(cause error) {
	if !e.ended {
		e.usable, e.ended = false, true
		e.transport.provider.disconnect(e.rank, cause)
	}
}
