package progress

import (
	"context"
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// How a goroutine waits
//
// Every wait is for some requests, a Condition, or both, and goes through three stages:
//
//  1. Fast poll (wait). The goroutine keeps the lock and polls, for a few microseconds, or less
//     if anything else needs the engine. Most waits end here, and leave no record.
//  2. Spin (block, spin). It now has a waiter, which its requests and its condition count down,
//     and it releases the lock between polls. There is one spinner, the newest waiter, which
//     polls for all and resumes the tasks that are ready.
//  3. Park (park). It sleeps: when a newer waiter has become the spinner, when it has woken
//     another goroutine, or when its spin time has run out and it has armed the conditions and
//     the transports. Whoever polls next counts its waiter down, and wakes it at zero.
//
// Why no wake-up is lost
//
// Whenever the lock is free and a goroutine is parked, at least one of these holds:
//
//   - there is a spinner;
//   - a goroutine has been woken, and has yet to take the lock;
//   - the doorbell has rung, and the background goroutine has yet to take the lock;
//   - a burst of calls is under way (see burst.go);
//   - no task is ready, and the conditions and the transports were armed after their last use.
//     An armed transport rings the doorbell as soon as it has an event: see btl.Transport.Arm.
//
// In each case some goroutine will poll as soon as there is cause, so nothing is left to the
// tick. Two rules keep this true. A spinner parks only if one of the other cases holds. And
// every call ends with handOver, because any call can undo the last case: a poll disarms the
// transports, a transport may hold a send back until the next Poll or Arm, and a function
// given to Do may meet a condition.

// A Condition is something to wait for that does not arrive as a frame, such as a word in
// shared memory. Its methods are called with the engine locked, from any goroutine.
type Condition interface {
	// Met reports whether the wait is over. The engine asks at every poll.
	Met() bool

	// Arm asks whichever peer next meets the condition to send this rank a note, which wakes
	// it. The engine calls Met once more after Arm, before it sleeps.
	Arm()
}

// wait returns true once none of ids is pending and c, unless nil, is met; or false if ctx
// ends first. Closing the engine meets any condition, but may leave a promise pending. The lock
// may have been released meanwhile.
func (e *Engine) wait(ctx context.Context, ids []pml.ID, c Condition) (done bool) {
	for polls, moved := 0, true; ; polls++ {
		if moved {
			ids = e.fromFirstPending(ids)
		}
		if len(ids) == 0 && (c == nil || e.met(c)) {
			e.showWaiting(false)
			return true
		}
		if e.oversubscribed || e.config.SpinTime == 0 || e.closed != nil || polls == fastPolls ||
			!e.ready.Empty() || polls >= roundTripPolls && (e.woken > 0 || e.mu.contenders.Load() > 0) {
			return e.block(ctx, ids, len(ids), c)
		}
		if polls >= roundTripPolls {
			e.showWaiting(true)
			cpu.Pause()
		}
		moved = e.pml.Progress() // with the next lines, this is poll, which is not inlined
		if len(e.conditional) > 0 {
			e.checkConditions()
		}
	}
}

const (
	// fastPolls is the most polls in the first stage of a wait.
	fastPolls = 256

	// roundTripPolls outlast the round trip of a short message. Until then a wait does not
	// pause, make way for other goroutines or show itself to the peers, which would each cost
	// more than they save.
	roundTripPolls = 32
)

// fromFirstPending returns ids without the leading ones that are no longer pending. It is a
// call of its own so that its loop stays in registers.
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

// met reports whether a wait for c is over.
func (e *Engine) met(c Condition) bool { return e.closed != nil || c.Met() }

// block runs the second and third stages of a wait. It returns true once enough of the pending
// requests have completed and c, unless nil, is met; or false if ctx ends first.
func (e *Engine) block(ctx context.Context, ids []pml.ID, enough int, c Condition) (done bool) {
	w := e.watch(ids, enough, c)
	e.blocked++
	_, background := ctx.(backgroundContext)
	if !background {
		e.beginForegroundWait()
	}
	for w.needed > 0 {
		armed := true // a closed engine has nothing to poll, though a promise can outlast it
		if e.closed == nil {
			armed = e.spin(ctx, w)
		}
		if w.needed <= 0 || ctx.Err() != nil {
			break
		}
		if armed || e.hasPoller() { // otherwise the waiter that took over has left already
			e.park(ctx, w, !armed)
		}
	}
	e.blocked--
	if !background {
		e.endForegroundWait()
	}
	e.showWaiting(false)
	e.wakeStandby()
	return e.unwatch(w, ids)
}

// contextEvery is how many polls pass between checks of the context.
const contextEvery = 64

// spin makes w the spinner, and polls until w needs nothing more, ctx ends, or the polling can
// be left to another: a newer spinner, a goroutine that was woken, or the armed transports. It
// reports whether it was the last of these.
func (e *Engine) spin(ctx context.Context, w *waiter) (armed bool) {
	var idle idleRun
	e.spinner = w
	for polls := 1; !armed && e.closed == nil; polls++ {
		e.showWaiting(!w.background)
		moved := e.poll()
		if w.needed <= 0 || e.woken > 0 || polls%contextEvery == 0 && ctx.Err() != nil {
			break
		}
		switch {
		case !e.ready.Empty():
			idle = idleRun{}
			polls = -1 // tasks may take long, so check ctx after the next poll
			e.resumeTasks()
		case moved:
			idle = idleRun{}
			e.pause(w, false)
		default:
			armed = e.pauseOrArm(w, &idle)
		}
		if e.spinner != w {
			return false
		}
	}
	e.spinner = nil
	e.showWaiting(false)
	return armed
}

// pauseOrArm follows a spinner's empty poll. It pauses while there is spin time left, and
// after that tries to arm. It reports whether it armed.
func (e *Engine) pauseOrArm(w *waiter, idle *idleRun) (armed bool) {
	if timeLeft := e.keepSpinning(w, idle); timeLeft {
		e.pause(w, idle.yields > 0)
		return false
	}
	armed = e.arm()
	if !armed {
		e.pause(w, false)
	}
	return armed
}

// poll checks once all that can end a wait, and reports whether the PML had work.
func (e *Engine) poll() (moved bool) {
	moved = e.pml.Progress()
	if len(e.conditional) > 0 {
		e.checkConditions()
	}
	return moved
}

// checkConditions counts down each waiter whose condition is met, and drops the condition.
func (e *Engine) checkConditions() {
	e.conditional = slices.DeleteFunc(e.conditional, func(w *waiter) bool {
		if e.met(w.condition) {
			w.condition = nil
			w.Completed()
		}
		return w.condition == nil
	})
}

// arm arms the conditions and the transports, after a poll that found no work. If it returns
// true, the doorbell will ring when the next poll is due. If not, the caller must poll again.
func (e *Engine) arm() (armed bool) {
	unmet := len(e.conditional)
	for _, w := range e.conditional {
		w.condition.Arm()
	}
	e.checkConditions() // one may have been met just before it was armed
	if len(e.conditional) != unmet || !e.ready.Empty() {
		return false
	}
	armed = e.pml.Arm()
	if armed && e.waiting() > 0 {
		e.wakePeers()
	}
	return armed
}

// hasPoller reports whether some goroutine is spinning, or has been woken and will see to
// the polling.
func (e *Engine) hasPoller() bool { return e.spinner != nil || e.woken > 0 }

// handOver makes sure that any parked goroutines will be woken in their turn. Every call runs
// it before it releases the lock.
func (e *Engine) handOver() {
	if e.parked > 0 {
		e.armOrRing()
	}
}

// handOverPolls bounds the work that a call does for others on its way out.
const handOverPolls = 4

// armOrRing arms the transports, or else rings for the background goroutine, unless somebody
// polls already. It prefers to arm on the caller's own time: waking a goroutine costs more, and
// that goroutine would compete for the lock with a caller that is back at once.
func (e *Engine) armOrRing() {
	if e.closed != nil || e.hasPoller() {
		return
	}
	if inBurst := e.joinBurst(); inBurst {
		return
	}
	for range handOverPolls {
		moved := e.poll()
		if e.hasPoller() {
			return
		}
		if moved {
			continue
		}
		if armed := e.arm(); armed {
			return
		}
	}
	e.doorbell.Ring()
}
