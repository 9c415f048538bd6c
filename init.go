package mpi

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/gorun-mpi/mpi/internal/rank"
)

// Main joins the job, calls run with the communicator of all the job's ranks, and finalizes. It
// returns once run has returned on every rank. If run returns an error, Main ends the whole job
// with exit code 1; if run panics, with exit code 2.
func Main(run func(ctx context.Context, c *Comm) error) {
	ctx := context.Background()
	rt, err := rank.Start(ctx)
	if err != nil {
		rt.Abort(1, "mpi: Init: "+err.Error())
	}
	defer func() {
		if value := recover(); value != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n\n%s", value, debug.Stack())
			rt.Abort(2, fmt.Sprint("panic: ", value))
		}
	}()
	c := newWorld(rt)
	if err := run(ctx, c); err != nil {
		rt.Abort(1, err.Error())
	}
	if err := c.Finalize(ctx); err != nil && !errors.Is(err, ErrFinalized) {
		rt.Abort(1, err.Error())
	}
}

// Init joins the job and returns the communicator of all the job's ranks. It is for programs that
// cannot use [Main]. A process calls Init once, and must call [Comm.Finalize] before it exits, or
// the job fails.
func Init(ctx context.Context) (*Comm, error) {
	rt, err := rank.Start(ctx)
	if err != nil {
		return nil, callError("Init", err)
	}
	return newWorld(rt), nil
}

// Finalize waits until every rank of the job has called it, and then leaves the job. Operations
// that are still unfinished by then, and all later operations, end with [ErrFinalized]. The exception
// is a nonblocking call on a file, for which Finalize waits first, until ctx ends. So a collective one
// that some rank never joins makes the job stall.
func (c *Comm) Finalize(ctx context.Context) error {
	if err := c.checkRuntime(); err != nil {
		return callError("Finalize", err)
	}
	return callError("Finalize", c.runtime.Finalize(ctx))
}

// Abort ends every rank of the job, and makes gorun exit with code. It does not
// return. A code outside 1 to 255, which a shell might take for success, becomes 1.
func (c *Comm) Abort(code int) {
	if code < 1 || code > 255 {
		code = 1
	}
	if c.isNil() {
		// Without a runtime this ends only the process. Gorun then ends the other ranks, as it does
		// after any failure.
		new(rank.Runtime).Abort(code, "mpi: Abort on a nil communicator")
	}
	c.runtime.Abort(code, "")
}
