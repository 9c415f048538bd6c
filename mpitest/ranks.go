package mpitest

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// A goroutineRank tells when a rank is out of the job: its goroutine has ended, or it was killed.
type goroutineRank struct {
	ctx   context.Context // the rank's own
	leave func()          // ends ctx, and closes left
	left  chan struct{}
}

// graceForKilled is how long Run waits for the goroutines of killed ranks. One that is hung in the
// program's own code cannot be ended, and is left behind.
const graceForKilled = time.Second

// runRanks runs each rank on a goroutine, until all have ended or been killed. It calls fail for a rank
// that fails while it is alive.
func runRanks(ctx context.Context, job *rank.InProcessJob, ranks []goroutineRank,
	program func(context.Context, *mpi.Comm) error, fail func(error),
) {
	for i, rt := range job.Runtimes {
		own, cancel := context.WithCancel(rank.WithRuntime(ctx, rt))
		left := make(chan struct{})
		ranks[i] = goroutineRank{own, sync.OnceFunc(func() { cancel(); close(left) }), left}
	}
	var goroutines sync.WaitGroup
	for i, r := range ranks {
		goroutines.Go(func() {
			defer r.leave()
			runRank(r.ctx, program, func(err error) {
				if !job.Dead(i) {
					fail(fmt.Errorf("rank %d: %w", i, err))
				}
			})
		})
	}
	for _, r := range ranks {
		<-r.left
	}
	job.End()
	ended := make(chan struct{})
	go func() {
		goroutines.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(graceForKilled):
	}
}

// runRank runs one rank, and calls fail if the rank returns an error, panics or ends its goroutine.
func runRank(ctx context.Context, program func(context.Context, *mpi.Comm) error, fail func(error)) {
	err := errors.New("its goroutine ended without returning, as by t.Fatal")
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
		}
		if err != nil {
			fail(err)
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
