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

// SendOrStart is StartSend for a caller that needs no request if the message leaves at once. It then
// returns zero.
func (e *Engine) SendOrStart(to pml.Envelope, b pml.Buffer) (id pml.ID) {
	e.enter()
	if sent := e.pml.TrySend(to, b); !sent {
		id = e.pml.Send(to, b, false)
	}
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
	if cancel := e.cancels[id]; cancel != nil {
		cancel()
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

// WaitSome waits until at least one request in ids is complete, skipping zeros. It then takes the
// results of up to most that are, and calls report for each with the engine locked. It returns at
// once if there are no requests, and with the context's error if ctx ends first.
func (e *Engine) WaitSome(ctx context.Context, ids []pml.ID, most int, report func(i int, result pml.Result)) error {
	e.enter()
	defer e.leave()
	if !slices.ContainsFunc(ids, e.finished) {
		if done := e.block(ctx, ids, 1, nil); !done {
			return contextError(ctx)
		}
	}
	e.takeFinished(ids, most, report)
	return nil
}

// TestSome is WaitSome without the wait. If no request is complete, it polls once.
func (e *Engine) TestSome(ids []pml.ID, most int, report func(i int, result pml.Result)) {
	e.test(func() bool { return slices.ContainsFunc(ids, e.finished) }, func() { e.takeFinished(ids, most, report) })
}

// TestAll reports whether every request in ids is complete, skipping zeros, and polls once if not.
// If they are, it takes their results, and calls report for each with the engine locked.
func (e *Engine) TestAll(ids []pml.ID, report func(i int, result pml.Result)) (done bool) {
	return e.test(func() bool { return len(e.fromFirstPending(ids)) == 0 }, func() { e.takeFinished(ids, len(ids), report) })
}

// test polls once unless ready is true, and then calls take if it is. It reports whether it did.
func (e *Engine) test(ready func() bool, take func()) (done bool) {
	e.enter()
	busy := false
	done = ready()
	if !done {
		busy = e.pollForProgram()
		done = ready()
	}
	if done {
		take()
	}
	if done || busy {
		e.leave()
	} else {
		e.leaveIdle()
	}
	return done
}

// finished reports whether id is a request whose wait is over.
func (e *Engine) finished(id pml.ID) bool { return id != 0 && !e.pml.Pending(id) }

// takeFinished takes and reports the results of up to most of the finished requests in ids.
func (e *Engine) takeFinished(ids []pml.ID, most int, report func(i int, result pml.Result)) {
	for i := 0; i < len(ids) && most > 0; i++ {
		if e.finished(ids[i]) {
			report(i, e.take(ids[i]))
			most--
		}
	}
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
