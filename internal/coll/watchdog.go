package coll

import (
	"context"
	"sync"
)

// A Watchdog keeps Shrink from waiting for ever for a member that hangs. An agreement is safe only if
// a member that is taken for dead really is dead. So the watchdog has the member killed, and Shrink
// learns of that as of any other death.
type Watchdog interface {
	// Watch has peer, a rank of the job, killed unless stop is called in time. The time allowed is
	// timeouts times the watchdog's own timeout.
	Watch(peer, timeouts int) (stop func())
	// LeftOut reports that a Shrink has ended without peer.
	LeftOut(peer int)
}

// A watchOrder decides when the watchdog's timers start for each of a communicator's agreements.
//
// An Agree by itself has no timeout. But a member cannot vote in a Shrink while it waits in an earlier
// agreement, which this rank may have given up and left running in the background. So when a Shrink
// begins, the earlier agreements are timed too. They are timed one after another, so that a member is
// not killed merely for waiting in an earlier one.
//
// The contexts here serve only as events.
type watchOrder struct {
	mu sync.Mutex
	// earlier is done when the latest agreement to go to the background has taken its last step. It
	// is nil if no agreement has gone to the background.
	earlier context.Context
	// nextShrink is done when the next Shrink calls beginShrink. It is nil if no Agree has begun since
	// the last Shrink.
	nextShrink  context.Context
	beginShrink context.CancelFunc
}

// watchdogFor returns the watchdog for an agreement that is beginning: w, with its timers delayed as
// described for [watchOrder]. It returns nil if w is nil.
func (o *watchOrder) watchdogFor(w Watchdog, isShrink bool) Watchdog {
	if w == nil {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.nextShrink == nil {
		o.nextShrink, o.beginShrink = context.WithCancel(context.Background())
	}
	if isShrink {
		o.beginShrink()
		o.nextShrink = nil
	} else {
		w = delayedWatchdog{w, o.nextShrink}
	}
	if o.earlier != nil {
		w = delayedWatchdog{w, o.earlier}
	}
	return w
}

// delayLaterTimers keeps the timers of later agreements from starting until release is called.
func (o *watchOrder) delayLaterTimers() (release func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.earlier, release = context.WithCancel(context.Background())
	return release
}

// A delayedWatchdog starts no timer until a context is done.
type delayedWatchdog struct {
	Watchdog
	until context.Context
}

// Watch starts the timer once w.until is done, unless stop is called first.
func (w delayedWatchdog) Watch(peer, timeouts int) (stop func()) {
	started := make(chan func(), 1)
	prevent := context.AfterFunc(w.until, func() { started <- w.Watchdog.Watch(peer, timeouts) })
	return func() {
		prevented := prevent()
		if !prevented {
			stopTimer := <-started
			stopTimer()
		}
	}
}
