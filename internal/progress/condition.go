package progress

import (
	"context"
	"slices"
)

// A Condition is something to wait for that arrives as no frame, such as a word
// in shared memory. Its methods are called with the engine locked, from any goroutine.
type Condition interface {
	Met() bool
	// Arm asks whoever next meets the condition to send this rank a note.
	Arm()
}

// Await returns once c has been met, or else why it stopped waiting.
func (e *Engine) Await(ctx context.Context, c Condition) error {
	e.enter()
	defer e.leave()
	if e.closed != nil || c.Met() {
		return e.closed
	}
	w := e.newWaiter()
	defer e.recycle(w)
	w.needed, w.condition = 1, c
	e.conditional = append(e.conditional, w)
	e.await(ctx, w)
	i := slices.Index(e.conditional, w)
	e.conditional, w.condition = slices.Delete(e.conditional, i, i+1), nil
	if w.needed > 0 {
		return Withdrawn(ctx)
	}
	return e.closed
}

func (e *Engine) checkConditions() (met bool) {
	for _, w := range e.conditional {
		if w.needed > 0 && (e.closed != nil || w.condition.Met()) {
			w.Completed()
			met = true
		}
	}
	return met
}

// armConditions reports whether it is safe to stop looking at them.
func (e *Engine) armConditions() (idle bool) {
	for _, w := range e.conditional {
		w.condition.Arm()
	}
	return !e.checkConditions()
}
