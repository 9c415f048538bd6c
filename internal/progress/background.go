package progress

import (
	"context"
	"time"
)

// tick bounds how long work can lie unnoticed after the program's last call. It
// is also the finest timer that an idle Go runtime keeps.
const tick = time.Millisecond

// crowdedTick replaces it while ranks compete for cores, where each tick takes
// one from a rank that has work to do.
const crowdedTick = 8 * tick

// background polls whenever nobody else does. Either its timer is running, or
// the transports are armed and the program has made no call since.
func (e *Engine) background() {
	defer close(e.stopped)
	self := &waiter{engine: e, needed: 1, background: true}
	period := tick
	timer := time.NewTimer(period)
	defer timer.Stop()
	for waits := uint64(0); ; {
		select {
		case <-e.bell:
			e.lock()
		case <-timer.C:
			if !e.mu.TryLock() { // the program is busy in here; stay out of its way
				timer.Reset(period)
				continue
			}
			e.ticks++
		}
		armed := e.closed == nil && e.spinner == nil && e.woken == 0 && e.spin(context.Background(), self)
		e.dormant = armed && !e.used
		e.used = false
		if period = tick; e.crowded && e.waits != waits {
			period = crowdedTick
		}
		waits = e.waits
		dormant, closed := e.dormant, e.closed != nil
		e.mu.Unlock()

		switch {
		case closed:
			return
		case dormant:
			timer.Stop()
		default:
			timer.Reset(period)
		}
	}
}
