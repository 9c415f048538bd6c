package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpiio"
)

// writeCube is one rank of a job. Its arguments are a file, the side of a cube of float64s, the number of
// cuts along each axis, and how often to write the cube. Rank 0 prints the seconds that each write took on
// the slowest rank. twin/writeall.c does the same.
func writeCube(ctx context.Context, c *mpi.Comm, args []string) error {
	numbers := make([]int, len(args)-1)
	for i := range numbers {
		var err error
		if numbers[i], err = strconv.Atoi(args[1+i]); err != nil {
			return err
		}
	}
	side, cuts, writes := numbers[0], numbers[1:4], numbers[4]
	sizes, subsizes, starts := []int{side, side, side}, make([]int, 3), make([]int, 3)
	for dim, rest := 2, c.Rank(); dim >= 0; dim, rest = dim-1, rest/cuts[dim] {
		at := rest % cuts[dim]
		starts[dim] = side * at / cuts[dim]
		subsizes[dim] = side*(at+1)/cuts[dim] - starts[dim]
	}
	cells := make([]float64, subsizes[0]*subsizes[1]*subsizes[2])
	for i := range cells {
		cells[i] = float64(c.Rank())*1e9 + float64(i)
	}

	box := mpiio.At(0).Select(layout.Subarray(sizes, subsizes, starts))
	file, err := mpiio.Open(ctx, c, args[0], os.O_WRONLY|os.O_CREATE)
	if err != nil {
		return err
	}
	for range writes {
		if err := errors.Join(file.Truncate(ctx, 0), c.Barrier(ctx)); err != nil {
			return err
		}
		start := time.Now()
		if err := file.WriteAtAll(ctx, mpi.ViewOf(cells), box); err != nil {
			return err
		}
		longest, err := mpi.AllreduceValue(ctx, c, time.Since(start), mpi.Max)
		if err != nil {
			return err
		}
		if c.Rank() == 0 {
			fmt.Println(longest.Seconds())
		}
	}
	return file.Close(ctx)
}
