package rma_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/rma"
)

func ExampleFetchAndOp() {
	exampletest.Run(4, func(ctx context.Context, c *mpi.Comm) error {
		w, err := rma.AllocWindow[float64](ctx, c, 1)
		if err != nil {
			return err
		}
		all, err := w.LockAll(ctx)
		if err != nil {
			return err
		}
		_, err = rma.FetchAndOp(ctx, w.At(0), float64(c.Rank())/2, 0, mpi.Max)
		if err := errors.Join(err, all.Unlock(ctx), w.Fence(ctx)); err != nil {
			return err
		}
		if c.Rank() == 1 {
			best := []float64{0}
			_, err = rma.RgetAccumulate(w.At(0), nil, best, 0, rma.NoOp).Wait(ctx) // an atomic read
			fmt.Println(best)
		}
		return errors.Join(err, w.Free(ctx))
	})
	// Output: [1.5]
}

// Rank 0 writes a column of rank 1's matrix. No other rank would have to take part.
func ExampleWindow_Post() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		w, err := rma.AllocWindow[int](ctx, c, 6)
		if err != nil {
			return err
		}
		if c.Rank() == 1 {
			err = errors.Join(w.Post(0), w.Wait(ctx))
			fmt.Println(w.Data())
		} else if err = w.Start(ctx, 1); err == nil {
			err = errors.Join(rma.PutView(w.At(1), mpi.ViewOf([]int{7, 8}), layout.Strided(2, 1, 3).Shift(1)), w.Complete(ctx))
		}
		return errors.Join(err, w.Free(ctx))
	})
	// Output: [0 7 0 0 8 0]
}

func ExampleDynamicWindow() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		w, err := rma.DynamicWindow[int](ctx, c)
		if err != nil {
			return err
		}
		region := make([]rma.Region, 1)
		if c.Rank() == 0 {
			region[0], err = w.Attach(ctx, []int{1, 2, 3})
		}
		if err := errors.Join(err, mpi.Bcast(ctx, c, region, 0)); err != nil {
			return err
		}
		r, err := w.Open(region[0])
		if err != nil {
			return err
		}
		got := make([]int, 2)
		_, err = rma.Rget(r, got, 1).Wait(ctx)
		fmt.Println(got)
		return errors.Join(err, w.Free(ctx))
	})
	// Output:
	// [2 3]
	// [2 3]
}

func ExampleAllocSharedWindow() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		host, err := c.SplitByHost(ctx)
		if err != nil {
			return err
		}
		w, err := rma.AllocSharedWindow[int](ctx, host, 2)
		if err != nil {
			return err
		}
		w.Data()[0] = 10 + host.Rank()
		if err := w.Fence(ctx); err != nil {
			return err
		}
		theirs, err := w.DataAt(1 - host.Rank())
		fmt.Println("rank", host.Rank(), "sees", theirs)
		return errors.Join(err, w.Free(ctx))
	})
	// Unordered output:
	// rank 0 sees [11 0]
	// rank 1 sees [10 0]
}
