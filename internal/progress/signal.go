package progress

import (
	"runtime"

	"github.com/gorun-mpi/mpi/pml"
)

// A signal is the channel that Done returns for an incomplete request. A goroutine may be asleep on
// it, outside the engine, so until the request completes it counts as a parked goroutine: every call
// then leaves the transports armed, or somebody polling.
type signal struct {
	engine  *Engine
	id      pml.ID
	done    chan struct{}
	callers [4]uintptr // of the first call of Done, for stall reports
}

// Closed is a channel that is closed.
var Closed = make(chan struct{})

func init() { close(Closed) }

// Done returns a channel that is closed once a request is complete or gone. It leaves the result to
// be taken, and lets other calls wait for the request meanwhile.
func (e *Engine) Done(id pml.ID) <-chan struct{} {
	e.enter()
	defer e.leave()
	if !e.pml.Incomplete(id) {
		return Closed
	}
	s := e.signals[id]
	if s == nil {
		s = &signal{engine: e, id: id, done: make(chan struct{})}
		runtime.Callers(2, s.callers[:])
		e.signals[id] = s
		e.parked++
		e.waits++
		e.pml.Observe(id, s)
	}
	return s.done
}

// Observe implements pml.Observer.
func (s *signal) Observe(*pml.PML, pml.Result) {
	delete(s.engine.signals, s.id)
	s.engine.parked--
	close(s.done)
}
