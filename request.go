package mpi

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// A Request is a nonblocking operation in progress. The operation advances in the background. Any
// error, even a bad argument, is reported when the request completes.
//
// The call that reports a request's completion, such as [Request.Wait], consumes the request and
// every copy of it: further use gives [ErrInvalidRequest]. The zero Request is always complete.
type Request struct {
	comm *Comm // nil in the zero Request, and if the operation was started on a nil communicator
	id   pml.ID
	op   operation

	// notStarted is set if there was nothing to send or receive, because of a bad argument or
	// ProcNull. The PML then only stores the error, if any, which is already an *Error.
	notStarted bool
}

// start is the general path of a nonblocking send or receive. Unlike the fast paths of Isend and
// Irecv it handles wildcards, ProcNull, bad arguments and recording.
func (c *Comm) start(op operation, b *pml.Buffer, bufferErr error, peer, tag int) (r Request) {
	if c.isNil() {
		return c.completedRequest(op, errNoComm)
	}
	if c.recorder != nil {
		defer c.recorder.Begin(op.String()).End()
	}
	c.engine.Locked(func(p *pml.PML) { r = c.startLocked(p, op, b, bufferErr, peer, tag) })
	return r
}

// startLocked is the part of start that runs with the engine's lock held.
func (c *Comm) startLocked(p *pml.PML, op operation, b *pml.Buffer, bufferErr error, peer, tag int) Request {
	e, err := c.checkEnvelope(op, peer, tag, bufferErr)
	switch {
	case err != nil || peer == ProcNull:
		return Request{comm: c, op: op, id: p.Finished(pml.Result{Err: err}), notStarted: true}
	case op.receives():
		return Request{comm: c, op: op, id: p.Receive(e, *b)}
	default:
		return Request{comm: c, op: op, id: p.Send(e, *b, op == opIssend)}
	}
}

// completedRequest returns a request that is already complete with err, which may be nil. If c is
// nil there is no engine to store err, and the request reports nilCommError instead.
func (c *Comm) completedRequest(op operation, err error) Request {
	r := Request{op: op, notStarted: true}
	if !c.isNil() {
		c.engine.Locked(func(p *pml.PML) {
			r.comm = c
			r.id = p.Finished(pml.Result{Err: err})
		})
	}
	return r
}

func init() {
	rank.ProvideRequests(func(c *Comm, call rank.Operation, id pml.ID, err error) Request {
		op := opOtherPackage + operation(call)
		if err != nil {
			return c.completedRequest(op, err)
		}
		return Request{comm: c, op: op, id: id}
	})
}

// nilCommError returns the result of a request whose comm is nil: an error if the operation was
// started on a nil communicator, and nil for the zero Request.
func (r Request) nilCommError() error {
	if r.notStarted {
		return callError(r.op.String(), errNoComm)
	}
	return nil
}

// statusOf translates the PML's result for r into the status and error that the program sees. The
// result of a collective has the root in its Tag.
func (r Request) statusOf(result pml.Result) (Status, error) {
	switch {
	case result.Err != nil && errors.Is(result.Err, ErrInvalidRequest):
		return Status{}, callError(r.op.String(), result.Err)
	case r.notStarted:
		return procNullStatus, result.Err
	case r.op.isCollective() && result.Err != nil:
		return Status{}, collectiveError(r.op.String(), r.op.kind(), r.comm.programRoot(int(result.Tag)), r.comm.collectiveCause(result.Err))
	case r.op.isCollective():
		return Status{}, nil
	case r.op >= opOtherPackage:
		return Status{Count: result.Count}, callError(r.op.String(), r.comm.runtime.Cause(result.Err))
	case r.op.receives():
		return r.comm.statusOf(r.op, result)
	}
	_, err := r.comm.statusOf(r.op, result)
	return Status{}, err
}

// Wait waits for the request to complete, consumes it, and returns the operation's error. The
// status is meaningful only for a receive.
//
// If ctx ends first, Wait only stops waiting: the request stays live, and its buffer stays in use.
func (r Request) Wait(ctx context.Context) (Status, error) {
	if r.comm == nil {
		return Status{}, r.nilCommError()
	}
	if r.comm.recorder != nil {
		defer r.comm.recorderOrNil().Begin("Wait").End()
	}
	var result pml.Result
	err := r.comm.engine.WaitAll(ctx, []pml.ID{r.id}, true, func(_ int, taken pml.Result) { result = taken })
	if err != nil {
		return Status{}, callError("Wait", err)
	}
	return r.statusOf(result)
}

// Test reports whether the request is complete, without waiting. If it is, Test consumes it and
// returns what [Request.Wait] would.
func (r Request) Test() (status Status, done bool, err error) {
	if r.comm == nil {
		return Status{}, true, r.nilCommError()
	}
	defer r.comm.recorder.BeginPoll("Test").End()
	result, done := r.comm.engine.Test(r.id)
	if done {
		status, err = r.statusOf(result)
	}
	return status, done, err
}

// Done returns a channel that is closed once the request is complete, for use in a select. It does
// not consume the request: call [Request.Wait] for the result, which then returns at once. While the
// channel is open the rank counts as waiting, in a stall report too.
func (r Request) Done() <-chan struct{} {
	if r.comm == nil {
		return progress.Closed
	}
	return r.comm.engine.Done(r.id)
}

// Cancel withdraws the operation unless it has matched. The request must still be waited for, and
// ends with [ErrCancelled] if and only if no message moved. Cancelling a collective that is not
// complete breaks its communicator. Cancel has no effect on a partitioned or one-sided operation.
func (r Request) Cancel() error {
	if r.comm == nil {
		return nil
	}
	unfinished, err := r.comm.engine.Cancel(r.id)
	if unfinished && r.op.isCollective() {
		r.comm.coll.Cancel()
	}
	return callError("Cancel", err)
}

// Free consumes the request without waiting. The operation goes on, and uses its buffer until it
// ends, but nothing will report its end or its error.
func (r Request) Free() error {
	if r.comm == nil {
		return nil
	}
	return callError("Free", r.comm.engine.Abandon(r.id))
}
