package progress

import (
	"context"
	"time"
)

// tick bounds how long work can lie unnoticed after the program's last call. It is also the
// finest timer that an idle Go runtime keeps.
const tick = time.Millisecond

// slowTick replaces tick for a busy rank on a host with no free core. There each tick takes a
// core from a rank that has work to do, which in a virtual machine can cost 100 µs.
const slowTick = 8 * tick

// busyAfter is how many ticks in a row must find the program making calls for the rank to
// count as busy.
const busyAfter = 2

// background is the goroutine that polls whenever nobody else does. It makes one pass for
// each ring of the doorbell and each tick. Between passes either its timer is running, or the
// transports are armed and the program has made no call since.
func (e *Engine) background() {
	defer e.catchFaults()()
	defer close(e.stopped)
	self := &waiter{engine: e, needed: 1, background: true} // never satisfied, so it polls until idle
	period, ticks := tick, e.timer.C
	if e.config.Tickless {
		ticks = nil
	}
	var lastWaits uint64 // e.waits at the last pass
	var busyTicks int    // ticks since the tick last stopped, or requestWake was refused
	for {
		select {
		case <-e.doorbell:
			e.lockAfterBurst()
		case <-ticks:
			busyTicks++
			if busyTicks == busyAfter && e.config.FullySubscribed {
				e.mu.lock() // worth waiting for, since this pass may slow the tick
			} else if !e.mu.tryLockMarked() { // the program is in a call; stay out of its way
				e.timer.Reset(period)
				continue
			}
			e.ticks++
		}

		armed := false
		if e.closed == nil && !e.hasPoller() {
			armed = e.spin(context.Background(), self)
		}
		closed := e.closed != nil
		e.tickStopped = closed || armed && !e.called
		e.wakeRequested = false
		if e.tickStopped {
			busyTicks = 0
		} else if busyTicks >= busyAfter {
			e.wakeRequested = e.requestWake()
			if !e.wakeRequested {
				busyTicks = 0 // count anew before asking again
			}
		}
		period = e.nextTick(lastWaits)
		lastWaits = e.waits
		e.called = false
		if e.tickStopped {
			e.timer.Stop()
		} else {
			e.timer.Reset(period)
		}
		e.unlockInternal()

		if e.config.OnTick != nil {
			e.config.OnTick()
		}
		if closed {
			return
		}
	}
}

// nextTick returns the time until the next tick. That is slowTick if the peers will wake this
// rank, or if the host is oversubscribed and the program polls for itself: it has begun a wait
// since e.waits was lastWaits, or is still spinning in one.
func (e *Engine) nextTick(lastWaits uint64) time.Duration {
	if e.wakeRequested || e.oversubscribed && (e.waits != lastWaits || e.blocked > e.asleep()) {
		return slowTick
	}
	return tick
}

// requestWake asks the peers to wake this rank if they are kept waiting, and reports whether
// they will. The tick can then slow down: should the program go off to compute, a waiting peer
// has a core of its own on which to notice.
func (e *Engine) requestWake() bool {
	return e.config.FullySubscribed && e.presence != nil && e.presence.RequestWake()
}

// wakePeers wakes the peers that have called requestWake. Every way of waiting calls it.
func (e *Engine) wakePeers() {
	if e.config.FullySubscribed && e.presence != nil {
		e.presence.WakePeers()
	}
}
