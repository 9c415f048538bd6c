package progress

import (
	"context"
	"time"
)

// A Supervised context belongs to a call of the library's own, and hears when a
// wait under it drags on. Its methods run on the waiting goroutine.
type Supervised interface {
	context.Context
	// Overdue is called without the engine's lock, at growing intervals.
	Overdue()
	Call() (name string, context uint64, tag int32)
}

const (
	firstOverdue = 50 * time.Millisecond
	lastOverdue  = 400 * time.Millisecond
)

func (w *waiter) sleepSupervised(s Supervised) (signalled bool) {
	if w.timer == nil {
		w.timer = time.NewTimer(w.overdue)
	}
	defer w.timer.Stop()
	for {
		w.timer.Reset(w.overdue)
		select {
		case <-w.signal:
			return true
		case <-s.Done():
			return false
		case <-w.timer.C:
			w.overdue = min(2*w.overdue, lastOverdue)
			s.Overdue()
		}
	}
}
