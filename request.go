package mpi

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// A Request is an operation in progress. It advances in the background, and any
// error, even a bad argument, is reported when it completes.
//
// The call that reports a request's completion consumes it, and any copy of it:
// further use gives [ErrInvalidRequest]. The zero Request is always complete.
type Request struct {
	comm *Comm
	id   pml.ID
	op   operation
	idle bool // it never reached the PML, so its result is in the caller's terms; see also unowned
}

func (c *Comm) start(op operation, b *pml.Buffer, bufferErr error, peer, tag int) (r Request) {
	if c.missing() {
		return c.finished(op, errNoComm)
	}
	if c.recorder != nil {
		defer c.recorder.Begin(op.String()).End()
	}
	c.engine.Locked(func(p *pml.PML) { r = c.startIn(p, op, b, bufferErr, peer, tag) })
	return r
}

// startIn is start with the engine locked.
func (c *Comm) startIn(p *pml.PML, op operation, b *pml.Buffer, bufferErr error, peer, tag int) Request {
	switch e, err := c.envelope(op, peer, tag, bufferErr); {
	case err != nil || peer == ProcNull:
		return Request{comm: c, op: op, id: p.Finished(pml.Result{Err: err}), idle: true}
	case op.receives():
		return Request{comm: c, op: op, id: p.Receive(e, *b)}
	default:
		return Request{comm: c, op: op, id: p.Send(e, *b, op == opIssend)}
	}
}

// finished returns a request that never reaches the PML.
func (c *Comm) finished(op operation, err error) Request {
	r := Request{op: op, idle: true}
	if !c.missing() {
		c.engine.Locked(func(p *pml.PML) { r.comm, r.id = c, p.Finished(pml.Result{Err: err}) })
	}
	return r
}

// unowned returns the error of a request that has no communicator, and so no engine to
// keep a result: it was started on a nil one, or is the zero Request.
func (r Request) unowned() error {
	if r.idle {
		return callError(r.op.String(), errNoComm)
	}
	return nil
}

func (r Request) outcome(result pml.Result) (Status, error) {
	switch {
	case result.Err != nil && errors.Is(result.Err, ErrInvalidRequest):
		return Status{}, callError(r.op.String(), result.Err)
	case r.idle:
		return nobody, result.Err
	case r.op >= opCollective && result.Err != nil:
		return Status{}, collectiveError(r.op.String(), r.op.kind(), int(result.Tag), r.comm.member.Cause(result.Err))
	case r.op >= opCollective:
		return Status{}, nil
	case r.op.receives():
		return r.comm.outcome(r.op, result)
	}
	_, err := r.comm.outcome(r.op, result)
	return Status{}, err
}

// Wait waits for the request to complete. The status is that of a receive. If
// ctx ends first, Wait only stops waiting: the request stays live, and its buffer
// in use.
func (r Request) Wait(ctx context.Context) (Status, error) {
	if r.comm == nil {
		return Status{}, r.unowned()
	}
	if r.comm.recorder != nil {
		defer r.comm.recording().Begin("Wait").End()
	}
	var result pml.Result
	if err := r.comm.engine.WaitAll(ctx, []pml.ID{r.id}, true, func(_ int, taken pml.Result) { result = taken }); err != nil {
		return Status{}, callError("Wait", err)
	}
	return r.outcome(result)
}

// Test is like Wait, but if the request is not complete it returns false at once.
func (r Request) Test() (status Status, done bool, err error) {
	if r.comm == nil {
		return Status{}, true, r.unowned()
	}
	defer r.comm.recorder.BeginPoll("Test").End()
	result, done := r.comm.engine.Test(r.id)
	if done {
		status, err = r.outcome(result)
	}
	return status, done, err
}

// Cancel withdraws the operation unless it has matched. The request must still
// be waited for, and ends with [ErrCancelled] if and only if no message moved.
// To cancel a collective that is not complete breaks its communicator.
func (r Request) Cancel() error {
	if r.comm == nil {
		return nil
	}
	unfinished, err := r.comm.engine.Cancel(r.id)
	if unfinished && r.op >= opCollective {
		r.comm.team.Cancel()
	}
	return callError("Cancel", err)
}

// Free consumes the request without waiting. The operation goes on, and nothing
// will report its end or its error; its buffer stays in use until then.
func (r Request) Free() error {
	if r.comm == nil {
		return nil
	}
	return callError("Free", r.comm.engine.Abandon(r.id))
}
