package coll

import "context"

// A Watchdog rids Shrink of members that hang. An agreement is safe only if a
// member that is taken for dead is dead, so it has them killed, and Shrink hears
// of that as of any other death.
type Watchdog interface {
	// Watch kills peer unless stop is called within so many timeouts.
	Watch(peer, timeouts int) (stop func())
	// LeftOut says that Shrink has ended without peer.
	LeftOut(peer int)
}

// A delayedWatchdog starts no clock until a context ends. It serves a Shrink that follows
// one that was given up: the others cannot vote in the second while they are in the first.
type delayedWatchdog struct {
	Watchdog
	until context.Context
}

func (w *delayedWatchdog) Watch(peer, timeouts int) (stop func()) {
	started := make(chan func(), 1)
	prevent := context.AfterFunc(w.until, func() { started <- w.Watchdog.Watch(peer, timeouts) })
	return func() {
		if !prevent() {
			stop := <-started
			stop()
		}
	}
}

// watchdog returns that of the team's next Shrink, or nil.
func (t *Team) watchdog() Watchdog {
	if w := t.delayed.Load(); w != nil {
		return w
	}
	return t.registry.Watchdog
}

// delayWatchdog holds back the clocks of later Shrinks until resume is called.
func (t *Team) delayWatchdog() (resume func()) {
	until, resume := context.WithCancel(context.Background())
	if t.registry.Watchdog != nil {
		t.delayed.Store(&delayedWatchdog{t.registry.Watchdog, until})
	}
	return resume
}
