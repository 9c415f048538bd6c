package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
)

// A collectiveCall holds one rank's arguments to a collective, with the element type erased. The
// blocking and the nonblocking form of a collective build the same collectiveCall, and pass it to
// runCollective or startCollective.
type collectiveCall struct {
	coll.Call
	err error // what is wrong with the element type or the reduction operation, if anything
}

// The three constructors below must stay small enough to be inlined. The collectiveCall then lives
// on their caller's stack, and is neither allocated nor copied.

func barrierCall() *collectiveCall {
	return &collectiveCall{Call: coll.Call{Kind: coll.Barrier, Type: &coll.Untyped}}
}

// movementCall describes a collective that moves data without combining it.
func movementCall[T any](kind coll.Kind, send, recv []T, root int) *collectiveCall {
	return initCall(new(collectiveCall), kind, send, recv, root)
}

// reductionCall describes a collective that combines data with op.
func reductionCall[T any](kind coll.Kind, send, recv []T, op func() Op[T], root int) *collectiveCall {
	return initReductionCall(new(collectiveCall), kind, send, recv, op, root)
}

func (call *collectiveCall) withRecvLayout(counts, displs []int) *collectiveCall {
	call.Recv.Counts, call.Recv.Displs = counts, displs
	return call
}

func (call *collectiveCall) withSendLayout(counts, displs []int) *collectiveCall {
	call.Send.Counts, call.Send.Displs = counts, displs
	return call
}

func (call *collectiveCall) withNeighbors(neighbors *coll.Neighborhood) *collectiveCall {
	call.Neighbors = neighbors
	return call
}

// initCall fills in the arguments that every typed collective has, and returns call.
func initCall[T any](call *collectiveCall, kind coll.Kind, send, recv []T, root int) *collectiveCall {
	t := datatype.Of[T]()
	call.Kind, call.Root = kind, root
	call.Type, call.err = &t.Type, t.Err
	call.Send.Data, call.Recv.Data = datatype.Bytes(send), datatype.Bytes(recv)
	return call
}

// initReductionCall is initCall for a reduction: it also fills in the operation.
func initReductionCall[T any](call *collectiveCall, kind coll.Kind, send, recv []T, op func() Op[T], root int) *collectiveCall {
	initCall(call, kind, send, recv, root)
	if op != nil {
		call.Op = reduce.Sealed(op()).Open()
	}
	if call.Op.Combine == nil && call.err == nil {
		call.err = errNoOp
	}
	return call
}

// runCollective checks a blocking collective's arguments, and runs it to its end.
func (c *Comm) runCollective(ctx context.Context, call *collectiveCall) error {
	if c.recorderOrNil() != nil {
		defer c.recorderOrNil().Begin(call.Kind.String()).End()
	}
	root := call.Root // as the program gave it; on an intercommunicator the check translates it
	if err := c.checkCollective(call); err != nil {
		return collectiveError(call.Kind.String(), call.Kind, root, c.rejectCollective(err))
	}
	if err := c.coll.Do(ctx, &call.Call); err != nil {
		return collectiveError(call.Kind.String(), call.Kind, root, c.collectiveCause(err))
	}
	return nil
}

// startCollective checks a nonblocking collective's arguments, and starts it. Bad arguments give a
// request that is already complete with the error.
func (c *Comm) startCollective(call *collectiveCall) Request {
	return c.startCollectiveAs(opCollective+operation(call.Kind), call)
}

// startCollectiveAs is startCollective for a call whose name is that of op.
func (c *Comm) startCollectiveAs(op operation, call *collectiveCall) Request {
	if c.recorderOrNil() != nil {
		defer c.recorder.Begin(op.String()).End()
	}
	root := call.Root
	if err := c.checkCollective(call); err != nil {
		return c.completedRequest(op, collectiveError(op.String(), call.Kind, root, c.rejectCollective(err)))
	}
	return Request{comm: c, op: op, id: c.coll.Start(&call.Call)}
}

// rejectCollective tells package coll that this rank cannot start a collective, and returns err,
// the reason. Every return that skips a collective must go through it. Otherwise this rank's next
// collective would be paired with the one that the other ranks are still in.
func (c *Comm) rejectCollective(err error) error {
	if c.checkRuntime() == nil {
		c.coll.Reject()
	}
	return err
}

// collectiveError wraps a collective's error in an Error, which names the root if there is one.
func collectiveError(op string, kind coll.Kind, root int, err error) error {
	if kind.Rooted() {
		return rootError(op, root, err)
	}
	return callError(op, err)
}
