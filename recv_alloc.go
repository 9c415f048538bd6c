package mpi

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/params"
)

// RecvAlloc is a [Recv] into a new slice of exactly the message's length. A long message goes
// straight into that slice, and is buffered nowhere.
//
// A message longer than the parameter mpi_recv_alloc_limit, which is 1 GiB by default, gives
// [ErrTooLong] and the message's status. The message is not consumed, and can be received in
// another way.
func RecvAlloc[T any](ctx context.Context, c *Comm, src, tag int) ([]T, Status, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, Status{}, opRecvAlloc.wrapError(src, tag, err)
	}
	t := datatype.Of[T]()
	claim, _, status, err := c.claim(ctx, opRecvAlloc, t, src, tag, c.runtime.RecvAllocLimit)
	if e, ok := errors.AsType[*Error](err); ok && errors.Is(e, ErrTooLong) {
		e.Err = explainAllocLimit(e.Err)
	}
	if claim.ID == 0 {
		return nil, status, err
	}
	// A claimed message must be received even after an error, such as a type mismatch. The receive
	// then consumes the message, and reports the same error.
	var buf []T
	if err == nil {
		buf = make([]T, status.Count)
	}
	status, err = c.receiveClaimed(ctx, opRecvAlloc, claim.ID, datatype.Buffer(buf, t))
	if err != nil {
		return nil, status, err
	}
	return buf, status, nil
}

// explainAllocLimit adds the remedy to an ErrTooLong that mpi_recv_alloc_limit has caused.
func explainAllocLimit(err error) error {
	return fmt.Errorf("%w; raise %s, or use Mprobe", err, params.RecvAllocLimit.Name)
}

// RecvMany receives a batch of messages that match src and tag. It waits for the first, and then
// takes as many more as have already arrived and fit, up to len(statuses) in all. It stores the
// payloads one after another in buf, describes message i in statuses[i], and returns the number of
// messages.
//
// If the first message is too long for buf, RecvMany gives [ErrTooLong] and does not consume it.
func RecvMany[T any](ctx context.Context, c *Comm, buf []T, statuses []Status, src, tag int) (n int, err error) {
	if len(statuses) == 0 {
		return 0, opRecvMany.wrapError(src, tag, invalid("statuses has no room for a message"))
	}
	t := datatype.Of[T]()
	claim, _, _, err := c.claim(ctx, opRecvMany, t, src, tag, len(buf)*t.Size)
	for claim.ID != 0 {
		statuses[n], err = c.receiveClaimed(ctx, opRecvMany, claim.ID, datatype.Buffer(buf, t))
		if err != nil {
			break
		}
		buf = buf[statuses[n].Count:]
		n++
		if n == len(statuses) {
			break
		}
		// The error can be ignored. If the message was claimed, the receive above reports the same
		// error. If not, the message stays for the program's next call.
		claim, _, _, _ = c.claim(ctx, opImprobe, t, src, tag, len(buf)*t.Size)
	}
	return n, err
}
