package progress

import (
	"context"
	"runtime"

	"github.com/gorun-mpi/mpi/pml"
)

// StartSend starts a send, which borrows b until it is complete.
func (e *Engine) StartSend(to pml.Envelope, b pml.Buffer, synchronous bool) (id pml.ID) {
	if e.enter(); e.closed == nil {
		id = e.pml.Send(to, b, synchronous)
	} else {
		id = e.pml.Finished(failure(to, e.closed))
	}
	e.handOver()
	e.mu.Unlock()
	return id
}

// StartTracked starts a send with two completions; see [pml.PML.SendTracked].
func (e *Engine) StartTracked(to pml.Envelope, b pml.Buffer) (sent, delivered pml.ID) {
	if err := e.Do(func(p *pml.PML) { sent, delivered = p.SendTracked(to, b) }); err != nil {
		return e.Finished(failure(to, err)), e.Finished(failure(to, err))
	}
	return sent, delivered
}

// StartReceive starts a receive, which borrows b until it is complete.
func (e *Engine) StartReceive(from pml.Envelope, b pml.Buffer) (id pml.ID) {
	if e.enter(); e.closed == nil {
		id = e.pml.Receive(from, b)
	} else {
		id = e.pml.Finished(failure(from, e.closed))
	}
	e.handOver()
	e.mu.Unlock()
	return id
}

// Finished returns a request that is already complete with result.
func (e *Engine) Finished(result pml.Result) pml.ID {
	e.enter()
	id := e.pml.Finished(result)
	e.leave()
	return id
}

// Test polls once, and takes the request's result if it has one.
func (e *Engine) Test(id pml.ID) (result pml.Result, done bool) {
	e.enter()
	moved := e.pml.Pending(id) && e.closed == nil && e.pml.Progress()
	if e.pml.Pending(id) {
		woken := e.woken
		e.nudge()
		e.leave()
		if woken > 0 {
			runtime.Gosched()
		} else if !moved {
			e.giveWay()
		}
		return pml.Result{}, false
	}
	defer e.leave()
	return e.take(id), true
}

// Poll polls once, for a program that waits in a loop of its own.
func (e *Engine) Poll() {
	moved := true
	_ = e.Do(func(p *pml.PML) {
		moved = p.Progress()
		e.nudge()
	})
	if !moved {
		e.giveWay()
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
	e.lock()
	defer e.leave()
	if !e.pml.Abandon(id) {
		return ErrInvalidRequest
	}
	return nil
}

// A Set is Len requests, of which At returns the i-th, or zero for none. At is
// called with the engine locked, as are the functions that take results.
type Set struct {
	Len int
	At  func(i int) pml.ID
}

// WaitAll waits for every request, and hands each one's result to take. If ctx
// ends first it takes none, and returns why.
func (e *Engine) WaitAll(ctx context.Context, set Set, take func(i int, result pml.Result)) error {
	e.enter()
	defer e.leave()
	if !e.glanceAtAll(set) && !e.watch(ctx, set, set.Len) {
		return ended(ctx)
	}
	for i := range set.Len {
		if id := set.At(i); id != 0 {
			result, ok := e.pml.Take(id)
			if !ok {
				result.Err = ErrInvalidRequest
			}
			take(i, result)
		}
	}
	return nil
}

// glanceAtAll reports whether none of set is pending any more.
func (e *Engine) glanceAtAll(set Set) bool {
	for i := range set.Len {
		if id := set.At(i); e.pml.Pending(id) {
			if e.glance(id); e.pml.Pending(id) {
				return false
			}
		}
	}
	return true
}

// WaitAny waits for one request, and takes its result. The index is -1 if there
// are no requests or ctx ends first.
func (e *Engine) WaitAny(ctx context.Context, set Set) (index int, result pml.Result, err error) {
	e.enter()
	defer e.leave()
	if index = e.firstSettled(set); index < 0 {
		if !e.watch(ctx, set, 1) {
			return -1, pml.Result{}, ended(ctx)
		}
		if index = e.firstSettled(set); index < 0 {
			return -1, pml.Result{}, nil
		}
	}
	return index, e.take(set.At(index)), nil
}

func (e *Engine) firstSettled(set Set) int {
	for i := range set.Len {
		if id := set.At(i); id != 0 && !e.pml.Pending(id) {
			return i
		}
	}
	return -1
}

// watch waits until all the pending requests in set have completed, or enough
// of them, and reports whether that came before the end of ctx.
func (e *Engine) watch(ctx context.Context, set Set, enough int) bool {
	w := e.newWaiter()
	defer e.recycle(w)
	w.needsPolls = false
	for i := range set.Len {
		if id := set.At(i); e.pml.Watch(id, w) {
			w.needed++
			w.needsPolls = w.needsPolls || !e.pml.PromisedLocally(id)
		}
	}
	if w.needed = min(w.needed, enough); w.needed == 0 {
		return true
	}
	e.await(ctx, w)
	for i := range set.Len {
		e.pml.Unwatch(set.At(i), w)
	}
	return w.needed <= 0
}

func (e *Engine) take(id pml.ID) pml.Result {
	result, ok := e.pml.Take(id)
	if !ok {
		result.Err = ErrInvalidRequest
	}
	return result
}
