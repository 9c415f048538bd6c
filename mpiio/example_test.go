package mpiio_test

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpiio"
)

// Each of three ranks writes two columns of a global array, and reads back a row.
func ExampleFile_WriteAtAll() {
	name, remove := exampletest.TempFile("array")
	defer remove()
	exampletest.Run(3, func(ctx context.Context, c *mpi.Comm) error {
		f, err := mpiio.Open(ctx, c, name, os.O_RDWR|os.O_CREATE)
		if err != nil {
			return err
		}
		columns := layout.Subarray([]int{3, 6}, []int{3, 2}, []int{0, 2 * c.Rank()})
		mine := []int32{0, 1, 10, 11, 20, 21}
		for i := range mine {
			mine[i] += 2 * int32(c.Rank())
		}
		if err := f.WriteAtAll(ctx, mpi.ViewOf(mine), mpiio.At(0).Select(columns)); err != nil {
			return err
		}
		row := make([]int32, 6)
		_, err = f.IreadAt(mpi.ViewOf(row), mpiio.At(6*4*int64(c.Rank()))).Wait(ctx)
		fmt.Println(row)
		return errors.Join(err, f.Close(ctx))
	})
	// Unordered output:
	// [0 1 2 3 4 5]
	// [10 11 12 13 14 15]
	// [20 21 22 23 24 25]
}

func ExampleFile_WriteOrdered() {
	name, remove := exampletest.TempFile("log")
	defer remove()
	exampletest.Run(3, func(ctx context.Context, c *mpi.Comm) error {
		f, err := mpiio.Open(ctx, c, name, os.O_WRONLY|os.O_CREATE|os.O_APPEND)
		if err != nil {
			return err
		}
		err = f.WriteOrdered(ctx, mpi.ViewOf(fmt.Appendln(nil, "rank", c.Rank())))
		if err == nil && c.Rank() == 1 {
			err = f.WriteShared(ctx, mpi.ViewOf([]byte("and rank 1 again\n")))
		}
		return errors.Join(err, f.Close(ctx))
	})
	text, _ := os.ReadFile(name)
	fmt.Print(string(text))
	// Output:
	// rank 0
	// rank 1
	// rank 2
	// and rank 1 again
}
