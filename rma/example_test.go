package rma_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/rma"
)

func ExamplePutNotify() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		s, err := rma.Alloc[int](c, 0, 3)
		if err != nil {
			return err
		}
		if err := s.RegisterAll(ctx); err != nil {
			return err
		}
		if c.Rank() == 1 {
			_, _, err := s.WaitNotify(ctx, 0, 1)
			fmt.Println(s.Data())
			return errors.Join(err, s.Delete(ctx))
		}
		r, err := rma.Open[int](c, 1, 0)
		if err != nil {
			return err
		}
		return errors.Join(rma.PutNotify(r, []int{7, 8}, 1, 0, 1), r.Flush(ctx), s.Delete(ctx))
	})
	// Output: [0 7 8]
}

func ExampleWindow() {
	exampletest.Run(4, func(ctx context.Context, c *mpi.Comm) error {
		w, err := rma.AllocWindow[int](ctx, c, 1)
		if err != nil {
			return err
		}
		err = errors.Join(rma.Accumulate(w.At(0), []int{c.Rank()}, 0, mpi.Sum), w.Fence(ctx))
		if c.Rank() == 0 {
			fmt.Println(w.Data())
		}
		return errors.Join(err, w.Free(ctx))
	})
	// Output: [6]
}
