package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/mpitest"
)

func ExampleSparseExchange() {
	exampletest.Run(4, func(ctx context.Context, c *mpi.Comm) error {
		received, err := mpi.SparseExchange(ctx, c, map[int][]int{c.Rank() / 2: {10 * c.Rank()}})
		fmt.Println("rank", c.Rank(), "got", received)
		return err
	})
	// Unordered output:
	// rank 0 got map[0:[0] 1:[10]]
	// rank 1 got map[2:[20] 3:[30]]
	// rank 2 got map[]
	// rank 3 got map[]
}

// Each rank knows its parent in a tree, and learns of its children.
func ExampleComm_DistGraphCreate() {
	exampletest.Run(4, func(ctx context.Context, c *mpi.Comm) error {
		var edges []mpi.Edge
		var counts []int
		if c.Rank() > 0 {
			edges, counts = []mpi.Edge{{From: c.Rank(), To: (c.Rank() - 1) / 2}}, []int{c.Rank()}
		}
		tree, err := c.DistGraphCreate(ctx, edges)
		if err != nil {
			return err
		}
		_, received, err := mpi.NeighborAlltoallvAlloc(ctx, tree, make([]float64, c.Rank()), counts)
		if children, _ := tree.Neighbors(); len(children) > 0 {
			fmt.Println("rank", c.Rank(), "got", received, "elements from", children)
		}
		return err
	})
	// Unordered output:
	// rank 0 got [1 2] elements from [1 2]
	// rank 1 got [3] elements from [3]
}

// An atmosphere on two ranks and an ocean on three each get the other's total. In a job of two programs, the
// color would be c.AppNum().
func ExampleComm_SplitInter() {
	exampletest.Run(5, func(ctx context.Context, c *mpi.Comm) error {
		color := min(c.Rank()/2, 1)
		other, err := c.SplitInter(ctx, color, 1-color)
		if err != nil {
			return err
		}
		heat, err := mpi.AllreduceValue(ctx, other, []int{10, 1}[color], mpi.Sum)
		if err != nil {
			return err
		}
		both, err := other.Merge(ctx, color == 1)
		if other.Rank() == 0 {
			fmt.Println(other.Size(), "ranks got", heat, "from", other.RemoteSize(), "of all", both.Size())
		}
		return err
	})
	// Unordered output:
	// 2 ranks got 3 from 3 of all 5
	// 3 ranks got 20 from 2 of all 5
}

// A manager ends a worker that has missed its deadline, and goes on without it.
func ExampleComm_Kill() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 1 {
			mpitest.Freeze(c)
		}
		soon, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
		defer cancel()
		_, err := mpi.Recv(soon, c, []int{0}, 1, 0)
		if errors.Is(err, context.DeadlineExceeded) {
			err = c.Kill(ctx, 1)
		}
		fmt.Println("failed:", c.Failed())
		return err
	})
	// Output: failed: [1]
}
