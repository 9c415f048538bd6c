package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// Recv waits for a message from rank src with the given tag, either of which may
// be a wildcard, and stores it at the start of buf. A shorter message is fine;
// a longer one gives [ErrTruncated].
func Recv[T any](ctx context.Context, c *Comm, buf []T, src, tag int) (Status, error) {
	if t := datatype.Recent[T](); c.ordinary(src, tag, t) {
		result := c.engine.Receive(ctx, c.address(src, tag), datatype.Buffer(buf, t))
		if result.Err != nil {
			return c.outcome(opRecv, result)
		}
		return Status{Source: src, Tag: tag, Count: result.Count}, nil
	}
	b, err := bufferOf(buf)
	return c.receive(ctx, &b, err, src, tag)
}

func (c *Comm) receive(ctx context.Context, b *pml.Buffer, bufferErr error, src, tag int) (Status, error) {
	defer c.recording().Begin("Recv").End()
	from, err := c.envelope(opRecv, src, tag, bufferErr)
	if err != nil {
		return Status{}, err
	}
	if src == ProcNull {
		return nobody, nil
	}
	return c.outcome(opRecv, c.engine.Receive(ctx, from, *b))
}

// Irecv starts a [Recv]. Do not touch buf until the request is complete.
func Irecv[T any](c *Comm, buf []T, src, tag int) Request {
	if t := datatype.Recent[T](); c.ordinary(src, tag, t) {
		return Request{comm: c, op: opIrecv, id: c.engine.StartReceive(c.address(src, tag), datatype.Buffer(buf, t))}
	}
	b, err := bufferOf(buf)
	return c.start(opIrecv, &b, err, src, tag)
}
