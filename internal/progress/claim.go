package progress

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// A Claim is the outcome of a probe, matched or not: see [pml.PML.Claim].
type Claim struct {
	pml.Result
	ID   pml.ID // for ReceiveClaimed or Discard; zero unless the claim holds its message
	Head []byte // the start of a held message, valid until it is received or discarded
}

// Claim waits for a message that matches from, and holds it so that no receive can match it,
// as MPI_Mprobe does. A message of more than limit bytes is described but not held, so with a
// negative limit this is MPI_Probe.
func (e *Engine) Claim(ctx context.Context, from pml.Envelope, t *pml.Type, limit int) Claim {
	if ctx.Err() != nil {
		return Claim{Result: failedResult(from, CancelError(ctx))}
	}
	e.enter()
	defer e.leave()
	return e.finishClaim(ctx, e.pml.Claim(from, t, limit))
}

// FinishClaim is the rest of Claim, for a claim that was started with [pml.PML.Claim]. It is for a
// goroutine of [Engine.Go].
func (e *Engine) FinishClaim(ctx context.Context, id pml.ID) Claim {
	e.enter()
	defer e.leave()
	return e.finishClaim(backgroundContext{ctx}, id)
}

func (e *Engine) finishClaim(ctx context.Context, id pml.ID) Claim {
	e.waitOrCancel(ctx, []pml.ID{id})
	c := e.claimResult(id)
	if errors.Is(c.Err, pml.ErrCancelled) {
		c.Err = CancelError(ctx)
	}
	return c
}

// TryClaim is like Claim, but does not wait. It polls once if no such message has arrived, and
// reports whether it found one.
func (e *Engine) TryClaim(from pml.Envelope, t *pml.Type, limit int) (c Claim, found bool) {
	e.enter()
	if _, waiting := e.pml.Oldest(from); !waiting {
		e.pollForProgram()
	}
	id := e.pml.Claim(from, t, limit)
	e.pml.Cancel(id) // has no effect if the claim has matched
	c = e.claimResult(id)
	if errors.Is(c.Err, pml.ErrCancelled) {
		e.leaveIdle()
		return Claim{}, false
	}
	e.leave()
	return c, true
}

// claimResult takes the result of a claim that is complete.
func (e *Engine) claimResult(id pml.ID) (c Claim) {
	var holds bool
	c.Result, c.Head, holds = e.pml.Claimed(id)
	if holds {
		c.ID = id
	}
	return c
}

// ReceiveClaimed copies the message that a claim holds to b. The message has matched already, so
// the receive runs to its end even if ctx ends.
func (e *Engine) ReceiveClaimed(ctx context.Context, id pml.ID, b pml.Buffer) pml.Result {
	e.enter()
	defer e.leave()
	if ok := e.pml.ReceiveClaimed(id, b); !ok {
		return pml.Result{Err: ErrInvalidRequest}
	}
	return e.finishOne(ctx, id)
}

// Discard drops the message that a claim holds.
func (e *Engine) Discard(id pml.ID) error {
	e.enter()
	defer e.leave()
	if ok := e.pml.Discard(id); !ok {
		return ErrInvalidRequest
	}
	return nil
}
