// Ring has each rank pass its number to the next: gorun -n 4 ./examples/ring
package main

import (
	"context"
	"fmt"

	"github.com/gorun-mpi/mpi"
)

func main() {
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		next, prev := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
		mine, got := []int{c.Rank()}, make([]int, 1)
		if _, err := mpi.Sendrecv(ctx, c, mine, next, 0, got, prev, 0); err != nil {
			return err
		}
		fmt.Printf("rank %d of %d got %d\n", c.Rank(), c.Size(), got[0])
		return nil
	})
}
