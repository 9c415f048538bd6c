package btltest

import (
	"runtime"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

// An eventCounter is a Handler that counts frames and Dones, and allocates nothing.
type eventCounter struct {
	dst    []byte
	events int
	err    error
}

func (c *eventCounter) Frame(int, []byte, []byte) bool { c.events++; return true }
func (c *eventCounter) Failed(_ int, err error)        { c.err = err }
func (c *eventCounter) Done(btl.Op, error)             { c.events++ }

func (c *eventCounter) Place(_ int, _ []byte, n int) ([]byte, btl.Op) { return c.dst[:n], 1 }

// checkNoAllocation checks that Send, Stream and Poll allocate nothing once they are warmed up.
func checkNoAllocation(w *world) {
	a, b := w.connectedPair()
	limits := a.limits(1)
	endpoint := a.transport.Endpoint(1)
	header, bulk := pattern(0, 32), pattern(1, min(limits.Fragment, 1<<17))
	handler := &eventCounter{dst: make([]byte, len(bulk))}
	deadline := time.Now().Add(waitLimit)
	poll := func() {
		if handler.err != nil || time.Now().After(deadline) {
			w.Fatalf("traffic stalled; the peer's failure is %v", handler.err)
		}
		a.transport.Poll(handler)
		b.transport.Poll(handler)
		runtime.Gosched()
	}
	round := func() {
		handler.events = 0
		for _, size := range [...]int{0, min(8, limits.Eager), limits.Eager} {
			for !endpoint.Send(header, pattern(2, size)) {
				poll()
			}
		}
		for !endpoint.Stream(header, bulk, 2) {
			poll()
		}
		for handler.events < 5 { // three frames, and a Done on each side
			poll()
		}
	}
	for range 50 {
		round()
	}
	if allocations := testing.AllocsPerRun(200, round); allocations > 0 {
		w.Errorf("%v allocations for three frames and a stream", allocations)
	}
}
