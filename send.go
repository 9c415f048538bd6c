package mpi

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// Send sends buf to rank dst, and returns once buf may be changed. That may be
// before the message is received, or not until then: a correct program does not
// count on buffering. Messages from one rank that match the same receive arrive
// in the order in which they were sent.
func Send[T any](ctx context.Context, c *Comm, buf []T, dst, tag int) error {
	if t := datatype.Recent[T](); c.ordinary(dst, tag, t) {
		if err := c.engine.Send(ctx, c.address(dst, tag), datatype.Buffer(buf, t), false); err != nil {
			return opSend.error(dst, tag, c.member.Cause(err))
		}
		return nil
	}
	b, err := bufferOf(buf)
	return c.send(ctx, opSend, &b, err, dst, tag)
}

// Ssend is like [Send], but returns only once a receive has matched the message.
func Ssend[T any](ctx context.Context, c *Comm, buf []T, dst, tag int) error {
	b, err := bufferOf(buf)
	return c.send(ctx, opSsend, &b, err, dst, tag)
}

func (c *Comm) send(ctx context.Context, op operation, b *pml.Buffer, bufferErr error, dst, tag int) error {
	defer c.recording().Begin(op.String()).End()
	to, err := c.envelope(op, dst, tag, bufferErr)
	if err != nil {
		return err
	}
	return c.sendTo(ctx, op, to, b, dst, tag)
}

func (c *Comm) sendTo(ctx context.Context, op operation, to pml.Envelope, b *pml.Buffer, dst, tag int) error {
	if dst == ProcNull {
		return nil
	}
	if err := c.engine.Send(ctx, to, *b, op == opSsend); err != nil {
		return op.error(dst, tag, c.member.Cause(err))
	}
	return nil
}

// Isend starts a [Send]. Leave buf unchanged until the request is complete.
func Isend[T any](c *Comm, buf []T, dst, tag int) Request {
	if t := datatype.Recent[T](); c.ordinary(dst, tag, t) {
		return Request{comm: c, op: opIsend, id: c.engine.StartSend(c.address(dst, tag), datatype.Buffer(buf, t), false)}
	}
	b, err := bufferOf(buf)
	return c.start(opIsend, &b, err, dst, tag)
}

// Issend starts an [Ssend]. Leave buf unchanged until the request is complete.
func Issend[T any](c *Comm, buf []T, dst, tag int) Request {
	b, err := bufferOf(buf)
	return c.start(opIssend, &b, err, dst, tag)
}

// IsendTracked starts a [Send] that has two completions.
//
// Sent completes as soon as buf may be changed, which for a short message is at
// once. Delivered completes only when the whole payload is in the buffer of a
// matching receive. If that will never be, it says why: [ErrPeerFailed],
// [ErrTruncated], [ErrTypeMismatch], [ErrDiscarded] or [ErrCancelled].
//
// A program that does not wait for one of them should Free it.
func IsendTracked[T any](c *Comm, buf []T, dst, tag int) (sent, delivered Request) {
	defer c.recording().Begin("IsendTracked").End()
	b, err := bufferOf(buf)
	to, err := c.envelope(opIsendTracked, dst, tag, err)
	if err != nil || dst == ProcNull {
		return c.finished(opIsendTracked, err), c.finished(opIsendTracked, err)
	}
	sent, delivered = Request{comm: c, op: opIsendTracked}, Request{comm: c, op: opIsendTracked}
	c.engine.Locked(func(p *pml.PML) { sent.id, delivered.id = p.SendTracked(to, b) })
	return sent, delivered
}

// Sendrecv sends one message while it receives another, so ranks can pass data
// round a ring without deadlock. The two buffers must not overlap.
func Sendrecv[S, R any](ctx context.Context, c *Comm, send []S, dst, sendTag int, recv []R, src, recvTag int) (Status, error) {
	defer c.recording().Begin("Sendrecv").End()
	out, err := bufferOf(send)
	to, err := c.envelope(opSendrecvOut, dst, sendTag, err)
	if err != nil {
		return Status{}, err
	}
	in, err := bufferOf(recv)
	if dst != ProcNull && src != ProcNull && datatype.Overlap(out.Bytes, in.Bytes) {
		err = invalid("the two buffers overlap; receive into another")
	}
	from, err := c.envelope(opSendrecvIn, src, recvTag, err)
	switch {
	case err != nil:
		return Status{}, err
	case src == ProcNull:
		return nobody, c.sendTo(ctx, opSendrecvOut, to, &out, dst, sendTag)
	case dst == ProcNull:
		return c.outcome(opSendrecvIn, c.engine.Receive(ctx, from, in))
	}
	received, sendErr := c.engine.Exchange(ctx, to, out, from, in)
	status, err := c.outcome(opSendrecvIn, received)
	if sendErr != nil {
		err = errors.Join(opSendrecvOut.error(dst, sendTag, c.member.Cause(sendErr)), err)
	}
	return status, err
}
