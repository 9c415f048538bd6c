package progress

import (
	"context"
	"time"
)

// tick bounds how long work can lie unnoticed after the program's last call. It
// is also the finest timer that an idle Go runtime keeps.
const tick = time.Millisecond

// slowTick replaces it for a busy rank where no core is free, since there each
// tick takes one from a rank that has work to do. In a virtual machine that can
// cost 100 µs.
const slowTick = 8 * tick

// busyAfter is how many ticks in a row must find the program making calls.
const busyAfter = 2

// background polls whenever nobody else does. Either its timer is running, or
// the transports are armed and the program has made no call since.
func (e *Engine) background() {
	defer close(e.stopped)
	self := &waiter{engine: e, needed: 1, background: true}
	period, ticks := tick, e.timer.C
	if e.config.Tickless {
		ticks = nil
	}
	for waits, busy := uint64(0), 0; ; {
		select {
		case <-e.bell:
			e.lockAfterBurst()
		case <-ticks:
			if busy++; busy == busyAfter && e.config.FullySubscribed {
				e.mu.lock()
			} else if !e.mu.take() { // the program is busy in here; stay out of its way
				e.timer.Reset(period)
				continue
			}
			e.ticks++
		}
		armed := e.closed == nil && !e.attended() && e.spin(context.Background(), self)
		if e.dormant = armed && !e.used || e.closed != nil; e.dormant {
			busy = 0
		}
		if e.dozing = busy >= busyAfter && e.doze(); !e.dozing && busy >= busyAfter {
			busy = 0 // refused, so count anew before asking again
		}
		period = e.nextTick(waits)
		e.used, waits = false, e.waits
		if e.dormant {
			e.timer.Stop()
		} else {
			e.timer.Reset(period)
		}
		closed := e.closed != nil
		e.unlockQuietly()

		if e.config.OnTick != nil {
			e.config.OnTick()
		}
		if closed {
			return
		}
	}
}

// nextTick is slow on a crowded host while the program polls for itself: it has
// begun a wait since the count of waits given, or is still spinning in one.
func (e *Engine) nextTick(waits uint64) time.Duration {
	if e.dozing || e.crowded && (e.waits != waits || e.blocked > e.parked) {
		return slowTick
	}
	return tick
}

// doze reports whether the ticks may slow down. Should the program then go off to
// compute, a peer that is kept waiting has the time to wake this rank.
func (e *Engine) doze() bool {
	return e.config.FullySubscribed && e.presence != nil && e.presence.RequestWake()
}

// nudge wakes the peers that doze.
func (e *Engine) nudge() {
	if e.config.FullySubscribed && e.presence != nil {
		e.presence.WakePeers()
	}
}
