package progress

import (
	"runtime"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// How long a spinner polls in vain, and when it offers its core to others.

const (
	// pauses is how many empty polls keep the core. After that each yields it,
	// in case the peer that we wait for is queued behind us.
	pauses = 256
	// minYields stops a rank from sleeping only because others had the core
	// while its patience ran out.
	minYields = 64
	// transferPatience multiplies the patience while a long message is moving.
	transferPatience = 4
	// nudgeAfter is how long to wait before suspecting that a peer dozes.
	nudgeAfter = tick / 2
)

// idleness measures a run of empty polls.
type idleness struct {
	polls, yields int
	since         time.Duration // the first yield
}

// patient notes an empty poll, and reports whether to go on polling.
func (e *Engine) patient(w *waiter, idle *idleness) bool {
	patience := e.config.SpinTime
	if e.crowded {
		patience /= 10
	}
	if e.pml.Transferring() {
		patience *= transferPatience
	} else if w.background && (e.suspended == 0 || e.used) { // it stays only for tasks that the program has left
		patience = 0
	}
	if idle.polls++; patience == 0 || idle.polls < pauses && !e.crowded {
		return patience > 0
	}
	if idle.yields++; idle.yields == 1 {
		idle.since = cpu.Now()
	}
	if idle.yields < minYields {
		return true
	}
	waited := cpu.Now() - idle.since
	if waited > nudgeAfter {
		e.nudge()
	}
	return waited < patience
}

// pause lets go of the lock for a moment.
func (e *Engine) pause(w *waiter, yield bool) {
	var from, to time.Duration
	if e.unlockQuietly(); yield {
		from = cpu.Now()
		cpu.Yield()
		to = cpu.Now()
	} else {
		cpu.Pause()
	}
	if w.background {
		e.mu.lock()
	} else {
		e.enter()
	}
	if yield && e.config.Oversubscribed {
		e.noteYield(to - from)
	} else if yield && e.tenancy.shared(from, to) {
		cpu.Migrate()
	}
}

const (
	quickYield = 1500 * time.Nanosecond // too short for another thread to have run
	quietAfter = 32                     // such yields in a row
)

// noteYield lets a rank on a crowded host wait as if it had a core to itself, for
// as long as nobody else wants that core: the other ranks may all be asleep.
func (e *Engine) noteYield(took time.Duration) {
	if e.quickYields++; took > quickYield {
		e.quickYields = 0
	}
	e.crowded = e.quickYields < quietAfter
}

// showWaiting tells the peers whether this rank would gladly do its half of a transfer.
func (e *Engine) showWaiting(waiting bool) {
	if waiting != e.shownWaiting && e.presence != nil {
		e.shownWaiting = waiting
		e.presence.SetWaiting(waiting && !e.crowded) // with no core to spare, it is no help
	}
}

// look is one poll for a program that waits in a loop of its own. It reports whether
// anything moved; if not, leaveIdle should end the call.
func (e *Engine) look() (moved bool) {
	if moved = e.closed == nil && e.poll() || !e.ready.Empty(); !moved {
		e.nudge()
	}
	e.resume()
	return moved && e.woken == 0
}

// leaveIdle ends a call of such a program that found nothing to do. It keeps the program
// from holding up the goroutine or the peer that it is waiting for.
func (e *Engine) leaveIdle() {
	woken := e.woken
	if e.leave(); woken > 0 || e.config.SpinTime == 0 {
		runtime.Gosched()
	} else if e.config.Oversubscribed {
		cpu.Yield()
	}
}
