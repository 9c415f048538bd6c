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

// Test takes a request's result, and reports whether it had one. If the request is pending, Test
// polls once first.
func (e *Engine) Test(id pml.ID) (result pml.Result, done bool) {
	e.enter()
	if e.pml.Pending(id) {
		busy := e.pollForProgram()
		if !busy && e.pml.Pending(id) {
			e.leaveIdle()
			return pml.Result{}, false
		}
	}
	done = !e.pml.Pending(id)
	if done {
		result = e.take(id)
	}
	e.leave()
	return result, done
}

// Cancel asks for a request to be cancelled, and reports whether it is still unfinished. Either
// way the caller must still wait for it, or abandon it.
func (e *Engine) Cancel(id pml.ID) (unfinished bool, err error) {
	e.enter()
	defer e.leave()
	if live := e.pml.Cancel(id); !live {
		return false, ErrInvalidRequest
	}
	return !e.pml.Complete(id), nil
}

// Abandon lets a request run to its end with nobody waiting for it. Its ID is invalid from then
// on.
func (e *Engine) Abandon(id pml.ID) error {
	e.enter()
	defer e.leave()
	if ok := e.pml.Abandon(id); !ok {
		return ErrInvalidRequest
	}
	return nil
}

// WaitAll waits for every request in ids, skipping zeros, and takes their results. It calls
// report, with the engine locked, for each result if all is set, and otherwise only for the
// errors. If ctx ends first, WaitAll takes no result and returns the context's error.
func (e *Engine) WaitAll(ctx context.Context, ids []pml.ID, all bool, report func(i int, result pml.Result)) error {
	e.enter()
	defer e.leave()
	if done := e.wait(ctx, ids, nil); !done {
		return contextError(ctx)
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

// WaitAny waits for any one request in ids, skipping zeros, and takes its result. The index is -1
// if there are no requests or ctx ends first.
func (e *Engine) WaitAny(ctx context.Context, ids []pml.ID) (index int, result pml.Result, err error) {
	e.enter()
	defer e.leave()
	finished := func(id pml.ID) bool { return id != 0 && !e.pml.Pending(id) }
	if !slices.ContainsFunc(ids, finished) {
		if done := e.block(ctx, ids, 1, nil); !done {
			return -1, pml.Result{}, contextError(ctx)
		}
	}
	index = slices.IndexFunc(ids, finished)
	if index >= 0 {
		result = e.take(ids[index])
	}
	return index, result, nil
}

// WaitPromise waits for a promise (see [pml.PML.Promise]), and takes its result. If ctx ends first
// it abandons the promise, which therefore must not stand for a borrowed buffer.
func (e *Engine) WaitPromise(ctx context.Context, id pml.ID) pml.Result {
	e.enter()
	defer e.leave()
	if done := e.wait(ctx, []pml.ID{id}, nil); !done {
		e.pml.Abandon(id)
		return pml.Result{Err: contextError(ctx)}
	}
	return e.take(id)
}

// WaitCondition waits until c is met. It returns an error if ctx ends first, or if the engine is
// closed.
func (e *Engine) WaitCondition(ctx context.Context, c Condition) error {
	e.enter()
	defer e.leave()
	if done := e.wait(ctx, nil, c); !done {
		return CancelError(ctx)
	}
	return e.closed
}

// take takes the result of a request that is not pending. The result has ErrInvalidRequest if the
// request is gone, or another call is waiting for it.
func (e *Engine) take(id pml.ID) pml.Result {
	result, ok := e.pml.Take(id)
	if !ok {
		result.Err = ErrInvalidRequest
	}
	return result
}
