package progress

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// A blocking call returns only when nothing uses its buffers any more. If its
// context ends, what [pml.PML.Cancel] can withdraw is withdrawn, and the rest runs to its end.

// Send sends a message.
func (e *Engine) Send(ctx context.Context, to pml.Envelope, b pml.Buffer, synchronous bool) error {
	if ctx.Err() != nil {
		return Withdrawn(ctx)
	}
	e.enter()
	err := e.closed
	if err == nil && (synchronous || !e.pml.TrySend(to, b)) {
		id := e.pml.Send(to, b, synchronous)
		e.finish(ctx, id)
		err = e.collect(ctx, id).Err
	}
	e.handOver()
	e.mu.Unlock()
	return err
}

// Receive receives a message.
func (e *Engine) Receive(ctx context.Context, from pml.Envelope, b pml.Buffer) pml.Result {
	if ctx.Err() != nil {
		return failure(from, Withdrawn(ctx))
	}
	e.enter()
	result := failure(from, e.closed)
	if e.closed == nil {
		result = e.receive(ctx, from, b)
	}
	e.handOver()
	e.mu.Unlock()
	return result
}

const (
	// glimpses is how often a receive looks at its source alone, before it
	// makes a request and polls everything.
	glimpses = 64
	// shortcutRun is how many receives in a row may do so, neglecting all else.
	shortcutRun = 64
)

func (e *Engine) receive(ctx context.Context, from pml.Envelope, b pml.Buffer) pml.Result {
	if e.shortcuts++; e.shortcuts%shortcutRun != 0 {
		for tries := min(e.glances, glimpses); ; tries-- {
			glimpse, tag, count := e.pml.TryReceive(from, b)
			if glimpse == pml.Received {
				return pml.Result{Peer: from.Peer, Tag: tag, Count: count}
			}
			if glimpse == pml.NoShortcut || tries == 0 || e.parked+e.woken != 0 || e.contenders.Load() != 0 {
				break
			}
			cpu.Pause()
		}
	}
	id := e.pml.Receive(from, b)
	e.glance(id)
	if result, done := e.pml.Take(id); done {
		return result
	}
	e.finish(ctx, id)
	return e.collect(ctx, id)
}

// Exchange sends one message while it receives another.
func (e *Engine) Exchange(ctx context.Context, to pml.Envelope, out pml.Buffer, from pml.Envelope, in pml.Buffer) (received pml.Result, sendErr error) {
	if ctx.Err() != nil {
		return failure(from, Withdrawn(ctx)), Withdrawn(ctx)
	}
	e.enter()
	defer e.leave()
	if e.closed != nil {
		return failure(from, e.closed), e.closed
	}
	if e.pml.TrySend(to, out) {
		return e.receive(ctx, from, in), nil
	}
	receive, send := e.pml.Receive(from, in), e.pml.Send(to, out, false)
	e.glance(receive)
	e.finish(ctx, send, receive)
	return e.collect(ctx, receive), e.collect(ctx, send).Err
}

// finish waits until requests that only the caller knows of are complete.
func (e *Engine) finish(ctx context.Context, ids ...pml.ID) {
	if !slices.ContainsFunc(ids, e.pml.Pending) {
		return
	}
	w := e.newWaiter()
	for _, id := range ids {
		if e.pml.Watch(id, w) {
			w.needed++
		}
	}
	if e.await(ctx, w); w.needed > 0 {
		for _, id := range ids {
			e.pml.Cancel(id)
		}
		e.await(context.Background(), w)
	}
	for _, id := range ids {
		e.pml.Unwatch(id, w)
	}
	e.recycle(w)
}

func (e *Engine) collect(ctx context.Context, id pml.ID) pml.Result {
	result, _ := e.pml.Take(id)
	if result.Err != nil && errors.Is(result.Err, pml.ErrCancelled) && ctx.Err() != nil {
		result.Err = Withdrawn(ctx)
	}
	return result
}

func failure(e pml.Envelope, err error) pml.Result {
	return pml.Result{Peer: e.Peer, Tag: e.Tag, Err: err}
}

// Withdrawn is the error of an operation that the end of ctx cancelled.
func Withdrawn(ctx context.Context) error {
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
