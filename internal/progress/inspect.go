package progress

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// Usage is what an engine has done so far, and what it is doing.
type Usage struct {
	pml.Usage
	Waits   uint64        // waits begun, not counting those that ended in the fast poll
	Waiting int           // goroutines, tasks and channels of Done that are waiting now
	Waited  time.Duration // the time for which at least one goroutine was waiting
}

// RecordActivity records that bytes have moved through shared memory, without the PML, so that the
// rank does not look stalled. It takes no lock, and seldom even stores.
func (e *Engine) RecordActivity() {
	if !e.active.Load() {
		e.active.Store(true)
	}
}

// ActivityFlag returns the flag that RecordActivity sets, for C code that moves bytes by itself.
func (e *Engine) ActivityFlag() *atomic.Bool { return &e.active }

// Usage returns the engine's usage, without polling or waking anybody. Moves includes the
// activity that the PML does not see.
func (e *Engine) Usage() Usage {
	e.mu.lock()
	defer e.unlockInternal()
	u := Usage{e.pml.Usage(), e.waits, e.waiting(), e.waited}
	if e.foreground > 0 {
		u.Waited += cpu.Now() - e.blockedSince
	}
	if active := e.active.Swap(false); active {
		e.activity++
	}
	u.Moves += e.activity
	for _, transport := range e.transports {
		// A long frame on a slow stream is progress, though the PML sees none until its end.
		if stream, ok := transport.(interface{ PartialReads() uint64 }); ok {
			u.Moves += stream.PartialReads()
		}
	}
	return u
}

// waiting returns how many goroutines, tasks and signals are waiting.
func (e *Engine) waiting() int { return e.foreground + e.suspended + len(e.signals) }

// beginForegroundWait and endForegroundWait account for a wait that counts in the [Usage].
func (e *Engine) beginForegroundWait() {
	e.foreground++
	if e.foreground == 1 {
		e.blockedSince = cpu.Now()
	}
}

func (e *Engine) endForegroundWait() {
	e.foreground--
	if e.foreground == 0 {
		e.waited += cpu.Now() - e.blockedSince
	}
}

// asleep returns how many of the blocked goroutines are parked.
func (e *Engine) asleep() int { return e.parked - len(e.signals) }

// A Wait describes a goroutine that is blocked in the engine, a task, or an open channel of Done.
type Wait struct {
	Callers  []uintptr   // the goroutine's stack; nil for a task
	Requests []pml.Entry // the requests that it still waits for

	Supervised bool // whether the rest is set, from [Supervised.Call]
	Name       string
	Context    uint64
	Tag        int32
}

// Waits describes the parked goroutines and the suspended tasks, for a stall report. It wakes each
// goroutine to record its own stack, so that an ordinary wait need not. It may take half a second.
func (e *Engine) Waits() []Wait {
	e.mu.lock()
	defer e.unlockInternal()
	e.inspections++
	for _, w := range e.all {
		w.snapshot = Wait{}
		if w.state == parked && w.task == nil {
			e.wake(w)
		}
	}
	// Wait for them to park again, which is when each takes its snapshot. The last spins first.
	for tries := 0; e.asleep() < e.blocked && tries < 500; tries++ {
		e.unlockInternal()
		time.Sleep(tick)
		e.mu.lock()
	}
	var waits []Wait
	for entry := range e.pml.Unfinished() {
		if s := e.signals[entry.ID]; s != nil {
			waits = append(waits, Wait{Callers: s.callers[:], Requests: []pml.Entry{entry}})
		}
		if w, ok := entry.Watcher.(*waiter); ok {
			w.snapshot.Requests = append(w.snapshot.Requests, entry)
		}
	}
	for _, w := range e.all {
		if w.task != nil {
			w.snapshot.describe(w.task)
		}
		if w.state == parked && (w.snapshot.Callers != nil || w.task != nil) {
			waits = append(waits, w.snapshot)
		}
	}
	return waits
}

// takeSnapshot records the stack of the calling goroutine, which is w's, for Waits.
func (w *waiter) takeSnapshot(ctx context.Context) {
	w.inspected = w.engine.inspections
	callers := make([]uintptr, 48)
	w.snapshot = Wait{Callers: callers[:runtime.Callers(0, callers)]}
	if s, ok := ctx.(Supervised); ok {
		w.snapshot.describe(s)
	}
}

func (w *Wait) describe(s Supervised) {
	w.Supervised = true
	w.Name, w.Context, w.Tag = s.Call()
}
