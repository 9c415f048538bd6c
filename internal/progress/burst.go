package progress

import (
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A burst is a run of calls in quick succession while another goroutine is parked.
//
// Ordinarily each such call arms the transports as it ends, for the parked goroutine's sake.
// That would slow a run of calls severalfold, so during a burst the background goroutine stays
// awake instead, in short naps:
//
//   - Before each nap it sets pollDue. The next call to end clears that, and polls once.
//   - If pollDue is still set after the nap, no call has ended and the burst is over. The
//     background goroutine then polls and arms.
//
// Either way a parked goroutine is delayed by at most two naps, which is about what waking a
// sleeping rank takes.
type burst struct {
	active  atomic.Bool // changed only with the engine locked
	pollDue atomic.Bool

	calls   int           // in quick succession so far, while no burst is active
	lastEnd time.Duration // when the latest of those calls ended
}

const (
	nap        = 25 * time.Microsecond // the kernel adds up to 50 µs
	burstGap   = 4 * nap               // calls that end closer together are in quick succession
	burstCalls = 16                    // this many such calls start a burst
)

// joinBurst counts a call that is ending, and reports whether the call is part of a burst.
// If so, the call need not arm the transports.
func (e *Engine) joinBurst() bool {
	b := &e.burst
	if b.active.Load() {
		if b.pollDue.Load() {
			b.pollDue.Store(false)
			e.poll()
		}
		if !e.ready.Empty() { // only the background goroutine is sure to resume a task, so end the burst
			b.active.Store(false)
		}
		return b.active.Load()
	}
	if e.config.SpinTime == 0 { // this rank must not use a core while it waits
		return false
	}
	now := cpu.Now()
	b.calls++
	if now-b.lastEnd > burstGap {
		b.calls = 0
	}
	b.lastEnd = now
	if b.calls < burstCalls {
		return false
	}
	b.calls = 0
	b.active.Store(true)
	e.doorbell.Ring()
	return true
}

// lockAfterBurst takes the lock for the background goroutine. If a burst is active, it first
// naps until the burst is over or a tick's time has passed. In the second case it counts a
// tick, and rings the doorbell so that the next pass comes back here.
func (e *Engine) lockAfterBurst() {
	b := &e.burst
	if !b.active.Load() {
		e.mu.lock() // if a burst begins meanwhile, the doorbell rings again
		return
	}
	over := false
	for end := cpu.Now() + tick; !over && cpu.Now() < end; {
		b.pollDue.Store(true)
		cpu.Nap(nap)
		over = b.pollDue.Load() || !b.active.Load()
	}
	e.mu.lock()
	if over {
		b.active.Store(false)
	} else {
		e.ticks++
		e.doorbell.Ring()
	}
}
