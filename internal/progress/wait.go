package progress

import (
	"context"
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// Every wait is for some requests, a condition, or both, and goes through three stages:
//
//  1. It glances: it keeps the lock and polls, for a few microseconds, or less if anything
//     else needs the engine. Most waits end here, and leave no record.
//  2. It spins. It has a waiter now, which its requests and its condition count down, and
//     lets go of the lock between polls. There is one spinner, the newest waiter, which
//     polls for all and resumes the tasks that are ready.
//  3. It parks: when a newer waiter spins, when it has woken another, or when its patience
//     has run out and it has armed the conditions and transports.
//
// Whenever the lock is free and a goroutine is parked, one of these holds:
//
//   - there is a spinner;
//   - a goroutine has been woken, and has yet to take the lock;
//   - the bell has rung, and the background goroutine has yet to take the lock;
//   - a burst of calls is under way; see burst.go;
//   - no task is ready, and the conditions and transports were armed after their last use.
//
// In each case some goroutine will poll as soon as there is cause, so no wake-up is lost,
// and none is left to the tick. A spinner parks only if one of the others holds. Any call
// can undo the last: a poll disarms the transports, a send may be held back until the next
// Poll or Arm, and a function given to Do may meet a condition. So every call ends with
// handOver.

// A Condition is something to wait for that arrives as no frame, such as a word
// in shared memory. Its methods are called with the engine locked, from any goroutine.
type Condition interface {
	Met() bool
	// Arm asks whoever next meets the condition to send this rank a note.
	Arm()
}

// wait returns true once none of ids is pending and c, unless nil, is met; or false if ctx
// ends first. Closing the engine meets any condition, but may leave a promise pending. Like
// all here, wait is called with the lock held, and may let go of it meanwhile.
func (e *Engine) wait(ctx context.Context, ids []pml.ID, c Condition) (done bool) {
	for polls, moved := 0, true; ; polls++ {
		if moved {
			ids = e.fromFirstPending(ids)
		}
		if len(ids) == 0 && (c == nil || e.met(c)) {
			e.showWaiting(false)
			return true
		}
		if e.crowded || e.config.SpinTime == 0 || e.closed != nil || polls == glancePolls ||
			!e.ready.Empty() || polls >= briefPolls && (e.woken > 0 || e.mu.contenders.Load() > 0) {
			return e.block(ctx, ids, len(ids), c)
		}
		if polls >= briefPolls {
			e.showWaiting(true)
			cpu.Pause()
		}
		if moved = e.pml.Progress(); len(e.conditional) > 0 {
			e.checkConditions()
		}
	}
}

// briefPolls outlast the round trip of a short message. Until then a wait does not pause,
// make way for other goroutines, or show itself to the peers, which would all cost more.
const briefPolls, glancePolls = 32, 256

// fromFirstPending is a call of its own so that its loop stays in registers.
//
//go:noinline
func (e *Engine) fromFirstPending(ids []pml.ID) []pml.ID {
	for i, id := range ids {
		if e.pml.Pending(id) {
			return ids[i:]
		}
	}
	return nil
}

func (e *Engine) met(c Condition) bool { return e.closed != nil || c.Met() }

// block is wait from the second stage on, for which enough of the requests will do.
func (e *Engine) block(ctx context.Context, ids []pml.ID, enough int, c Condition) (done bool) {
	w := e.watch(ids, enough, c)
	if e.blocked++; e.blocked == 1 {
		e.since = cpu.Now()
	}
	for w.needed > 0 {
		armed := e.closed != nil || e.spin(ctx, w) // a promise can outlast the transports
		if w.needed <= 0 || ctx.Err() != nil {
			break
		}
		if armed || e.attended() { // else the waiter that took over has left already
			e.park(ctx, w, !armed)
		}
	}
	if e.blocked--; e.blocked == 0 {
		e.waited += cpu.Now() - e.since
	}
	e.showWaiting(false)
	e.wakeStandby()
	return e.unwatch(w, ids)
}

// contextEvery is how many polls pass between looks at the context.
const contextEvery = 64

// spin polls until w needs nothing more, ctx ends, or the polling can be left to a newer
// waiter, one that was woken, or the armed transports.
func (e *Engine) spin(ctx context.Context, w *waiter) (armed bool) {
	var idle idleness
	e.spinner = w
	for polls := 1; !armed && e.closed == nil; polls++ {
		e.showWaiting(!w.background)
		moved := e.poll()
		if w.needed <= 0 || e.woken > 0 || polls%contextEvery == 0 && ctx.Err() != nil {
			break
		}
		switch {
		case !e.ready.Empty():
			idle, polls = idleness{}, -1 // that may take long, so look at ctx next
			e.resume()
		case moved:
			idle = idleness{}
			e.pause(w, false)
		case e.patient(w, &idle):
			e.pause(w, idle.yields > 0)
		default:
			if armed = e.arm(); !armed {
				e.pause(w, false)
			}
		}
		if e.spinner != w {
			return false
		}
	}
	e.spinner = nil
	e.showWaiting(false)
	return armed
}

// poll looks once at all that can end a wait, and reports whether the PML had work.
func (e *Engine) poll() (moved bool) {
	moved = e.pml.Progress()
	if len(e.conditional) > 0 {
		e.checkConditions()
	}
	return moved
}

// checkConditions counts those that are met, and looks at them no more.
func (e *Engine) checkConditions() {
	e.conditional = slices.DeleteFunc(e.conditional, func(w *waiter) bool {
		if e.met(w.condition) {
			w.condition = nil
			w.Completed()
		}
		return w.condition == nil
	})
}

// arm follows a poll that found no work. If it succeeds, the bell will ring when the
// next is due.
func (e *Engine) arm() (armed bool) {
	unmet := len(e.conditional)
	for _, w := range e.conditional {
		w.condition.Arm()
	}
	e.checkConditions()
	if armed = len(e.conditional) == unmet && e.ready.Empty() && e.pml.Arm(); armed && e.blocked+e.suspended > 0 {
		e.nudge()
	}
	return armed
}

// attended reports whether some goroutine is polling, or has been woken to.
func (e *Engine) attended() bool { return e.spinner != nil || e.woken > 0 }

// handOverPolls bounds the work that a call does for others on its way out.
const handOverPolls = 4

// handOver provides for the parked goroutines, before a call lets go of the lock.
func (e *Engine) handOver() {
	if e.parked > 0 {
		e.armOrRing()
	}
}

// armOrRing arms on the caller's own time if it can. Waking a goroutine for that would
// cost more, and it would compete for the lock with a caller that is back at once.
func (e *Engine) armOrRing() {
	if e.closed != nil || e.attended() || e.joinBurst() {
		return
	}
	for range handOverPolls {
		if moved := e.poll(); e.attended() || !moved && e.arm() {
			return
		}
	}
	e.bell.Ring()
}
