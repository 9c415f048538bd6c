package mpi

import (
	"context"
	"errors"
	"sync"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// Send sends buf to rank dst with the given tag, and returns once buf may be changed. That may be
// before the message is received, or not until then: a correct program does not count on buffering.
// Messages from one rank that match the same receive arrive in the order in which they were sent.
func Send[T any](ctx context.Context, c *Comm, buf []T, dst, tag int) error {
	if t := datatype.Recent[T](); c.canUseFastPath(dst, tag, t) {
		if err := c.engine.Send(ctx, c.fastEnvelope(dst, tag), datatype.Buffer(buf, t), false); err != nil {
			return opSend.wrapError(dst, tag, c.runtime.Cause(err))
		}
		return nil
	}
	b, err := bufferOf(buf)
	return c.send(ctx, opSend, &b, err, dst, tag)
}

// Ssend is a synchronous [Send]: it returns only once a receive has matched the message.
func Ssend[T any](ctx context.Context, c *Comm, buf []T, dst, tag int) error {
	b, err := bufferOf(buf)
	return c.send(ctx, opSsend, &b, err, dst, tag)
}

// send is the general path of a blocking send. Unlike Send's fast path it handles synchronous
// sends, ProcNull, bad arguments and recording.
func (c *Comm) send(ctx context.Context, op operation, b *pml.Buffer, bufferErr error, dst, tag int) error {
	defer c.recorderOrNil().Begin(op.String()).End()
	to, err := c.checkEnvelope(op, dst, tag, bufferErr)
	if err != nil {
		return err
	}
	return c.sendTo(ctx, op, to, b, dst, tag)
}

// sendTo does a blocking send whose arguments have been checked. The envelope to was made from dst
// and tag.
func (c *Comm) sendTo(ctx context.Context, op operation, to pml.Envelope, b *pml.Buffer, dst, tag int) error {
	if dst == ProcNull {
		return nil
	}
	if err := c.engine.Send(ctx, to, *b, op == opSsend); err != nil {
		return op.wrapError(dst, tag, c.runtime.Cause(err))
	}
	return nil
}

// Isend starts a [Send] and returns without waiting. Leave buf unchanged until the request is
// complete.
func Isend[T any](c *Comm, buf []T, dst, tag int) Request {
	if t := datatype.Recent[T](); c.canUseFastPath(dst, tag, t) {
		return Request{comm: c, op: opIsend, id: c.engine.StartSend(c.fastEnvelope(dst, tag), datatype.Buffer(buf, t), false)}
	}
	b, err := bufferOf(buf)
	return c.start(opIsend, &b, err, dst, tag)
}

// Issend starts an [Ssend] and returns without waiting. Leave buf unchanged until the request is
// complete.
func Issend[T any](c *Comm, buf []T, dst, tag int) Request {
	b, err := bufferOf(buf)
	return c.start(opIssend, &b, err, dst, tag)
}

// IsendTracked starts a [Send], and returns two requests for it.
//
// The sent request completes as soon as buf may be changed, which for a short message is at once.
// The delivered request completes only when the whole payload is in the buffer of a matching
// receive. If that can never happen, delivered fails with the reason: [ErrPeerFailed],
// [ErrTruncated], [ErrTypeMismatch], [ErrDiscarded] or [ErrCancelled].
//
// A program that does not wait for one of the requests should call [Request.Free] on it.
func IsendTracked[T any](c *Comm, buf []T, dst, tag int) (sent, delivered Request) {
	defer c.recorderOrNil().Begin("IsendTracked").End()
	b, err := bufferOf(buf)
	to, err := c.checkEnvelope(opIsendTracked, dst, tag, err)
	if err != nil || dst == ProcNull {
		return c.completedRequest(opIsendTracked, err), c.completedRequest(opIsendTracked, err)
	}
	sent, delivered = Request{comm: c, op: opIsendTracked}, Request{comm: c, op: opIsendTracked}
	c.engine.Locked(func(p *pml.PML) { sent.id, delivered.id = p.SendTracked(to, b) })
	return sent, delivered
}

// Sendrecv sends one message to dst while it receives another from src, so that ranks can pass data
// round a ring without deadlock. The status is that of the receive. The two buffers must not
// overlap.
func Sendrecv[S, R any](ctx context.Context, c *Comm, send []S, dst, sendTag int, recv []R, src, recvTag int) (Status, error) {
	return sendrecv(ctx, c, opSendrecvSend, opSendrecvRecv, send, dst, sendTag, recv, src, recvTag)
}

// sendrecv does the work of Sendrecv and SendrecvReplace, whose two halves are sendOp and recvOp.
func sendrecv[S, R any](ctx context.Context, c *Comm, sendOp, recvOp operation, send []S, dst, sendTag int, recv []R, src, recvTag int) (Status, error) {
	defer c.recorderOrNil().Begin(operationNames[sendOp]).End()
	out, err := bufferOf(send)
	to, err := c.checkEnvelope(sendOp, dst, sendTag, err)
	if err != nil {
		return Status{}, err
	}
	in, err := bufferOf(recv)
	if dst != ProcNull && src != ProcNull && datatype.Overlap(out.Bytes, in.Bytes) {
		err = invalid("the two buffers overlap; receive into another")
	}
	from, err := c.checkEnvelope(recvOp, src, recvTag, err)
	switch {
	case err != nil:
		return Status{}, err
	case src == ProcNull:
		return procNullStatus, c.sendTo(ctx, sendOp, to, &out, dst, sendTag)
	case dst == ProcNull:
		return c.statusOf(recvOp, c.engine.Receive(ctx, from, in))
	}
	received, sendErr := c.engine.Exchange(ctx, to, out, from, in)
	status, err := c.statusOf(recvOp, received)
	if sendErr != nil {
		err = errors.Join(sendOp.wrapError(dst, sendTag, c.runtime.Cause(sendErr)), err)
	}
	return status, err
}

// replaceCopies spares SendrecvReplace an allocation.
var replaceCopies = sync.Pool{New: func() any { return new([]byte) }}

// SendrecvReplace is a [Sendrecv] with one buffer: it sends buf, and stores the message that it
// receives at the start of buf. It sends from a copy.
func SendrecvReplace[T any](ctx context.Context, c *Comm, buf []T, dst, sendTag, src, recvTag int) (Status, error) {
	send := buf // with a bad type, or nothing to do in one direction, it needs no copy
	if datatype.Of[T]().Err == nil && dst != ProcNull && src != ProcNull {
		pooled := replaceCopies.Get().(*[]byte)
		defer replaceCopies.Put(pooled)
		*pooled = append((*pooled)[:0], datatype.Bytes(buf)...)
		send = datatype.Elements[T](*pooled)
	}
	return sendrecv(ctx, c, opReplaceSend, opReplaceRecv, send, dst, sendTag, buf, src, recvTag)
}
