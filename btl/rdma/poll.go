package rdma

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

var errMalformed = errors.New("it sent a malformed frame")

// Poll implements btl.Transport.
func (t *Transport) Poll(h btl.Handler) (events int) {
	events = len(t.finished)
	for _, op := range t.finished {
		h.Done(op, nil)
	}
	t.finished = t.finished[:0]

	batch := t.batch[:t.provider.poll(t.batch[:])]
	for _, c := range batch {
		if c.kind == received {
			t.receive(h, c)
			continue
		}
		switch e := t.endpoint(c.peer); c.kind {
		case connected:
			e.usable = !e.ended
		case finished:
			e.finish(h, c.number, c.err)
		default:
			e.usable, e.ended = false, true
			for !e.unfinished.Empty() {
				t.retire(h, e.unfinished.Pop(), c.err)
			}
			h.Failed(c.peer, c.err)
		}
	}
	if len(t.consumed) >= min(repostEvery, t.receives/2) {
		if err := t.repost(); err != nil {
			for _, e := range t.endpoints {
				e.Drop(fmt.Errorf("this rank's receive queue has failed: %w", err))
			}
		}
	}
	if len(t.owing) > 0 {
		t.returnCredits()
	}
	return events + len(batch)
}

// finish retires the work up to a number. Only the last can have an error.
func (e *endpoint) finish(h btl.Handler, number uint32, err error) {
	for !e.unfinished.Empty() {
		p := e.unfinished.Pop()
		if p.number == number {
			e.transport.retire(h, p, err)
			return
		}
		e.transport.retire(h, p, nil)
	}
}

func (t *Transport) retire(h btl.Handler, p posted, err error) {
	if p.buffer >= 0 {
		if copy(p.into, t.buffer(p.buffer)); p.previous != nil {
			*p.previous = binary.NativeEndian.Uint64(t.buffer(p.buffer))
		}
		t.free = append(t.free, p.buffer)
	}
	if p.hasOp {
		h.Done(p.op, err)
	}
}

func (t *Transport) receive(h btl.Handler, c completion) {
	t.consumed = append(t.consumed, int32(c.number))
	if c.length == 0 {
		return
	}
	e, frame := t.endpoint(c.peer), t.buffer(int32(c.number))[:c.length]
	if e.ended {
		return
	}
	if len(frame) < prefixBytes || int(frame[0]) > min(len(frame)-prefixBytes, btl.MaxHeader) {
		e.Drop(errMalformed)
		return
	}
	e.credits += int(binary.LittleEndian.Uint16(frame[2:]))
	header, body := frame[prefixBytes:][:frame[0]], frame[prefixBytes+int(frame[0]):]
	switch {
	case len(header) == 0:
		return
	case frame[1] == 0:
		h.Frame(c.peer, header, body)
	default:
		if dst, op := h.Place(c.peer, header, len(body)); dst != nil {
			cpu.Copy(dst, body)
			h.Done(op, nil)
		}
	}
	if e.owed++; e.owes() && !e.listed {
		e.listed, t.owing = true, append(t.owing, e)
	}
}

// owes is true well before the peer runs out, and surely once it has.
func (e *endpoint) owes() bool { return e.owed >= e.transport.config.Credits/2 && !e.ended }

// returnCredits keeps those for which there is no room, which some completion will make.
func (t *Transport) returnCredits() {
	t.owing = slices.DeleteFunc(t.owing, func(e *endpoint) bool {
		e.listed = e.owes() && !e.send(nil, nil, 0)
		return !e.listed
	})
}

// Arm implements btl.Transport.
func (t *Transport) Arm() bool { return len(t.finished) == 0 && t.provider.arm() }
