package sm

import "github.com/gorun-mpi/mpi/btl"

const (
	// sweepEvery is how many polls pass between two calls of sweepIdleRings. A ring that stays
	// empty for that long is no longer polled, so quiet peers cost nothing.
	sweepEvery = 4096
	// alwaysPolled is so few rings that sweeping them would save nothing.
	alwaysPolled = 2
)

// Poll implements btl.Transport. It handles connection events and completions, then takes a batch
// of frames from each polled ring in turn, and reports failures last.
func (t *transport) Poll(h btl.Handler) (events int) {
	if t.armed {
		t.armed = false
		t.header.asleep.Store(0)
	}
	if t.mailbox.Pending() {
		events += t.readMailbox()
	}
	if len(t.completions) > 0 {
		events += t.reportCompletions(h)
	}
	if t.header.doorbellPending() {
		t.handleDoorbell()
	}
	t.polls++
	if t.polls%sweepEvery == 0 && len(t.polled) > alwaysPolled {
		t.sweepIdleRings()
	}
	for range len(t.polled) {
		t.lastPolled++
		if t.lastPolled >= len(t.polled) {
			t.lastPolled = 0
		}
		e := t.polled[t.lastPolled]
		if s, arrived := e.link.in.peek(); arrived {
			n, more := e.receive(h, s)
			events += n
			if !more {
				break
			}
		}
	}
	if len(t.failing) > 0 {
		events += t.reportFailures(h)
	}
	return events
}

// reportCompletions calls h.Done for each queued completion, and returns how many there were.
func (t *transport) reportCompletions(h btl.Handler) int {
	n := len(t.completions)
	for _, c := range t.completions {
		h.Done(c.op, c.err)
	}
	t.completions = t.completions[:0]
	return n
}
