package progress

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/pml"
)

// A blocking call returns only when nothing uses its buffers any more. If its
// context ends, what [pml.PML.Cancel] can withdraw is withdrawn, and the rest runs to its end.

// Send sends a message.
func (e *Engine) Send(ctx context.Context, to pml.Envelope, b pml.Buffer, synchronous bool) (err error) {
	if ctx.Err() != nil {
		return CancelError(ctx)
	}
	e.enter()
	if synchronous || !e.pml.TrySend(to, b) {
		err = e.finish(ctx, e.pml.Send(to, b, synchronous)).Err
	}
	e.handOver()
	e.mu.unlock()
	return err
}

// Receive receives a message.
func (e *Engine) Receive(ctx context.Context, from pml.Envelope, b pml.Buffer) pml.Result {
	if ctx.Err() != nil {
		return failure(from, CancelError(ctx))
	}
	e.enter()
	result := e.finish(ctx, e.pml.Receive(from, b))
	e.handOver()
	e.mu.unlock()
	return result
}

// Exchange sends one message while it receives another.
func (e *Engine) Exchange(ctx context.Context, to pml.Envelope, out pml.Buffer, from pml.Envelope, in pml.Buffer) (received pml.Result, sendErr error) {
	if ctx.Err() != nil {
		return failure(from, CancelError(ctx)), CancelError(ctx)
	}
	e.enter()
	defer e.leave()
	if e.pml.TrySend(to, out) {
		return e.finish(ctx, e.pml.Receive(from, in)), nil
	}
	receive, send := e.pml.Receive(from, in), e.pml.Send(to, out, false)
	e.settle(ctx, []pml.ID{receive, send})
	return e.collect(ctx, receive), e.collect(ctx, send).Err
}

// Finish ends a blocking call's requests, and stores their results.
func (e *Engine) Finish(ctx context.Context, ids []pml.ID, results []pml.Result) {
	e.enter()
	defer e.leave()
	e.settle(ctx, ids)
	for i, id := range ids {
		results[i] = e.collect(ctx, id)
	}
}

func (e *Engine) finish(ctx context.Context, id pml.ID) pml.Result {
	e.settle(ctx, []pml.ID{id})
	return e.collect(ctx, id)
}

// settle returns once requests that only the caller knows of are complete.
func (e *Engine) settle(ctx context.Context, ids []pml.ID) {
	for !e.wait(ctx, ids, nil) {
		for _, id := range ids {
			e.pml.Cancel(id)
		}
		ctx = context.Background()
	}
}

func (e *Engine) collect(ctx context.Context, id pml.ID) pml.Result {
	result, _ := e.pml.Take(id)
	if result.Err != nil && errors.Is(result.Err, pml.ErrCancelled) && ctx.Err() != nil {
		result.Err = CancelError(ctx)
	}
	return result
}

func failure(e pml.Envelope, err error) pml.Result {
	return pml.Result{Peer: e.Peer, Tag: e.Tag, Err: err}
}

// CancelError is the error of an operation that the end of ctx cancelled.
func CancelError(ctx context.Context) error {
	return fmt.Errorf("%w: %w", pml.ErrCancelled, ended(ctx))
}

// ended explains the end of a context, with its cause if it was given one.
func ended(ctx context.Context) error {
	err, cause := ctx.Err(), context.Cause(ctx)
	if errors.Is(cause, err) {
		return cause
	}
	return fmt.Errorf("%w: %w", err, cause)
}
