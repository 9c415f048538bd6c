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
		return Claim{Result: failure(from, Withdrawn(ctx))}
	}
	e.enter()
	defer e.leave()
	if e.closed != nil {
		return Claim{Result: failure(from, e.closed)}
	}
	id := e.pml.Claim(from, t, limit)
	e.glance(id)
	e.finish(ctx, id)
	c := e.claimed(id)
	if errors.Is(c.Err, pml.ErrCancelled) {
		c.Err = Withdrawn(ctx)
	}
	return c
}

// TryClaim is like Claim, but polls only once.
func (e *Engine) TryClaim(from pml.Envelope, t *pml.Type, limit int) (c Claim, found bool) {
	err := e.Do(func(p *pml.PML) {
		if _, waiting := p.Oldest(from); !waiting {
			p.Progress()
		}
		id := p.Claim(from, t, limit)
		p.Cancel(id)
		c = e.claimed(id)
	})
	if err != nil {
		c.Result = failure(from, err)
	}
	if errors.Is(c.Err, pml.ErrCancelled) {
		e.giveWay()
		return Claim{}, false
	}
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
	e.finish(ctx, id)
	return e.take(id)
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
