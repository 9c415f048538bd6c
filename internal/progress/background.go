package progress

import (
	"context"
	"time"
)

// tick bounds how long work can lie unnoticed after the program's last call. It
// is also the finest timer that an idle Go runtime keeps.
const tick = time.Millisecond

// background polls whenever nobody else does. Either its timer is running, or
// the transports are armed and the program has made no call since.
func (e *Engine) background() {
	defer close(e.stopped)
	self := &waiter{engine: e, needed: 1, background: true}
	timer := time.NewTimer(tick)
	defer timer.Stop()
	for {
		select {
		case <-e.bell:
			e.lock()
		case <-timer.C:
			if !e.mu.TryLock() { // the program is busy in here; stay out of its way
				timer.Reset(tick)
				continue
			}
			e.ticks++
		}
		armed := e.closed == nil && e.spinner == nil && e.woken == 0 && e.spin(context.Background(), self)
		e.dormant = armed && !e.used
		e.used = false
		dormant, closed := e.dormant, e.closed != nil
		e.mu.Unlock()

		switch {
		case closed:
			return
		case dormant:
			timer.Stop()
		default:
			timer.Reset(tick)
		}
	}
}
