package progress

import "context"

// A waiter is a goroutine that waits for requests. Its engine's lock guards it.
type waiter struct {
	engine     *Engine
	needed     int // completions still to come
	background bool
	born       int // the engine's ticks when it began to wait
	hasParked  bool
	state      waiterState
	place      int // in the engine's standby, plus one
	signal     chan struct{}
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
	}
	w.needed, w.born, w.hasParked = 0, e.ticks, false
	return w
}

// recycle takes back a waiter that watches nothing.
func (e *Engine) recycle(w *waiter) { e.spare = append(e.spare, w) }

// Completed implements pml.Watcher.
func (w *waiter) Completed() {
	if w.needed--; w.needed == 0 && w.state == parked {
		w.engine.wake(w)
	}
}

// await returns once w needs nothing more, or ctx has ended. Like all here it
// is called with the lock held, and lets go of it meanwhile.
func (e *Engine) await(ctx context.Context, w *waiter) {
	for w.needed > 0 {
		armed := e.spin(ctx, w)
		if w.needed <= 0 || ctx.Err() != nil {
			break
		}
		e.park(ctx, w, !armed && e.ticks-w.born < standbyTicks)
	}
	if e.parked > 0 {
		e.handOver(w)
	}
}

func (e *Engine) park(ctx context.Context, w *waiter, standby bool) {
	w.state, w.hasParked = parked, true
	e.parked++
	if standby {
		e.standby = append(e.standby, w)
		w.place = len(e.standby)
	}

	e.mu.Unlock()
	signalled := false
	select {
	case <-w.signal:
		signalled = true
	case <-ctx.Done():
	}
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

func (e *Engine) unpark(w *waiter) {
	e.parked--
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

// handOver finds the parked waiters someone to poll for them, now that w is
// leaving. If w never parked it is likely to be back at once, and the next tick
// is soon enough for those that have waited long.
func (e *Engine) handOver(w *waiter) {
	switch {
	case e.spinner != nil || e.woken > 0:
	case len(e.standby) > 0:
		e.wake(e.standby[len(e.standby)-1])
	case w.hasParked:
		e.bell.Ring()
	}
}
