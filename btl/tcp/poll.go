package tcp

import "github.com/gorun-mpi/mpi/btl"

const (
	// While one link is hot, the others are looked at on one poll in this many.
	surveyEvery = 4
	// After coolPolls without an event no link is hot, and only one poll in
	// coolEvery makes a system call, since the caller is polling faster
	// transports too.
	coolPolls = 1024
	coolEvery = 4
)

func (t *transport) Poll(h btl.Handler) (events int) {
	woken := t.armed
	t.armed = false
	t.polls++
	if t.mailbox.Pending() {
		events += t.readMailbox()
	}
	if len(t.links) > 0 {
		t.releaseBursts()
		events += t.pollSockets(h, woken)
	}
	events += t.reportFinished(h)
	if t.auditDue.Load() {
		t.audit()
	}
	for _, e := range t.ending {
		events += e.end(h)
	}
	t.ending = t.ending[:0]
	return events
}

func (t *transport) reportFinished(h btl.Handler) (events int) {
	for _, op := range t.finished {
		h.Done(op, nil)
	}
	events, t.finished = len(t.finished), t.finished[:0]
	return events
}

func (t *transport) pollSockets(h btl.Handler, woken bool) (events int) {
	hot, cool := t.hot.link, t.dryPolls > coolPolls
	switch {
	case hot == nil || woken || cool || hot.inBulk():
		if t.hot.rejoin(); woken || !cool || t.polls%coolEvery == 0 {
			events = t.survey(h)
		}
	case len(t.links) > 1 && t.polls%surveyEvery == 0:
		events = t.survey(h)
		fallthrough
	default:
		events += t.hot.receive(h)
	}
	if t.dryPolls++; events > 0 {
		t.dryPolls = 0
	}
	return events
}

// survey serves the links that epoll finds ready, which it hands out in turn.
func (t *transport) survey(h btl.Handler) (events int) {
	for _, ready := range t.poller.ready() {
		l := t.links[ready.socket()]
		if ready.writable() && l.out.full {
			l.flush()
			events++
		}
		if ready.readable() {
			events += l.receive(h)
			t.hot.become(l)
		}
	}
	return events
}

func (t *transport) Arm() bool {
	t.armed = true
	t.hot.rejoin()
	t.releaseBursts()
	if t.mailbox.Pending() || t.auditDue.Load() || len(t.finished) > 0 || len(t.ending) > 0 {
		return false
	}
	return len(t.links) == 0 || t.poller.arm()
}
