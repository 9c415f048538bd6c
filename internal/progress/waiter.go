package progress

import (
	"context"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/pml"
)

// A waiter is the record of a goroutine or a task that waits. Its engine's lock guards it.
// Waiters are reused, so that a wait allocates nothing.
type waiter struct {
	engine     *Engine
	needed     int       // completions still to come, of requests and of the condition
	condition  Condition // nil once it is met
	state      waiterState
	background bool // it is the background goroutine's
	startTick  int  // the engine's ticks when it began to wait
	wantsSpin  bool // it parked early, and should take over when the spinner leaves
	onStandby  bool // it is in the engine's standby

	signal    chan struct{} // wakes its goroutine
	task      Task          // nil for a goroutine
	ids       []pml.ID      // the requests that its task waits for
	overdueIn time.Duration // the time until the next call of Supervised.Overdue
	timer     *time.Timer   // times that call for a goroutine
	taskTimer *time.Timer   // times that call for a task

	inspected int // the engine's inspections when it took its snapshot
	snapshot  Wait
}

type waiterState uint8

const (
	running waiterState = iota
	parked              // a goroutine that sleeps, or a task that is suspended
	woken               // a goroutine that is signalled, or a task in the ready queue
)

// watch returns a waiter that needs enough of the pending requests in ids to complete, and c
// to be met unless c is nil. The caller must give the waiter to unwatch.
func (e *Engine) watch(ids []pml.ID, enough int, c Condition) (w *waiter) {
	if last := len(e.spare) - 1; last >= 0 {
		w, e.spare = e.spare[last], e.spare[:last]
	} else {
		w = &waiter{engine: e, signal: make(chan struct{}, 1)}
		e.all = append(e.all, w)
	}
	e.waits++
	w.needed = 0
	w.startTick = e.ticks
	w.inspected = e.inspections
	w.overdueIn = firstOverdue
	for _, id := range ids {
		pending := e.pml.Watch(id, w)
		if pending && w.needed < enough {
			w.needed++
		}
	}
	if c != nil && !e.met(c) {
		w.needed++
		w.condition = c
		e.conditional = append(e.conditional, w)
	}
	return w
}

// unwatch undoes watch, frees w for reuse, and reports whether w got all that it needed.
func (e *Engine) unwatch(w *waiter, ids []pml.ID) (done bool) {
	for _, id := range ids {
		e.pml.Unwatch(id, w)
	}
	if w.condition != nil {
		w.condition = nil
		e.conditional = slices.DeleteFunc(e.conditional, func(other *waiter) bool { return other == w })
	}
	w.snapshot.Callers = nil
	e.spare = append(e.spare, w)
	return w.needed <= 0
}

// Completed counts off one of the things that w needs, and wakes w if that was the last. The
// PML calls it, with the engine locked, when a request that w watches completes.
func (w *waiter) Completed() {
	w.needed--
	if w.needed == 0 && w.state == parked {
		w.engine.wake(w)
	}
}

// standbyTicks is the age up to which a waiter that parks is put on standby, to take over the
// polling. An older one is the kind that blocks for long, and waking it each time the spinner
// leaves would slow the spinner's every message.
const standbyTicks = 2

// park releases the lock, and sleeps until w is woken or ctx ends. It returns with the lock
// held. If w has spin time left, wakeStandby may wake it before its wait is over.
func (e *Engine) park(ctx context.Context, w *waiter, spinTimeLeft bool) {
	if w.inspected != e.inspections {
		w.takeSnapshot(ctx)
	}
	e.parked++
	w.state = parked
	w.wantsSpin = spinTimeLeft && e.ticks-w.startTick < standbyTicks
	if w.wantsSpin && !w.onStandby {
		w.onStandby = true
		e.standby = append(e.standby, w)
	}

	e.unlockInternal()
	signalled := w.sleep(ctx)
	e.enter()

	if w.state == parked { // ctx ended, and nobody has woken w
		e.parked--
	} else {
		e.woken--
		if !signalled { // ctx ended first; the signal must not be left for w's next wait
			<-w.signal
		}
	}
	w.state = running
	w.wantsSpin = false
}

// wake signals a parked goroutine, or puts a suspended task in the ready queue.
func (e *Engine) wake(w *waiter) {
	w.state = woken
	if w.task != nil {
		e.ready.Push(w)
		return
	}
	e.parked--
	e.woken++
	w.signal <- struct{}{}
}

// wakeStandby gives the polling to the newest waiter that parked with spin time left, unless
// somebody polls already. The rank then stays awake, which spares a peer the cost of waking it.
func (e *Engine) wakeStandby() {
	for last := len(e.standby) - 1; last >= 0 && !e.hasPoller(); last-- {
		w := e.standby[last]
		e.standby = e.standby[:last]
		w.onStandby = false
		if w.wantsSpin && w.state == parked { // otherwise the entry is from an earlier park
			e.wake(w)
		}
	}
}

// Supervised is implemented by a call of the library's own, such as a collective, that wants to
// know when its wait drags on. A blocking call passes it as the wait's context, and a
// nonblocking one as its [Task].
type Supervised interface {
	// Overdue is called at growing intervals while the wait lasts, without the engine's lock.
	// For a blocking call, the goroutine that waits calls it.
	Overdue()

	// Call names the call for a stall report, and gives the context and tag of its messages.
	Call() (name string, context uint64, tag int32)
}

// The interval between calls of Overdue doubles from the first of these to the last.
const (
	firstOverdue = 50 * time.Millisecond
	lastOverdue  = 400 * time.Millisecond
)

// sleep blocks, without the engine's lock, until w is signalled or ctx ends. It reports whether
// it took the signal.
func (w *waiter) sleep(ctx context.Context) (signalled bool) {
	var overdue <-chan time.Time
	s, supervised := ctx.(Supervised)
	if supervised {
		if w.timer == nil {
			w.timer = time.NewTimer(w.overdueIn)
		}
		defer w.timer.Stop()
		w.timer.Reset(w.overdueIn)
		overdue = w.timer.C
	}
	for {
		select {
		case <-w.signal:
			return true
		case <-ctx.Done():
			return false
		case <-overdue:
			w.overdueIn = min(2*w.overdueIn, lastOverdue)
			s.Overdue()
			w.timer.Reset(w.overdueIn)
		}
	}
}
