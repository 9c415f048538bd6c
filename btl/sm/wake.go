package sm

import "slices"

// Which rings to poll, and when to stop polling altogether. Each time, this
// side raises a flag and then looks again, while the other side acts and then
// looks at the flag; so at least one of them sees the other. model_test.go
// tries every order.

func (t *transport) watch(e *endpoint) {
	if !e.watched {
		e.watched, e.heard = true, true
		t.watched = append(t.watched, e)
	}
}

func (t *transport) answerDoorbell() {
	t.header.answer(func(index int) {
		if index < len(t.endpoints) && t.endpoints[index] != nil && t.endpoints[index].link != nil && t.endpoints[index].state != failed {
			t.watch(t.endpoints[index])
		}
	})
}

// sweep stops polling the rings that have been silent since the last sweep.
func (t *transport) sweep() {
	t.watched = slices.DeleteFunc(t.watched, func(e *endpoint) bool {
		if e.heard {
			e.heard = false
			return false
		}
		e.link.in.control.unwatched.Store(1)
		_, e.watched = e.link.in.peek()
		return !e.watched
	})
}

func (t *transport) Arm() bool {
	t.armed = true
	t.header.asleep.Store(1)
	if t.mailbox.Pending() || len(t.finished) > 0 || len(t.ending) > 0 || t.header.rung() {
		return false
	}
	for _, e := range t.watched {
		if _, arrived := e.link.in.peek(); arrived {
			return false
		}
	}
	waiting := len(t.blocked)
	t.blocked = slices.DeleteFunc(t.blocked, func(e *endpoint) bool {
		control := e.link.out.control
		control.wantsRoom.Store(1)
		e.blocked = control.consumed.Load() == e.blockedAt
		return !e.blocked
	})
	return len(t.blocked) == waiting
}
