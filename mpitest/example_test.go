package mpitest_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/mpitest"
)

// Rank 1 dies as it begins its second Allreduce, and the others recover. A test passes the same program and
// options to mpitest.Run.
func ExampleKillAt() {
	exampletest.Run(3, func(ctx context.Context, c *mpi.Comm) error {
		for range 3 {
			ranks, err := mpi.AllreduceValue(ctx, c, 1, mpi.Sum)
			if err != nil && !errors.Is(err, mpi.ErrPeerFailed) {
				return err
			}
			if err == nil && c.Rank() == 0 {
				fmt.Println(ranks, "ranks")
			}
			if c, err = c.Shrink(ctx); err != nil { // without a death, that keeps every rank
				return err
			}
		}
		return nil
	}, mpitest.KillAt(1, "Allreduce", 2), mpitest.FailOnUnreceived())
	// Output:
	// 3 ranks
	// 2 ranks
}
