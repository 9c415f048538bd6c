package npy_test

import (
	"context"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/npy"
)

// Three ranks save a column each, and two ranks load a row each.
func Example() {
	name, remove := exampletest.TempFile("state.npy")
	defer remove()
	shape := []int{2, 3}
	exampletest.Run(3, func(ctx context.Context, c *mpi.Comm) error {
		column := []float64{float64(c.Rank()), 10 + float64(c.Rank())}
		return npy.Save(ctx, c, name, shape, mpi.ViewOf(column), layout.Subarray(shape, []int{2, 1}, []int{0, c.Rank()}))
	})
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		row := make([]float64, 3)
		err := npy.Load(ctx, c, name, shape, mpi.ViewOf(row), layout.Layout{}) // in rank order
		fmt.Println("rank", c.Rank(), "has", row)
		return err
	})
	// Unordered output:
	// rank 0 has [0 1 2]
	// rank 1 has [10 11 12]
}
