// Package mpitest runs the ranks of a job as goroutines inside go test, where
// the race detector, the debugger and coverage all see them.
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
	setting string
}

// Param sets a parameter, as gorun's --mca does.
func Param(name, value string) Option { return Option{params.EnvPrefix + name + "=" + value} }

// Run calls program in n goroutines, each with its own view of a new job, and
// returns when all have. If one returns an error, panics, aborts or ends its
// goroutine, Run ends the operations of the others and fails the test, naming
// only that first one.
//
// A job in which every rank waits, and nothing moves for ten seconds or the
// parameter mpi_stall_after, fails the test with a report of who waits for whom.
func Run(t testing.TB, n int, program func(ctx context.Context, c *mpi.Comm) error, options ...Option) {
	t.Helper()
	if err := run(t.Context(), n, program, options); err != nil {
		t.Fatal(err)
	}
}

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
	members, err := rank.InProcess(n, settings, func(rank, code int, _ string) {
		fail(fmt.Errorf("rank %d aborted the job with code %d", rank, code))
	})
	if err != nil {
		return fmt.Errorf("mpitest: %w", err)
	}
	// Closing reaches even the calls that were given some other context.
	stop := context.AfterFunc(ctx, func() {
		for _, m := range members {
			_ = m.Engine.Close(fmt.Errorf("%w: %w", mpi.ErrPeerFailed, context.Cause(ctx)))
		}
	})
	defer stop()

	watching, stopWatching := context.WithCancel(ctx)
	var ranks, watcher sync.WaitGroup
	watcher.Go(func() { failIfStuck(watching, members, cmp.Or(params.StallAfter.In(settings), stuckAfter), fail) })
	for _, m := range members {
		ranks.Go(func() { runRank(rank.WithRuntime(ctx, m), m.Rank, program, fail) })
	}
	ranks.Wait()
	stopWatching()
	watcher.Wait()
	return errors.Join(context.Cause(ctx), rank.CloseAll(members))
}

const stuckAfter = 10 * time.Second

func failIfStuck(ctx context.Context, members []*rank.Runtime, after time.Duration, fail func(error)) {
	stuck := stall.Await(ctx, after, false, func() (pulses []observe.Activity) {
		for _, m := range members {
			pulses = append(pulses, m.Activity())
		}
		return pulses
	})
	if stuck {
		var ranks []stall.Rank
		for _, m := range members {
			ranks = append(ranks, stall.Rank{State: new(m.State())})
		}
		fail(fmt.Errorf("%s\n%s", stall.Headline(after), stall.Report(ranks)))
	}
}

func runRank(ctx context.Context, rank int, work func(context.Context, *mpi.Comm) error, fail func(error)) {
	err := errors.New("its goroutine ended without returning, as by t.Fatal")
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
		}
		if err != nil {
			fail(fmt.Errorf("rank %d: %w", rank, err))
		}
	}()
	err = initAndWork(ctx, work)
}

func initAndWork(ctx context.Context, work func(context.Context, *mpi.Comm) error) error {
	c, err := mpi.Init(ctx)
	if err != nil {
		return err
	}
	if err := work(ctx, c); err != nil {
		return err
	}
	if err := c.Finalize(ctx); !errors.Is(err, mpi.ErrFinalized) {
		return err
	}
	return nil
}
