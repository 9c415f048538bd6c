package sm

import (
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

const (
	// batch is the most frames that one Poll takes from one ring.
	batch = 32
	// sweepEvery is how many polls a ring may stay silent and still be polled.
	// After that its writer rings the doorbell, so quiet peers cost nothing.
	sweepEvery = 4096
	// alwaysWatched is so few rings that sweeping them would save nothing.
	alwaysWatched = 2
)

var errMalformed = errors.New("it wrote a malformed frame")

func (t *transport) Poll(h btl.Handler) (events int) {
	if t.armed {
		t.armed = false
		t.header.asleep.Store(0)
	}
	if t.hasNews.Load() {
		events += t.readNews()
	}
	if len(t.finished) > 0 {
		events += t.reportFinished(h)
	}
	if t.header.rung() {
		t.answerDoorbell()
	}
	if t.polls++; t.polls%sweepEvery == 0 && len(t.watched) > alwaysWatched {
		t.sweep()
	}
	for range len(t.watched) {
		if t.turn++; t.turn >= len(t.watched) {
			t.turn = 0
		}
		e := t.watched[t.turn]
		if s, arrived := e.link.in.peek(); arrived {
			n, more := e.receive(h, s)
			if events += n; !more {
				break
			}
		}
	}
	if len(t.ending) > 0 {
		events += t.reportFailures(h)
	}
	return events
}

func (t *transport) reportFinished(h btl.Handler) int {
	n := len(t.finished)
	for _, c := range t.finished {
		h.Done(c.op, c.err)
	}
	t.finished = t.finished[:0]
	return n
}

// receive delivers a batch of frames, the first of which has stamp s. When the
// handler wants no more it does not even look at the next slot, which could be a
// cache miss.
func (e *endpoint) receive(h btl.Handler, s stamp) (frames int, more bool) {
	in := &e.link.in
	e.heard = true
	for arrived := true; arrived && !e.dropped; s, arrived = in.peek() {
		if s.inline() && s&streamedBit == 0 {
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
	if in.overdue() {
		e.release()
	}
	return frames, more
}

func (e *endpoint) receiveLong(h btl.Handler, s stamp) (more bool) {
	more = true
	if s.isPreview() {
		e.link.in.preview(s)
		return more
	}
	switch header, body := e.link.in.next(s); {
	case header == nil:
		e.dropped = true
		e.end(errMalformed)
	case s&streamedBit == 0:
		more = h.Frame(e.rank, header, body)
	default:
		e.place(h, header, body)
	}
	e.release()
	return more
}

func (e *endpoint) release() {
	if e.link.in.release() {
		e.link.rouse()
	}
}

func (e *endpoint) place(h btl.Handler, header, body []byte) {
	if dst, op := h.Place(e.rank, header, len(body)); dst != nil {
		cpu.Copy(dst, body)
		h.Done(op, e.link.stillLent())
	}
}

// stillLent checks that the peer's memory that was just read was ours to read
// until the end: a rank that hangs up may put it to other use.
func (l *link) stillLent() error {
	cpu.Fence()
	if l.in.control.writerGone.Load() != 0 {
		return errGone
	}
	return nil
}

// reportFailures reports each ending peer once its ring is empty.
func (t *transport) reportFailures(h btl.Handler) (events int) {
	t.ending = slices.DeleteFunc(t.ending, func(e *endpoint) bool {
		if l := e.link; l != nil {
			if _, arrived := l.in.peek(); arrived && !e.dropped {
				t.watch(e)
				return false
			}
			if l.putInProgress() {
				return false
			}
			t.forget(e)
		}
		e.state = failed
		h.Failed(e.rank, e.cause)
		events++
		return true
	})
	return events
}

func (t *transport) forget(e *endpoint) {
	is := func(other *endpoint) bool { return other == e }
	t.watched, t.blocked = slices.DeleteFunc(t.watched, is), slices.DeleteFunc(t.blocked, is)
	e.link.out.reclaimUpTo(e.link.out.written)
	_ = e.link.close()
	e.link = nil
}
