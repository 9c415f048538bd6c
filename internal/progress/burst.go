package progress

import (
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A burst is a run of calls in quick succession while another goroutine is parked.
// Arming the transports after each would slow them severalfold, so the background
// goroutine stays awake instead, napping. After each nap the next call polls once; if
// no call has ended by the end of the nap after that, the burst is over, and the
// background goroutine polls and arms. Either way a parked waiter is delayed by at
// most two naps, which is about what waking a sleeping rank takes.
type burst struct {
	active  atomic.Bool // changed with the engine locked
	pollDue atomic.Bool // set before each nap, and cleared by the next call to end

	calls int           // in quick succession so far
	last  time.Duration // when the latest of them ended
}

const (
	nap        = 25 * time.Microsecond // the kernel adds up to 50 µs
	burstGap   = 4 * nap               // calls that end closer together are in quick succession
	burstCalls = 16
)

// joinBurst reports whether the call that is ending is part of a burst, which then
// provides for the parked waiters.
func (e *Engine) joinBurst() bool {
	b := &e.burst
	if b.active.Load() {
		if b.pollDue.Load() {
			b.pollDue.Store(false)
			e.poll()
		}
		if !e.ready.Empty() { // only the background goroutine is sure to resume it
			b.active.Store(false)
		}
		return b.active.Load()
	}
	if e.config.SpinTime == 0 { // this rank must not use a core while it waits
		return false
	}
	now := cpu.Now()
	if b.calls++; now-b.last > burstGap {
		b.calls = 0
	}
	if b.last = now; b.calls < burstCalls {
		return false
	}
	b.calls = 0
	b.active.Store(true)
	e.bell.Ring()
	return true
}

// lockAfterBurst takes the lock for the background goroutine once no burst is under
// way, or else when a tick's worth of naps has passed.
func (e *Engine) lockAfterBurst() {
	b := &e.burst
	if !b.active.Load() {
		e.mu.lock() // if a burst begins meanwhile, the bell rings again
		return
	}
	over := false
	for end := cpu.Now() + tick; !over && cpu.Now() < end; over = b.pollDue.Load() || !b.active.Load() {
		b.pollDue.Store(true)
		cpu.Nap(nap)
	}
	if e.mu.lock(); over {
		b.active.Store(false)
	} else {
		e.ticks++
		e.bell.Ring()
	}
}
