package progress

import "time"

// The kernel likes to wake a thread on its waker's core. Two ranks that poll
// then take turns on that core, at a hundred times the latency, until the load
// balancer parts them some ten milliseconds later. A tenancy notices this much
// sooner, by the time that yielding costs, so that one of them can move away.
type tenancy struct {
	since  time.Duration // the start of the window
	lost   time.Duration // to other threads, within it
	losses int
	moved  time.Duration
}

const (
	slowYield     = 5 * time.Microsecond // another thread must have run
	tenancyWindow = 2 * time.Millisecond
	// A timer or a wake-up takes less than these, and takes it once.
	tolerableLoss   = 150 * time.Microsecond
	tolerableLosses = 2
	// On a machine that is simply full, moving is no cure.
	moveEvery = 5 * time.Millisecond
)

// shared notes a yield, and reports whether it is time to find another core.
func (t *tenancy) shared(from, to time.Duration) bool {
	if to-from < slowYield {
		return false
	}
	if from-t.since > tenancyWindow {
		t.since, t.lost, t.losses = from, 0, 0
	}
	t.lost += to - from
	t.losses++
	if t.lost <= tolerableLoss || t.losses <= tolerableLosses || t.moved != 0 && to-t.moved < moveEvery {
		return false
	}
	*t = tenancy{moved: to}
	return true
}
