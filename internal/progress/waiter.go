package progress

import (
	"context"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/pml"
)

// A waiter stands for a goroutine or a task that waits. Its engine's lock guards it.
type waiter struct {
	engine     *Engine
	needed     int       // completions still to come, of requests and the condition
	condition  Condition // until it is met
	state      waiterState
	background bool
	born       int  // the engine's ticks when it began to wait
	eager      bool // it parked so soon that it should take over from the spinner
	onStandby  bool // in the engine's standby

	signal  chan struct{} // wakes its goroutine
	task    Task          // nil for a goroutine
	ids     []pml.ID      // a task's
	overdue time.Duration // until a Supervised wait is next told so
	timer   *time.Timer   // for that, a goroutine's
	alarm   *time.Timer   // and a task's

	inspected int // the engine's inspections when it took its snapshot
	snapshot  Wait
}

type waiterState uint8

const (
	running waiterState = iota
	parked
	woken
)

// watch returns a waiter that needs enough of the pending requests, and c unless
// that is nil.
func (e *Engine) watch(ids []pml.ID, enough int, c Condition) (w *waiter) {
	if last := len(e.spare) - 1; last >= 0 {
		w, e.spare = e.spare[last], e.spare[:last]
	} else {
		w = &waiter{engine: e, signal: make(chan struct{}, 1)}
		e.all = append(e.all, w)
	}
	e.waits++
	w.needed, w.born, w.inspected, w.overdue = 0, e.ticks, e.inspections, firstOverdue
	for _, id := range ids {
		if e.pml.Watch(id, w) && w.needed < enough {
			w.needed++
		}
	}
	if c != nil && !e.met(c) {
		w.needed, w.condition, e.conditional = w.needed+1, c, append(e.conditional, w)
	}
	return w
}

// unwatch undoes watch, and reports whether w got all that it needed.
func (e *Engine) unwatch(w *waiter, ids []pml.ID) (done bool) {
	for _, id := range ids {
		e.pml.Unwatch(id, w)
	}
	if w.condition != nil {
		w.condition, e.conditional = nil, slices.DeleteFunc(e.conditional, func(other *waiter) bool { return other == w })
	}
	w.snapshot.Callers, e.spare = nil, append(e.spare, w)
	return w.needed <= 0
}

// Completed implements pml.Watcher.
func (w *waiter) Completed() {
	if w.needed--; w.needed == 0 && w.state == parked {
		w.engine.wake(w)
	}
}

// standbyTicks is how long a waiter stays eager to take over the polling. After
// that it is the kind that blocks for long, and waking it each time the spinner
// leaves would slow the spinner's every message.
const standbyTicks = 2

// park returns once w has been woken, or ctx has ended.
func (e *Engine) park(ctx context.Context, w *waiter, patienceLeft bool) {
	if w.inspected != e.inspections {
		w.takeSnapshot(ctx)
	}
	e.parked++
	if w.state, w.eager = parked, patienceLeft && e.ticks-w.born < standbyTicks; w.eager && !w.onStandby {
		w.onStandby, e.standby = true, append(e.standby, w)
	}

	e.unlockQuietly()
	signalled := w.sleep(ctx)
	e.enter()

	if w.state == parked {
		e.parked--
	} else if e.woken--; !signalled {
		<-w.signal
	}
	w.state, w.eager = running, false
}

func (e *Engine) wake(w *waiter) {
	if w.state = woken; w.task != nil {
		e.ready.Push(w)
		return
	}
	e.parked--
	e.woken++
	w.signal <- struct{}{}
}

// wakeStandby gives the polling to a waiter whose patience has not run out, if there
// is one. That spares its peer the cost of a wake-up.
func (e *Engine) wakeStandby() {
	for last := len(e.standby) - 1; last >= 0 && !e.attended(); last-- {
		w := e.standby[last]
		if w.onStandby, e.standby = false, e.standby[:last]; w.eager && w.state == parked {
			e.wake(w)
		}
	}
}

// Supervised is a call of the library's own, which hears when a wait drags on. It is
// that wait's context, or else its [Task].
type Supervised interface {
	// Overdue is called without the engine's lock, at growing intervals. A context's is
	// called by the goroutine that waits.
	Overdue()
	Call() (name string, context uint64, tag int32)
}

const (
	firstOverdue = 50 * time.Millisecond
	lastOverdue  = 400 * time.Millisecond
)

// sleep reports whether it took the waiter's signal.
func (w *waiter) sleep(ctx context.Context) (signalled bool) {
	var overdue <-chan time.Time
	s, supervised := ctx.(Supervised)
	if supervised {
		if w.timer == nil {
			w.timer = time.NewTimer(w.overdue)
		}
		defer w.timer.Stop()
		w.timer.Reset(w.overdue)
		overdue = w.timer.C
	}
	for {
		select {
		case <-w.signal:
			return true
		case <-ctx.Done():
			return false
		case <-overdue:
			w.overdue = min(2*w.overdue, lastOverdue)
			s.Overdue()
			w.timer.Reset(w.overdue)
		}
	}
}
