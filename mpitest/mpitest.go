// Package mpitest runs the ranks of a job as goroutines inside go test, where the race detector,
// the debugger and coverage all see them. A test passes [Run] the function that a program would
// pass to [mpi.Main].
//
// To test recovery, [KillAt] and [FreezeAt] make a rank fail at a chosen call, and [Kill] and [Freeze]
// at any point in the program.
package mpitest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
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
	setting          string // a parameter, in the form of an environment variable; or empty
	fault            fault  // or zero
	failOnUnreceived bool
}

// Param returns an Option that sets a run-time parameter for the job, as gorun's --mca flag does.
func Param(name, value string) Option {
	return Option{setting: params.EnvPrefix + name + "=" + value}
}

// FailOnUnreceived returns an Option that fails the test if a message was sent and never received.
// Without it, Finalize only prints a warning. Messages to and from a rank that was killed do not
// count. Nor do those that Revoke has dropped, or Free: of its freed communicators, a rank keeps the
// messages only of the latest 16.
func FailOnUnreceived() Option { return Option{failOnUnreceived: true} }

// Run starts a new job of n ranks, calls program in one goroutine for each rank, and returns when
// all the calls have returned.
//
// If a rank returns an error, panics, aborts or ends its goroutine, Run ends the operations of the
// other ranks and fails the test. It reports only the first rank to fail. A rank that is killed, by
// this package or by [mpi.Comm.Kill], is no failure: the job goes on, as under gorun --keep-going.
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
	ranks := make([]goroutineRank, n)
	job, err := rank.InProcess(n, settings, rank.InProcessHooks{
		Aborted: func(rank, code int, _ string) { fail(fmt.Errorf("rank %d aborted the job with code %d", rank, code)) },
		Died:    func(rank int) { ranks[rank].leave() },
	})
	if err != nil {
		return fmt.Errorf("mpitest: %w", err)
	}
	faults, err := planFaults(job, options)
	if err != nil {
		return errors.Join(err, job.Close())
	}
	var unreceived error
	if slices.ContainsFunc(options, func(o Option) bool { return o.failOnUnreceived }) {
		job.Finalizing = func() { unreceived = unreceivedError(job.Unreceived()) }
	}
	// After a failure, close the engines: that ends even the calls that were given another context.
	stop := context.AfterFunc(ctx, func() {
		for _, rt := range job.Runtimes {
			_ = rt.Engine.Close(fmt.Errorf("%w: %w", mpi.ErrPeerFailed, context.Cause(ctx)))
		}
		job.End()
	})
	defer stop()

	watching, stopWatching := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		failIfStalled(watching, job, cmp.Or(params.StallAfter.In(settings), defaultStallAfter), fail)
	})
	runRanks(ctx, job, ranks, program, fail)
	stopWatching()
	watcher.Wait()
	if ctx.Err() != nil {
		return errors.Join(context.Cause(ctx), job.Close())
	}
	return errors.Join(unreceived, faults.checkReached(), job.Close())
}

// unreceivedError returns the failure for the messages that each rank has not received, or nil if
// there are none.
func unreceivedError(byRank [][]string) (err error) {
	for rank, lines := range byRank {
		for _, line := range lines {
			err = errors.Join(err, fmt.Errorf("rank %d finished with %s", rank, line))
		}
	}
	return err
}

// defaultStallAfter is how long a job may stand still if mpi_stall_after is not set.
const defaultStallAfter = 10 * time.Second

// failIfStalled watches the ranks until ctx ends. If they all wait and nothing moves for the time
// after, it calls fail with a stall report.
func failIfStalled(ctx context.Context, job *rank.InProcessJob, after time.Duration, fail func(error)) {
	stalled := stall.Await(ctx, after, func() (activities []observe.Activity) {
		for _, rt := range job.Runtimes {
			activity := rt.Activity()
			activity.Waiting = activity.Waiting || job.Dead(rt.Rank) || job.Frozen(rt.Rank)
			activities = append(activities, activity)
		}
		return activities
	})
	if stalled {
		var ranks []stall.Rank
		for _, rt := range job.Runtimes {
			switch {
			case job.Dead(rt.Rank):
				ranks = append(ranks, stall.Rank{Absence: "was killed"})
			case job.Frozen(rt.Rank):
				ranks = append(ranks, stall.Rank{Absence: "is frozen; to go on without it, call Kill on it, or set mpi_shrink_timeout and Shrink"})
			default:
				ranks = append(ranks, stall.Rank{State: new(rt.State())})
			}
		}
		fail(fmt.Errorf("%s\n%s", stall.Headline(after), stall.Report(ranks)))
	}
}
