package progress

import (
	"context"

	"github.com/gorun-mpi/mpi/pml"
)

// Go starts a goroutine that is about to wait in the engine. Until it runs, other
// waiters park rather than poll, which leaves it their thread.
func (e *Engine) Go(work func()) {
	e.enter()
	e.woken++
	e.mu.Unlock()
	go func() {
		e.lock()
		e.woken--
		e.leave()
		work()
		e.lock()
		e.wakeStandby()
		e.leave()
	}()
}

// Finish waits for requests that only the caller knows of, and replaces each
// result with the request's. If ctx ends, those that can be are withdrawn.
func (e *Engine) Finish(ctx context.Context, ids []pml.ID, results []pml.Result) {
	e.enter()
	defer e.leave()
	for _, id := range ids {
		if e.glance(id); e.pml.Pending(id) {
			e.finish(ctx, ids...)
			break
		}
	}
	for i, id := range ids {
		results[i] = e.collect(ctx, id)
	}
}

// Redeem waits for a promise that lends no buffer, and abandons it if ctx ends first.
func (e *Engine) Redeem(ctx context.Context, id pml.ID) pml.Result {
	e.enter()
	defer e.leave()
	if !e.watch(ctx, Set{Len: 1, At: func(int) pml.ID { return id }}, 1) {
		e.pml.Abandon(id)
		return pml.Result{Err: ended(ctx)}
	}
	return e.take(id)
}
