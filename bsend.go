package mpi

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/internal/params"
)

// Bsend is a buffered [Send]: it never waits. A message that cannot leave at once is copied, and
// sent from the copy in the background, so buf may be changed as soon as Bsend returns.
//
// There is no buffer to attach. A rank may hold copies up to the parameter mpi_bsend_limit, which is
// 1 GiB by default, and beyond that Bsend gives [ErrBufferFull]. [Comm.FlushBuffered] reports a
// message that fails after Bsend has returned.
func Bsend[T any](c *Comm, buf []T, dst, tag int) error {
	defer c.recorderOrNil().Begin("Bsend").End()
	b, err := bufferOf(buf)
	to, err := c.checkEnvelope(opBsend, dst, tag, err)
	if err != nil || dst == ProcNull {
		return err
	}
	switch err := c.runtime.Buffered.Send(to, b); {
	case err == nil:
		return nil
	case errors.Is(err, ErrBufferFull):
		return opBsend.wrapError(dst, tag, fmt.Errorf("%w; call FlushBuffered, or raise %s", err, params.BsendLimit.Name))
	default:
		return opBsend.wrapError(dst, tag, c.runtime.Cause(err))
	}
}

// FlushBuffered waits until the messages that the caller has given to [Bsend], on any communicator,
// have left their copies, like MPI_Buffer_flush. It returns the error of the first that has failed
// since the last FlushBuffered. If ctx ends first, it only stops waiting.
func (c *Comm) FlushBuffered(ctx context.Context) error {
	if err := c.checkRuntime(); err != nil {
		return callError("FlushBuffered", err)
	}
	defer c.recorder.Begin("FlushBuffered").End()
	return callError("FlushBuffered", c.runtime.Cause(c.runtime.Buffered.Flush(ctx)))
}
