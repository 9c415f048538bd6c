// Package mpitest runs the ranks of a job as goroutines inside go test, where the race detector,
// the debugger and coverage all see them. A test passes [Run] the function that a program would
// pass to [mpi.Main].
package mpitest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// An Option changes how [Run] sets up its job.
type Option struct {
	setting string // a parameter, in the form of an environment variable
}

// Param returns an Option that sets a run-time parameter for the job, as gorun's --mca flag does.
func Param(name, value string) Option { return Option{params.EnvPrefix + name + "=" + value} }

// Run starts a new job of n ranks, calls program in one goroutine for each rank, and returns when
// all the calls have returned.
//
// If a rank returns an error, panics, aborts or ends its goroutine, Run ends the operations of the
// other ranks and fails the test. It reports only the first rank to fail.
//
// If every rank is waiting and nothing moves for ten seconds, or for the time in the parameter
// mpi_stall_after, Run fails the test with a report of who waits for whom.
func Run(t testing.TB, n int, program func(ctx context.Context, c *mpi.Comm) error, options ...Option) {
	t.Helper()
	if err := run(t.Context(), n, program, options); err != nil {
		t.Fatal(err)
	}
}

// run does the work of Run, and returns the job's first failure. That failure is the cause with
// which the ranks' context is cancelled.
func run(ctx context.Context, n int, program func(context.Context, *mpi.Comm) error, options []Option) error {
	if n < 1 {
		return fmt.Errorf("mpitest: a job needs at least one rank, not %d", n)
	}
	env := os.Environ()
	for _, option := range options {
		env = append(env, option.setting)
	}
	settings, err := params.FromEnv(env)
	if err != nil {
		return fmt.Errorf("mpitest: %w", err)
	}

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	runtimes, err := rank.InProcess(n, settings, func(rank, code int, _ string) {
		fail(fmt.Errorf("rank %d aborted the job with code %d", rank, code))
	})
	if err != nil {
		return fmt.Errorf("mpitest: %w", err)
	}
	// After a failure, close the engines: that ends even the calls that were given another context.
	stop := context.AfterFunc(ctx, func() {
		for _, rt := range runtimes {
			_ = rt.Engine.Close(fmt.Errorf("%w: %w", mpi.ErrPeerFailed, context.Cause(ctx)))
		}
	})
	defer stop()

	watching, stopWatching := context.WithCancel(ctx)
	var ranks, watcher sync.WaitGroup
	watcher.Go(func() {
		failIfStalled(watching, runtimes, cmp.Or(params.StallAfter.In(settings), defaultStallAfter), fail)
	})
	for _, rt := range runtimes {
		ranks.Go(func() { runRank(rank.WithRuntime(ctx, rt), rt.Rank, program, fail) })
	}
	ranks.Wait()
	stopWatching()
	watcher.Wait()
	return errors.Join(context.Cause(ctx), rank.CloseAll(runtimes))
}

// defaultStallAfter is how long a job may stand still if mpi_stall_after is not set.
const defaultStallAfter = 10 * time.Second

// failIfStalled watches the ranks until ctx ends. If they all wait and nothing moves for the time
// after, it calls fail with a stall report.
func failIfStalled(ctx context.Context, runtimes []*rank.Runtime, after time.Duration, fail func(error)) {
	stalled := stall.Await(ctx, after, func() (activities []observe.Activity) {
		for _, rt := range runtimes {
			activities = append(activities, rt.Activity())
		}
		return activities
	})
	if stalled {
		var ranks []stall.Rank
		for _, rt := range runtimes {
			ranks = append(ranks, stall.Rank{State: new(rt.State())})
		}
		fail(fmt.Errorf("%s\n%s", stall.Headline(after), stall.Report(ranks)))
	}
}

// runRank runs one rank, and calls fail if the rank returns an error, panics or ends its goroutine.
func runRank(ctx context.Context, rank int, program func(context.Context, *mpi.Comm) error, fail func(error)) {
	err := errors.New("its goroutine ended without returning, as by t.Fatal")
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
		}
		if err != nil {
			fail(fmt.Errorf("rank %d: %w", rank, err))
		}
	}()
	err = initRunFinalize(ctx, program)
}

// initRunFinalize is mpi.Main for one rank of the test's job. Init finds the rank's runtime in ctx.
// The program may have finalized already, which is no error.
func initRunFinalize(ctx context.Context, program func(context.Context, *mpi.Comm) error) error {
	c, err := mpi.Init(ctx)
	if err != nil {
		return err
	}
	if err := program(ctx, c); err != nil {
		return err
	}
	if err := c.Finalize(ctx); !errors.Is(err, mpi.ErrFinalized) {
		return err
	}
	return nil
}
