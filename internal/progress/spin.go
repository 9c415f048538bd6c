package progress

import (
	"context"
	"runtime"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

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
	// contextEvery is how many polls pass between looks at the context.
	contextEvery = 64
)

// glance polls briefly for a receive's message. It is the cheap way to wait that
// serves most messages: it keeps the lock, and so needs no waiter, but it stops as
// soon as another goroutine has any business here.
func (e *Engine) glance(id pml.ID) {
	pending, told := e.pml.Unmatched(id) || e.pml.Transferring() && e.pml.Pending(id), false
	for polls := e.glances; pending && polls > 0 && e.woken == 0 && e.contenders.Load() == 0; polls-- {
		if !e.pml.Progress() {
			cpu.Pause()
		} else if pending = e.pml.Pending(id); pending && !told && e.pml.Transferring() {
			told = true // the peer may have a long message of ours to plan for
			e.setWaiting(true)
		}
	}
	if told {
		e.setWaiting(e.spinner != nil && !e.spinner.background)
	}
}

// spin polls until w is content, has cause to leave, or can leave the polling to
// another: a newer waiter, one that it has woken, or the armed transports.
func (e *Engine) spin(ctx context.Context, w *waiter) (armed bool) {
	e.spinner = w
	e.setWaiting(!w.background)
	var idle idleness
	for polls := 1; ; polls++ {
		moved := e.poll()
		if w.needed <= 0 || e.woken > 0 || polls%contextEvery == 0 && ctx.Err() != nil {
			break
		}
		yield := false
		if moved {
			idle = idleness{}
		} else if yield, armed = e.idle(w, &idle); armed {
			break
		}

		if e.pause(yield); e.spinner != w {
			return false
		}
		if e.closed != nil {
			break
		}
	}
	e.spinner = nil
	e.setWaiting(false)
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

// arm follows a poll that found no work. If it succeeds, the bell will ring when the
// next is due.
func (e *Engine) arm() (armed bool) {
	if armed = e.armConditions() && e.pml.Arm(); armed && e.waiting > 0 {
		e.nudge()
	}
	return armed
}

// pause lets go of the lock for a moment.
func (e *Engine) pause(yield bool) {
	var from, to time.Duration
	e.mu.Unlock()
	if yield {
		from = cpu.Now()
		cpu.Yield()
		to = cpu.Now()
	} else {
		cpu.Pause()
	}
	if !e.mu.TryLock() {
		e.lock()
	}
	if yield && e.config.Crowded {
		e.noteYield(to - from)
	} else if yield && e.tenancy.shared(from, to) {
		cpu.Move()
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
	e.setCrowded(e.quickYields < quietAfter)
}

func (e *Engine) setCrowded(crowded bool) {
	if e.crowded, e.glances = crowded, 0; !crowded && e.config.Patience > 0 {
		e.glances = pauses
	}
}

// idleness measures a run of empty polls.
type idleness struct {
	polls, yields int
	since         time.Duration
}

// idle notes an empty poll, and says whether to yield the core or, having armed
// the transports, to stop.
func (e *Engine) idle(w *waiter, idle *idleness) (yield, armed bool) {
	patience := e.config.Patience
	if e.crowded {
		patience /= 10
	}
	if e.pml.Transferring() {
		patience *= transferPatience
	} else if w.background {
		patience = 0
	}
	if patience > 0 {
		if idle.polls++; idle.polls < pauses && !e.crowded {
			return false, false
		}
		if idle.yields++; idle.yields == 1 {
			idle.since = cpu.Now()
		}
		if idle.yields < minYields {
			return true, false
		}
		waited := cpu.Now() - idle.since
		if waited > nudgeAfter {
			e.nudge()
		}
		if waited < patience {
			return true, false
		}
	}
	return false, e.arm()
}

func (e *Engine) setWaiting(waiting bool) {
	if e.attendance != nil {
		e.attendance.SetWaiting(waiting && !e.crowded) // with no core to spare, it is no help to its peers
	}
}

// giveWay keeps a program that polls in a loop of its own from holding up the
// peer that it is waiting for.
func (e *Engine) giveWay() {
	if e.config.Patience == 0 {
		runtime.Gosched()
	} else if e.config.Crowded {
		cpu.Yield()
	}
}
