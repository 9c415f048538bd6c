package progress

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/pml"
)

// This file has the blocking calls. Each returns only when nothing uses its buffers any more. If
// its context ends, it cancels its requests. A request that has already matched cannot be
// cancelled, so the call waits on for that one: see [pml.PML.Cancel].

// Send sends a message, and returns when b may be reused. A synchronous send also waits until a
// receive has matched the message.
func (e *Engine) Send(ctx context.Context, to pml.Envelope, b pml.Buffer, synchronous bool) (err error) {
	if ctx.Err() != nil {
		return CancelError(ctx)
	}
	e.enter()
	sent := false
	if !synchronous {
		sent = e.pml.TrySend(to, b) // a short message leaves at once, and needs no request
	}
	if !sent {
		err = e.finishOne(ctx, e.pml.Send(to, b, synchronous)).Err
	}
	e.handOver()
	e.mu.unlock()
	return err
}

// Receive waits for a message that matches from, and copies it to b.
func (e *Engine) Receive(ctx context.Context, from pml.Envelope, b pml.Buffer) pml.Result {
	if ctx.Err() != nil {
		return failedResult(from, CancelError(ctx))
	}
	e.enter()
	result := e.finishOne(ctx, e.pml.Receive(from, b))
	e.handOver()
	e.mu.unlock()
	return result
}

// Exchange sends one message while it receives another.
func (e *Engine) Exchange(ctx context.Context, to pml.Envelope, out pml.Buffer, from pml.Envelope, in pml.Buffer) (received pml.Result, sendErr error) {
	if ctx.Err() != nil {
		return failedResult(from, CancelError(ctx)), CancelError(ctx)
	}
	e.enter()
	defer e.leave()
	if e.pml.TrySend(to, out) {
		return e.finishOne(ctx, e.pml.Receive(from, in)), nil
	}
	receive, send := e.pml.Receive(from, in), e.pml.Send(to, out, false)
	e.waitOrCancel(ctx, []pml.ID{receive, send})
	return e.takeResult(ctx, receive), e.takeResult(ctx, send).Err
}

// Finish waits for the requests that a blocking call has started, and stores their results in
// results, in order. No other call may use those requests.
func (e *Engine) Finish(ctx context.Context, ids []pml.ID, results []pml.Result) {
	e.enter()
	defer e.leave()
	e.waitOrCancel(ctx, ids)
	for i, id := range ids {
		results[i] = e.takeResult(ctx, id)
	}
}

// finishOne is Finish for one request, with the lock held.
func (e *Engine) finishOne(ctx context.Context, id pml.ID) pml.Result {
	e.waitOrCancel(ctx, []pml.ID{id})
	return e.takeResult(ctx, id)
}

// waitOrCancel returns once the requests are complete. If ctx ends first it cancels them, and
// waits on. No other call may use those requests.
func (e *Engine) waitOrCancel(ctx context.Context, ids []pml.ID) {
	for !e.wait(ctx, ids, nil) {
		for _, id := range ids {
			e.pml.Cancel(id)
		}
		ctx = context.Background()
	}
}

// takeResult takes the result of a complete request. If ctx cancelled the request, the error also
// says why ctx ended.
func (e *Engine) takeResult(ctx context.Context, id pml.ID) pml.Result {
	result, _ := e.pml.Take(id)
	if result.Err != nil && errors.Is(result.Err, pml.ErrCancelled) && ctx.Err() != nil {
		result.Err = CancelError(ctx)
	}
	return result
}

// failedResult is the result of an operation on e that could not start.
func failedResult(e pml.Envelope, err error) pml.Result {
	return pml.Result{Peer: e.Peer, Tag: e.Tag, Err: err}
}

// CancelError returns the error for an operation that was cancelled because ctx ended. It wraps
// both pml.ErrCancelled and the context's error.
func CancelError(ctx context.Context) error {
	return fmt.Errorf("%w: %w", pml.ErrCancelled, contextError(ctx))
}

// contextError returns ctx.Err, together with the context's cause if it was given one.
func contextError(ctx context.Context) error {
	err, cause := ctx.Err(), context.Cause(ctx)
	if errors.Is(cause, err) {
		return cause
	}
	return fmt.Errorf("%w: %w", err, cause)
}
