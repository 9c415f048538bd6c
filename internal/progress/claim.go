package progress

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// A Claim is the outcome of [pml.PML.Claim].
type Claim struct {
	pml.Result
	ID   pml.ID // zero unless it holds its message
	Head []byte // valid until then
}

// Claim waits for a message, and holds it unless it is longer than limit.
func (e *Engine) Claim(ctx context.Context, from pml.Envelope, t *pml.Type, limit int) Claim {
	if ctx.Err() != nil {
		return Claim{Result: failure(from, CancelError(ctx))}
	}
	e.enter()
	defer e.leave()
	id := e.pml.Claim(from, t, limit)
	e.settle(ctx, []pml.ID{id})
	c := e.claimed(id)
	if errors.Is(c.Err, pml.ErrCancelled) {
		c.Err = CancelError(ctx)
	}
	return c
}

// TryClaim is like Claim, but polls only once.
func (e *Engine) TryClaim(from pml.Envelope, t *pml.Type, limit int) (c Claim, found bool) {
	e.enter()
	if _, waiting := e.pml.Oldest(from); !waiting {
		e.look()
	}
	id := e.pml.Claim(from, t, limit)
	e.pml.Cancel(id)
	if c = e.claimed(id); errors.Is(c.Err, pml.ErrCancelled) {
		e.leaveIdle()
		return Claim{}, false
	}
	e.leave()
	return c, true
}

func (e *Engine) claimed(id pml.ID) (c Claim) {
	var holds bool
	if c.Result, c.Head, holds = e.pml.Claimed(id); holds {
		c.ID = id
	}
	return c
}

// ReceiveClaimed receives the message that a claim holds. That has matched, so
// it runs to its end whatever becomes of ctx.
func (e *Engine) ReceiveClaimed(ctx context.Context, id pml.ID, b pml.Buffer) pml.Result {
	e.enter()
	defer e.leave()
	if !e.pml.ReceiveClaimed(id, b) {
		return pml.Result{Err: ErrInvalidRequest}
	}
	return e.finish(ctx, id)
}

// Discard drops the message that a claim holds.
func (e *Engine) Discard(id pml.ID) error {
	e.enter()
	defer e.leave()
	if !e.pml.Discard(id) {
		return ErrInvalidRequest
	}
	return nil
}
