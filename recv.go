package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// Recv waits for a message from rank src with the given tag, and stores it at the start of buf. The
// source may be [AnySource] and the tag [AnyTag]; the status gives their actual values, and the
// number of elements received. A message may be shorter than buf. A longer message gives
// [ErrTruncated].
func Recv[T any](ctx context.Context, c *Comm, buf []T, src, tag int) (Status, error) {
	if t := datatype.Recent[T](); c.canUseFastPath(src, tag, t) {
		result := c.engine.Receive(ctx, c.fastEnvelope(src, tag), datatype.Buffer(buf, t))
		if result.Err != nil {
			return c.statusOf(opRecv, result)
		}
		return Status{Source: src, Tag: tag, Count: result.Count}, nil
	}
	b, err := bufferOf(buf)
	return c.receive(ctx, &b, err, src, tag)
}

// receive is the general path of a blocking receive. Unlike Recv's fast path it handles wildcards,
// ProcNull, bad arguments and recording.
func (c *Comm) receive(ctx context.Context, b *pml.Buffer, bufferErr error, src, tag int) (Status, error) {
	defer c.recorderOrNil().Begin("Recv").End()
	from, err := c.checkEnvelope(opRecv, src, tag, bufferErr)
	if err != nil {
		return Status{}, err
	}
	if src == ProcNull {
		return procNullStatus, nil
	}
	return c.statusOf(opRecv, c.engine.Receive(ctx, from, *b))
}

// Irecv starts a [Recv] and returns without waiting. Do not read or write buf until the request is
// complete.
func Irecv[T any](c *Comm, buf []T, src, tag int) Request {
	if t := datatype.Recent[T](); c.canUseFastPath(src, tag, t) {
		return Request{comm: c, op: opIrecv, id: c.engine.StartReceive(c.fastEnvelope(src, tag), datatype.Buffer(buf, t))}
	}
	b, err := bufferOf(buf)
	return c.start(opIrecv, &b, err, src, tag)
}
