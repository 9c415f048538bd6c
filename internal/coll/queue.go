package coll

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// A communicator has one executor, which one call at a time owns. Comm.calls counts the owner and
// the calls that are queued behind it:
//
//   - Whoever raises the count from zero owns the executor. A call that finds the executor owned
//     joins the queue instead, so nobody ever blocks to acquire it.
//   - The owner lowers the count when it is done. If the count is still above zero, the executor
//     has passed to the first queued call. The old owner must then start the queued calls, on its
//     own goroutine, until one of them suspends or none is left.
//
// A nonblocking call keeps the executor while it is suspended. An audit also acquires an idle
// executor, briefly, to read the history of calls.

// Do performs a blocking collective. If ctx ends during the call, the communicator is broken.
func (c *Comm) Do(ctx context.Context, call *Call) error {
	if ctx.Err() != nil {
		c.Reject()
		return progress.CancelError(ctx)
	}
	if !c.tryAcquireExecutor() {
		return c.doQueued(ctx, call)
	}
	x := c.ensureExecutor()
	defer c.releaseAfterBlockingCall()
	x.begin(ctx, call, true)
	x.advance()
	return x.end()
}

// releaseAfterBlockingCall releases the executor when Do returns or panics. A call that has not
// ended by then was interrupted by a panic in the user's operation.
func (c *Comm) releaseAfterBlockingCall() {
	if x := c.executor; x.Context != nil {
		x.failAfterPanic(ErrBroken)
		_ = x.end() // the caller gets the panic instead
	}
	c.releaseExecutor()
}

// doQueued performs a blocking call that found the executor in use. It starts the call as a
// nonblocking one, behind the earlier calls, and waits for the result.
func (c *Comm) doQueued(ctx context.Context, call *Call) error {
	id := c.Start(call)
	stop := context.AfterFunc(ctx, c.Cancel)
	err := c.registry.Engine.WaitPromise(context.Background(), id).Err
	cancelled := !stop()
	if cancelled && errors.Is(err, ErrBroken) {
		return fmt.Errorf("%w: %w", progress.CancelError(ctx), err)
	}
	return err
}

// Start begins a nonblocking collective, and returns its request. The Tag of the request's result
// is the call's root.
func (c *Comm) Start(call *Call) (id pml.ID) {
	c.registry.Engine.Locked(func(p *pml.PML) { id = p.Promise(pml.NoPeer) })
	c.startOrEnqueue(call, id)
	return id
}

// Reject takes the place of a collective that this rank cannot start, so that its next call is
// never paired with the other ranks' present one. It does not wait.
//
// The placeholder is a barrier with a label of its own, which later calls queue behind. If every
// rank has rejected the call, the barrier completes and the communicator goes on working.
// Otherwise the ranks find a mismatch, and the communicator breaks with an error that names this
// rank.
func (c *Comm) Reject() { c.startOrEnqueue(&Call{Kind: rejected, Type: &Untyped}, noRequest) }

// noRequest is the request of Reject's placeholder, for which nobody waits. If the placeholder
// fails, the next call reports that the communicator is broken.
const noRequest pml.ID = 0

// startOrEnqueue runs a nonblocking call as far as it can go without waiting, or queues a copy of
// the call if the executor is in use.
func (c *Comm) startOrEnqueue(call *Call, request pml.ID) {
	if !c.tryAcquireExecutor() {
		q := queuedCalls.Get().(*queuedCall)
		q.call = *call
		q.request = request
		c.enqueue(q)
		return
	}
	c.beginNonblocking(call, request)
	handedOff := c.advanceNonblocking()
	if handedOff {
		c.runQueue()
	}
}

// Free releases the communicator once the calls that have been started have ended. It does not wait.
func (c *Comm) Free() { c.enqueue(nil) }

// ensureExecutor returns the executor, and creates it on first use. The caller has acquired it.
func (c *Comm) ensureExecutor() *executor {
	if c.executor == nil {
		c.executor = newExecutor(c)
	}
	return c.executor
}

// beginNonblocking plans a nonblocking call, which owns the executor.
func (c *Comm) beginNonblocking(call *Call, request pml.ID) {
	x := c.ensureExecutor()
	x.request = request
	x.root = int32(call.Root)
	x.then = call.Then
	x.begin(context.Background(), call, false)
}

// advanceNonblocking runs the nonblocking call that owns the executor until it suspends or ends.
// If the call ends, its request is completed and the executor given up. The result reports whether
// the executor has passed to a queued call, in which case the caller must call runQueue.
func (c *Comm) advanceNonblocking() (handedOff bool) {
	x := c.executor
	over, err := x.advanceAndContinue()
	if !over {
		return false
	}
	request := x.request
	result := pml.Result{Peer: pml.NoPeer, Tag: x.root, Err: err}
	if request == noRequest {
		return c.handOffExecutor()
	}
	// Both happen under one hold of the engine's lock, so that a program that sees the result finds
	// the executor free, and the reverse.
	c.registry.Engine.Locked(func(p *pml.PML) {
		handedOff = c.handOffExecutor()
		p.Fulfil(request, result)
	})
	return handedOff
}

// advanceAndContinue runs a nonblocking call, and those that it continues with (see Call.Then),
// until one suspends or the last is over.
func (x *executor) advanceAndContinue() (over bool, err error) {
	for {
		over = x.advance()
		if !over {
			return false, nil
		}
		err = x.end()
		then := x.then
		x.then = nil
		if then == nil || err != nil {
			return true, err
		}
		next, err := then()
		if next == nil {
			return true, err
		}
		x.comm.beginNonblocking(next, x.request)
	}
}

// tryAcquireExecutor makes the caller the executor's owner, unless a call is running or queued.
func (c *Comm) tryAcquireExecutor() bool { return c.calls.CompareAndSwap(0, 1) }

// handOffExecutor gives up the executor, and reports whether it has passed to a queued call. If so,
// the caller must call runQueue.
func (c *Comm) handOffExecutor() bool { return c.calls.Add(-1) > 0 }

// releaseExecutor gives up the executor, and starts the calls that were queued for it.
func (c *Comm) releaseExecutor() {
	if c.handOffExecutor() {
		c.runQueue()
	}
}

// A queuedCall is a nonblocking call that is waiting for the executor.
type queuedCall struct {
	call    Call
	request pml.ID
}

var queuedCalls = sync.Pool{New: func() any { return new(queuedCall) }}

// enqueue adds q to the queue, and runs the queue if the executor is free. A nil q stands for Free.
func (c *Comm) enqueue(q *queuedCall) {
	c.mu.Lock()
	c.queue.Push(q)
	acquired := c.calls.Add(1) == 1
	c.mu.Unlock()
	if acquired {
		c.runQueue()
	}
}

// runQueue starts queued calls until one suspends or none is left. The caller owns the executor,
// on behalf of the first call in the queue.
func (c *Comm) runQueue() {
	for handedOff := true; handedOff; {
		c.mu.Lock()
		q := c.queue.Pop()
		c.mu.Unlock()
		if q == nil {
			c.finishFree()
			handedOff = c.handOffExecutor()
			continue
		}
		c.beginNonblocking(&q.call, q.request)
		*q = queuedCall{}
		queuedCalls.Put(q)
		handedOff = c.advanceNonblocking()
	}
}
