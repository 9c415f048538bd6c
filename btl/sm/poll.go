package sm

import (
	"slices"

	"github.com/gorun-mpi/mpi/btl"
)

const (
	// sweepEvery is how many polls a ring may stay silent and still be polled.
	// After that its writer rings the doorbell, so quiet peers cost nothing.
	sweepEvery = 4096
	// alwaysWatched is so few rings that sweeping them would save nothing.
	alwaysWatched = 2
)

func (t *transport) Poll(h btl.Handler) (events int) {
	if t.armed {
		t.armed = false
		t.header.asleep.Store(0)
	}
	if t.mailbox.Pending() {
		events += t.readMailbox()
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
			t.watched = slices.DeleteFunc(t.watched, func(other *endpoint) bool { return other == e })
		}
		e.state = failed
		t.closeLink(e)
		h.Failed(e.rank, e.cause)
		events++
		return true
	})
	return events
}

// closeLink takes back all that a failed peer held, once it has died or hung up.
// Until then one that we dropped may still be reading or writing our blocks.
func (t *transport) closeLink(e *endpoint) {
	l := e.link
	if l == nil || e.state != failed || !l.gone.Load() {
		return
	}
	t.blocked = slices.DeleteFunc(t.blocked, func(other *endpoint) bool { return other == e })
	l.out.reclaimUpTo(l.out.written)
	for block := range t.pool.holders {
		if t.pool.gave(&l.out, block) {
			t.pool.put(&l.out, block)
		}
	}
	_ = l.close()
	e.link = nil
}
