package coll

import (
	"context"
	"sync"
)

// A Watchdog rids Shrink of members that hang. An agreement is safe only if a
// member that is taken for dead is dead, so it has them killed, and Shrink hears
// of that as of any other death.
type Watchdog interface {
	// Watch kills peer unless stop is called within so many timeouts.
	Watch(peer, timeouts int) (stop func())
	// LeftOut says that Shrink has ended without peer.
	LeftOut(peer int)
}

// A watchOrder decides when the clocks of a team's agreements start. A member cannot vote
// in one agreement while it waits in an earlier one, which this rank may have left to the
// background. So a Shrink has the earlier ones watched too, and each in its turn.
type watchOrder struct {
	mu          sync.Mutex
	earlier     context.Context // ends with the latest agreement in the background; nil if none
	nextShrink  context.Context // ends when a Shrink begins; nil if no agreement waits for that
	beginShrink context.CancelFunc
}

// watchdog returns w as the agreement that begins now must use it. Nil stays nil.
func (o *watchOrder) watchdog(w Watchdog, isShrink bool) Watchdog {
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

// holdBack delays the clocks of later agreements until release is called.
func (o *watchOrder) holdBack() (release func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.earlier, release = context.WithCancel(context.Background())
	return release
}

// A delayedWatchdog starts no clock until a context ends.
type delayedWatchdog struct {
	Watchdog
	until context.Context
}

func (w delayedWatchdog) Watch(peer, timeouts int) (stop func()) {
	started := make(chan func(), 1)
	prevent := context.AfterFunc(w.until, func() { started <- w.Watchdog.Watch(peer, timeouts) })
	return func() {
		if !prevent() {
			stop := <-started
			stop()
		}
	}
}
