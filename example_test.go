package mpi_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
)

func ExampleMain() {
	mpi.Main(func(_ context.Context, c *mpi.Comm) error {
		fmt.Println("rank", c.Rank(), "of", c.Size()) // without gorun, it is a job of one rank
		return nil
	})
	// Output: rank 0 of 1
}

func ExampleSend() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 0 {
			return mpi.Send(ctx, c, []float64{1.5, 2.5}, 1, 7)
		}
		buf := make([]float64, 4)
		status, err := mpi.Recv(ctx, c, buf, mpi.AnySource, mpi.AnyTag)
		fmt.Println(buf[:status.Count], "from rank", status.Source, "with tag", status.Tag)
		return err
	})
	// Output: [1.5 2.5] from rank 0 with tag 7
}

func ExampleWaitAll() {
	exampletest.Run(3, func(ctx context.Context, c *mpi.Comm) error {
		next, previous, got := (c.Rank()+1)%3, (c.Rank()+2)%3, []int{0}
		err := mpi.WaitAll(ctx, mpi.Irecv(c, got, previous, 0), mpi.Isend(c, []int{c.Rank()}, next, 0))
		fmt.Println("rank", c.Rank(), "got", got[0])
		return err
	})
	// Unordered output:
	// rank 0 got 2
	// rank 1 got 0
	// rank 2 got 1
}

func ExampleRecvAlloc() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 0 {
			return mpi.Send(ctx, c, []byte("of any length"), 1, 0)
		}
		text, _, err := mpi.RecvAlloc[byte](ctx, c, 0, 0)
		fmt.Printf("%s\n", text)
		return err
	})
	// Output: of any length
}

func ExampleIsendTracked() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 1 {
			_, _ = mpi.Recv(ctx, c, make([]int, 1), 0, 0) // too short
			return nil
		}
		sent, delivered := mpi.IsendTracked(c, []int{1, 2}, 1, 0)
		_, err := delivered.Wait(ctx)
		fmt.Println(errors.Is(err, mpi.ErrTruncated))
		return sent.Free()
	})
	// Output: true
}

func ExampleAllreduce() {
	exampletest.Run(4, func(ctx context.Context, c *mpi.Comm) error {
		sums := []int{1, c.Rank()}
		err := mpi.Allreduce(ctx, c, sums, sums, mpi.Sum)
		if c.Rank() == 0 {
			fmt.Println(sums)
		}
		return err
	})
	// Output: [4 6]
}

func ExampleComm_Split() {
	exampletest.Run(5, func(ctx context.Context, c *mpi.Comm) error {
		half, err := c.Split(ctx, c.Rank()%2, 0)
		if err != nil {
			return err
		}
		members, _, err := mpi.GathervAlloc(ctx, half, []int{c.Rank()}, 0)
		if half.Rank() == 0 {
			fmt.Println(members)
		}
		return errors.Join(err, half.Free())
	})
	// Unordered output:
	// [0 2 4]
	// [1 3]
}

func ExampleStrided() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 0 {
			matrix := []int{
				1, 2, 3,
				4, 5, 6,
			}
			return mpi.Strided(matrix[1:], 2, 1, 3).Send(ctx, c, 1, 0)
		}
		column := make([]int, 2)
		_, err := mpi.Recv(ctx, c, column, 0, 0)
		fmt.Println(column)
		return err
	})
	// Output: [2 5]
}
