package progress

import (
	"context"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A waiter is a goroutine that waits for requests. Its engine's lock guards it.
type waiter struct {
	engine     *Engine
	needed     int // completions still to come
	background bool
	born       int  // the engine's ticks when it began to wait
	needsPolls bool // false if only other goroutines of this rank can end its wait
	state      waiterState
	place      int // in the engine's standby, plus one
	signal     chan struct{}

	condition Condition
	timer     *time.Timer   // for a Supervised wait
	overdue   time.Duration // when that is next told
	inspected int           // the engine's inspections when it filled in its portrait
	portrait  Wait
}

type waiterState uint8

const (
	running waiterState = iota
	parked
	woken
)

// standbyTicks is how long a waiter stays eager to take over the polling. After
// that it is the kind that blocks for long, and waking it each time the spinner
// leaves would slow the spinner's every message.
const standbyTicks = 2

func (e *Engine) newWaiter() *waiter {
	var w *waiter
	if last := len(e.spare) - 1; last >= 0 {
		w, e.spare = e.spare[last], e.spare[:last]
	} else {
		w = &waiter{engine: e, signal: make(chan struct{}, 1)}
		e.all = append(e.all, w)
	}
	w.needed, w.born, w.needsPolls, w.overdue = 0, e.ticks, true, firstOverdue
	return w
}

// recycle takes back a waiter that watches nothing.
func (e *Engine) recycle(w *waiter) {
	w.portrait.Callers = nil
	e.spare = append(e.spare, w)
}

// Completed implements pml.Watcher.
func (w *waiter) Completed() {
	if w.needed--; w.needed == 0 && w.state == parked {
		w.engine.wake(w)
	}
}

// await returns once w needs nothing more, or ctx has ended. Like all here it
// is called with the lock held, and lets go of it meanwhile.
func (e *Engine) await(ctx context.Context, w *waiter) {
	e.waits++
	if e.waiting++; e.waiting == 1 {
		e.since = cpu.Now()
	}
	for w.inspected = e.inspections; w.needed > 0; {
		armed := e.closed != nil || e.spin(ctx, w) // a promise can outlast the transports
		if w.needed <= 0 || ctx.Err() != nil {
			break
		}
		if !armed && !e.attended() { // the waiter that took over has left already
			continue
		}
		if w.inspected != e.inspections {
			w.pose(ctx)
		}
		e.park(ctx, w, !armed && e.ticks-w.born < standbyTicks)
	}
	if e.waiting--; e.waiting == 0 {
		e.waited += cpu.Now() - e.since
	}
	e.wakeStandby()
}

func (e *Engine) park(ctx context.Context, w *waiter, standby bool) {
	w.state = parked
	if e.parked++; w.needsPolls {
		e.dependents++
	}
	if standby {
		e.standby = append(e.standby, w)
		w.place = len(e.standby)
	}

	e.mu.Unlock()
	signalled := w.sleep(ctx)
	e.enter()

	if w.state == parked {
		e.unpark(w)
	} else {
		e.woken--
		if !signalled {
			<-w.signal
		}
	}
	w.state = running
}

// sleep reports whether it took the waiter's signal.
func (w *waiter) sleep(ctx context.Context) (signalled bool) {
	if s, ok := ctx.(Supervised); ok {
		return w.sleepSupervised(s)
	}
	done := ctx.Done()
	if done == nil {
		<-w.signal
		return true
	}
	select {
	case <-w.signal:
		return true
	case <-done:
		return false
	}
}

func (e *Engine) unpark(w *waiter) {
	if e.parked--; w.needsPolls {
		e.dependents--
	}
	if w.place > 0 {
		last := len(e.standby) - 1
		moved := e.standby[last]
		e.standby[w.place-1], moved.place = moved, w.place
		e.standby, w.place = e.standby[:last], 0
	}
}

func (e *Engine) wake(w *waiter) {
	e.unpark(w)
	w.state = woken
	e.woken++
	w.signal <- struct{}{}
}
