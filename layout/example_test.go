package layout_test

import (
	"context"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/layout"
)

func Example() {
	box := layout.Subarray([]int{4, 4}, []int{2, 3}, []int{1, 1})
	exampletest.Run(1, func(ctx context.Context, c *mpi.Comm) error {
		positions := make([]int, 16)
		for i := range positions {
			positions[i] = i
		}
		for _, l := range []layout.Layout{
			box,
			box.Select(layout.Indexed([]int{5, 0})),
			layout.Concat(layout.Range(14, 2), layout.Blocks([]int{0, 8}, []int{1, 2})),
			layout.Strided(2, 1, 4).Repeat(3, 1).Shift(8),
		} {
			got := make([]int, l.Len())
			if err := mpi.Gatherw(ctx, c, mpi.ViewOf(positions).Select(l), []mpi.View{mpi.ViewOf(got)}, 0); err != nil {
				return err
			}
			fmt.Println(got)
		}
		return nil
	})
	// Output:
	// [5 6 7 9 10 11]
	// [11 5]
	// [14 15 0 8 9]
	// [8 12 9 13 10 14]
}
