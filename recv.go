package mpi

import "context"

// Recv waits for a message from rank src with the given tag, either of which may
// be a wildcard, and stores it at the start of buf. A shorter message is fine;
// a longer one gives [ErrTruncated].
func Recv[T any](ctx context.Context, c *Comm, buf []T, src, tag int) (Status, error) {
	b, err := bufferOf(buf)
	from, err := c.envelope(opRecv, src, tag, err)
	if err != nil {
		return Status{}, err
	}
	if src == ProcNull {
		return nobody, nil
	}
	return c.outcome(opRecv, c.engine.Receive(ctx, from, b))
}

// Irecv starts a [Recv]. Do not touch buf until the request is complete.
func Irecv[T any](c *Comm, buf []T, src, tag int) Request {
	b, err := bufferOf(buf)
	return c.start(opIrecv, &b, err, src, tag)
}
