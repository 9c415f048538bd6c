package progress

import (
	"context"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// StartSend starts a send, which borrows b until it is complete.
func (e *Engine) StartSend(to pml.Envelope, b pml.Buffer, synchronous bool) pml.ID {
	e.enter()
	id := e.pml.Send(to, b, synchronous)
	e.handOver()
	e.mu.unlock()
	return id
}

// StartReceive starts a receive, which borrows b until it is complete.
func (e *Engine) StartReceive(from pml.Envelope, b pml.Buffer) pml.ID {
	e.enter()
	id := e.pml.Receive(from, b)
	e.handOver()
	e.mu.unlock()
	return id
}

// Test polls once, and takes the request's result if it has one.
func (e *Engine) Test(id pml.ID) (result pml.Result, done bool) {
	e.enter()
	if e.pml.Pending(id) && !e.look() && e.pml.Pending(id) {
		e.leaveIdle()
		return pml.Result{}, false
	}
	if done = !e.pml.Pending(id); done {
		result = e.take(id)
	}
	e.leave()
	return result, done
}

// Poll polls once, for a program that waits in a loop of its own.
func (e *Engine) Poll() {
	if e.enter(); e.look() {
		e.leave()
	} else {
		e.leaveIdle()
	}
}

// Cancel asks for a request to be withdrawn.
func (e *Engine) Cancel(id pml.ID) (unfinished bool, err error) {
	e.enter()
	defer e.leave()
	if !e.pml.Cancel(id) {
		return false, ErrInvalidRequest
	}
	return !e.pml.Complete(id), nil
}

// Abandon lets a request end unobserved.
func (e *Engine) Abandon(id pml.ID) error {
	e.enter()
	defer e.leave()
	if !e.pml.Abandon(id) {
		return ErrInvalidRequest
	}
	return nil
}

// WaitAll waits for every request, and takes its result. It passes over zeros. With the
// engine locked it gives the results to report: all, or only those with errors. If ctx ends
// first it takes none, and returns why.
func (e *Engine) WaitAll(ctx context.Context, ids []pml.ID, all bool, report func(i int, result pml.Result)) error {
	e.enter()
	defer e.leave()
	if !e.wait(ctx, ids, nil) {
		return ended(ctx)
	}
	for i := 0; i < len(ids); i++ {
		if !all {
			i = len(ids) - len(e.pml.TakeSuccesses(ids[i:]))
		}
		if i < len(ids) && ids[i] != 0 {
			report(i, e.take(ids[i]))
		}
	}
	return nil
}

// WaitAny waits for one request, and takes its result. The index is -1 if there
// are no requests or ctx ends first.
func (e *Engine) WaitAny(ctx context.Context, ids []pml.ID) (index int, result pml.Result, err error) {
	e.enter()
	defer e.leave()
	settled := func(id pml.ID) bool { return id != 0 && !e.pml.Pending(id) }
	if !slices.ContainsFunc(ids, settled) && !e.block(ctx, ids, 1, nil) {
		return -1, pml.Result{}, ended(ctx)
	}
	if index = slices.IndexFunc(ids, settled); index >= 0 {
		result = e.take(ids[index])
	}
	return index, result, nil
}

// WaitPromise waits for a promise that lends no buffer, and abandons it if ctx ends first.
func (e *Engine) WaitPromise(ctx context.Context, id pml.ID) pml.Result {
	e.enter()
	defer e.leave()
	if !e.wait(ctx, []pml.ID{id}, nil) {
		e.pml.Abandon(id)
		return pml.Result{Err: ended(ctx)}
	}
	return e.take(id)
}

// WaitCondition returns once c has been met, or else why it stopped waiting.
func (e *Engine) WaitCondition(ctx context.Context, c Condition) error {
	e.enter()
	defer e.leave()
	if !e.wait(ctx, nil, c) {
		return CancelError(ctx)
	}
	return e.closed
}

func (e *Engine) take(id pml.ID) pml.Result {
	result, ok := e.pml.Take(id)
	if !ok {
		result.Err = ErrInvalidRequest
	}
	return result
}
