package progress

import (
	"context"
	"runtime"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// Usage is what an engine has done so far, and what it is doing.
type Usage struct {
	pml.Usage
	Waits   uint64        // begun, not counting the briefest
	Waiting int           // goroutines and tasks in one now
	Waited  time.Duration // with at least one goroutine in one
}

// RecordActivity records that bytes have moved without the PML, through shared memory. It takes
// no lock, and seldom even stores.
func (e *Engine) RecordActivity() {
	if !e.moved.Load() {
		e.moved.Store(true)
	}
}

// Usage wakes nobody. Its Moves include those that the PML does not see.
func (e *Engine) Usage() Usage {
	e.mu.lock()
	defer e.unlockQuietly()
	u := Usage{e.pml.Usage(), e.waits, e.blocked + e.suspended, e.waited}
	if e.blocked > 0 {
		u.Waited += cpu.Now() - e.since
	}
	if e.moved.Swap(false) {
		e.moves++
	}
	u.Moves += e.moves
	for _, transport := range e.transports {
		if stream, ok := transport.(interface{ PartialReads() uint64 }); ok { // those that ended within a frame
			u.Moves += stream.PartialReads()
		}
	}
	return u
}

// A Wait describes a goroutine that is blocked in the engine, or a task.
type Wait struct {
	Callers  []uintptr   // nil for a task
	Requests []pml.Entry // those that it still waits for

	Supervised bool // and if so, its Call:
	Name       string
	Context    uint64
	Tag        int32
}

// Waits describes the waiters that are parked. Each goroutine is woken to record its
// own stack, so that waiting need not.
func (e *Engine) Waits() []Wait {
	e.mu.lock()
	defer e.unlockQuietly()
	e.inspections++
	for _, w := range e.all {
		if w.snapshot = (Wait{}); w.state == parked && w.task == nil {
			e.wake(w)
		}
	}
	// The last of them to be woken polls for a while before it parks again.
	for tries := 0; e.parked < e.blocked && tries < 500; tries++ {
		e.unlockQuietly()
		time.Sleep(tick)
		e.mu.lock()
	}
	for entry := range e.pml.Unfinished() {
		if w, ok := entry.Watcher.(*waiter); ok {
			w.snapshot.Requests = append(w.snapshot.Requests, entry)
		}
	}
	var waits []Wait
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
