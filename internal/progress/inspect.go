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
	Waiting int           // goroutines in one now
	Waited  time.Duration // with at least one goroutine in one
}

// NoteMove records that bytes have moved without the PML, through shared memory. It takes
// no lock, and seldom even stores.
func (e *Engine) NoteMove() {
	if !e.moved.Load() {
		e.moved.Store(true)
	}
}

// A streamTransport can receive a frame a few bytes at a time.
type streamTransport interface {
	// PartialReads counts those that ended within a frame.
	PartialReads() uint64
}

// Usage wakes nobody. Its Moves include those that the PML does not see.
func (e *Engine) Usage() Usage {
	e.lock()
	defer e.mu.Unlock()
	u := Usage{e.pml.Usage(), e.waits, e.waiting, e.waited}
	if e.waiting > 0 {
		u.Waited += cpu.Now() - e.since
	}
	if e.moved.Swap(false) {
		e.moves++
	}
	u.Moves += e.moves
	for _, transport := range e.transports {
		if stream, ok := transport.(streamTransport); ok {
			u.Moves += stream.PartialReads()
		}
	}
	return u
}

// A Wait describes a goroutine that is blocked in the engine.
type Wait struct {
	Callers  []uintptr
	Requests []pml.Entry // those that it still waits for

	Supervised bool // and if so, its Call:
	Name       string
	Context    uint64
	Tag        int32
}

// Waits describes the goroutines that are parked. Each is woken to record its own
// stack, so that waiting need not.
func (e *Engine) Waits() []Wait {
	e.lock()
	defer e.mu.Unlock()
	e.inspections++
	for _, w := range e.all {
		if w.portrait = (Wait{}); w.state == parked {
			e.wake(w)
		}
	}
	// The last of them to be woken polls for a while before it parks again.
	for tries := 0; e.parked < e.waiting && tries < 500; tries++ {
		e.mu.Unlock()
		time.Sleep(tick)
		e.lock()
	}
	for entry := range e.pml.Unfinished() {
		if w, ok := entry.Watcher.(*waiter); ok {
			w.portrait.Requests = append(w.portrait.Requests, entry)
		}
	}
	var waits []Wait
	for _, w := range e.all {
		if w.state == parked && w.portrait.Callers != nil {
			waits = append(waits, w.portrait)
		}
	}
	return waits
}

func (w *waiter) pose(ctx context.Context) {
	w.inspected = w.engine.inspections
	callers := make([]uintptr, 48)
	w.portrait = Wait{Callers: callers[:runtime.Callers(0, callers)]}
	if s, ok := ctx.(Supervised); ok {
		w.portrait.Supervised = true
		w.portrait.Name, w.portrait.Context, w.portrait.Tag = s.Call()
	}
}
