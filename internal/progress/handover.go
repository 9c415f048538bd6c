package progress

// Whenever the lock is free and a parked waiter needs polls, one of these holds:
//
//   - there is a spinner;
//   - a goroutine has been woken, and has yet to take the lock;
//   - the bell has rung, and the background goroutine has yet to take the lock;
//   - a burst of calls is under way; see burst.go;
//   - the conditions and transports were armed after the last call that used them.
//
// In each case some goroutine will poll as soon as there is cause, so no wait is left to
// the tick. A spinner parks only if one of the others holds. Any call can undo the last:
// a poll disarms the transports, a send may be refused or held back until the next Poll
// or Arm, and a function given to Do or Look may meet a condition. So every call ends
// with handOver.

// attended reports whether some goroutine is polling, or has been woken to.
func (e *Engine) attended() bool { return e.spinner != nil || e.woken > 0 }

// handOver provides for the parked waiters, before a call lets go of the lock.
func (e *Engine) handOver() {
	if e.dependents > 0 {
		e.armOrRing()
	}
}

// handOverPolls bounds the work that a call does for others on its way out.
const handOverPolls = 4

// armOrRing arms on the caller's own time if it can. Waking a goroutine for that would
// cost more, and it would compete for the lock with a caller that is back at once.
func (e *Engine) armOrRing() {
	if e.joinBurst() {
		return
	}
	for polls := 0; e.closed == nil && !e.attended(); polls++ {
		if polls == handOverPolls {
			e.bell.Ring()
			return
		}
		if moved := e.poll(); !moved && !e.attended() && e.arm() {
			return
		}
	}
}

// wakeStandby gives the polling to a waiter whose patience has not run out, if there
// is one. That spares its peer the cost of a wake-up.
func (e *Engine) wakeStandby() {
	if last := len(e.standby) - 1; last >= 0 && !e.attended() {
		e.wake(e.standby[last])
	}
}
