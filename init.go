package mpi

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/gorun-mpi/mpi/internal/rank"
)

// Main joins the job, calls run with the communicator of all its ranks, and
// finalizes. If run returns an error or panics, Main ends the whole job, with
// exit code 1 or 2; otherwise it returns once every rank's run has.
func Main(run func(ctx context.Context, c *Comm) error) {
	ctx := context.Background()
	member, err := rank.Start(ctx)
	if err != nil {
		member.Abort(1, "mpi: Init: "+err.Error())
	}
	defer func() {
		if value := recover(); value != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n\n%s", value, debug.Stack())
			member.Abort(2, fmt.Sprint("panic: ", value))
		}
	}()
	c := newWorld(member)
	if err := run(ctx, c); err != nil {
		member.Abort(1, err.Error())
	}
	if err := c.Finalize(ctx); err != nil && !errors.Is(err, ErrFinalized) {
		member.Abort(1, err.Error())
	}
}

// Init joins the job and returns the communicator of all its ranks. It is for
// programs that cannot use [Main]. A process calls it once, and must call
// [Comm.Finalize] before it exits, or the job fails.
func Init(ctx context.Context) (*Comm, error) {
	member, err := rank.Start(ctx)
	if err != nil {
		return nil, callError("Init", err)
	}
	return newWorld(member), nil
}

// Finalize waits until every rank has called it, and leaves the job. Operations
// that are still unfinished then, and all later ones, end with [ErrFinalized].
func (c *Comm) Finalize(ctx context.Context) error {
	if err := c.checkRank(); err != nil {
		return callError("Finalize", err)
	}
	return callError("Finalize", c.member.Finalize(ctx))
}

// Abort ends every rank of the job, and makes gorun exit with code. It does not
// return. A code outside 1 to 255, which a shell might take for success, becomes 1.
func (c *Comm) Abort(code int) {
	if code < 1 || code > 255 {
		code = 1
	}
	if c.missing() {
		new(rank.Runtime).Abort(code, "mpi: Abort on a nil communicator") // gorun ends the others, as after any failure
	}
	c.member.Abort(code, "")
}
