// Ring has each rank pass its number to the next rank:
//
//	gorun -n 4 ./examples/ring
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
		// Sendrecv sends and receives at the same time, so the ring cannot deadlock. Both tags are 0.
		if _, err := mpi.Sendrecv(ctx, c, mine, next, 0, got, prev, 0); err != nil {
			return err
		}
		fmt.Printf("rank %d of %d got %d\n", c.Rank(), c.Size(), got[0])
		return nil
	})
}
