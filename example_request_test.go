package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/exampletest"
)

func ExampleWaitSome() {
	exampletest.Run(4, func(ctx context.Context, c *mpi.Comm) (err error) {
		if c.Rank() != 0 {
			return mpi.Send(ctx, c, []int{10 * c.Rank()}, 0, 0)
		}
		results := make([]int, 3)
		reqs := []mpi.Request{mpi.Irecv(c, results[:1], 1, 0), mpi.Irecv(c, results[1:2], 2, 0), mpi.Irecv(c, results[2:], 3, 0)}
		var done []mpi.Completion
		for left := len(reqs); left > 0 && err == nil; left -= len(done) {
			done, err = mpi.WaitSome(ctx, done[:0], reqs...)
			for _, d := range done {
				fmt.Println(results[d.Index], "from rank", d.Status.Source)
			}
		}
		return err
	})
	// Unordered output:
	// 10 from rank 1
	// 20 from rank 2
	// 30 from rank 3
}

func ExampleRequest_Done() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 1 {
			return mpi.Send(ctx, c, []int{42}, 0, 0)
		}
		result := []int{0}
		req := mpi.Irecv(c, result, 1, 0)
		select {
		case <-req.Done():
		case <-time.After(time.Minute):
			if err := req.Cancel(); err != nil {
				return err
			}
		}
		_, err := req.Wait(ctx)
		fmt.Println(result, err)
		return nil
	})
	// Output: [42] <nil>
}

func ExampleSendrecvReplace() {
	exampletest.Run(3, func(ctx context.Context, c *mpi.Comm) error {
		buf := []int{c.Rank()}
		_, err := mpi.SendrecvReplace(ctx, c, buf, (c.Rank()+1)%3, 0, (c.Rank()+2)%3, 0)
		fmt.Println("rank", c.Rank(), "has", buf)
		return err
	})
	// Unordered output:
	// rank 0 has [2]
	// rank 1 has [0]
	// rank 2 has [1]
}

// Both ranks send a long message before they receive. With Send, that would be a deadlock.
func ExampleBsend() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		buf := make([]byte, 1<<20)
		if err := mpi.Bsend(c, buf, 1-c.Rank(), 0); err != nil {
			return err
		}
		status, err := mpi.Recv(ctx, c, buf, 1-c.Rank(), 0)
		fmt.Println(status.Count)
		return errors.Join(err, c.FlushBuffered(ctx))
	})
	// Output:
	// 1048576
	// 1048576
}

func ExampleAllreduceInit() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		x := []int{1}
		double := mpi.AllreduceInit(c, x, x, mpi.Sum)
		for range 10 {
			if _, err := double.Start().Wait(ctx); err != nil {
				return err
			}
		}
		fmt.Println(x)
		return nil
	})
	// Output:
	// [1024]
	// [1024]
}

// Each goroutine fills a partition, which leaves without waiting for the others.
func ExamplePsendInit() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		buf := make([]int, 6)
		if c.Rank() == 1 {
			_, err := mpi.PrecvInit(c, buf, 1, 0, 0).Start().Wait(ctx)
			fmt.Println(buf)
			return err
		}
		send := mpi.PsendInit(c, buf, 3, 1, 0)
		req := send.Start()
		var workers sync.WaitGroup
		for part := range 3 {
			workers.Go(func() {
				buf[2*part], buf[2*part+1] = part, -part
				_ = send.Ready(part) // the request reports a failure too
			})
		}
		workers.Wait()
		_, err := req.Wait(ctx)
		return err
	})
	// Output: [0 0 1 -1 2 -2]
}

func ExampleAllgatherGob() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		name, err := mpi.ScatterGob(ctx, c, []string{"left", "right"}, 0)
		if err != nil {
			return err
		}
		all, err := mpi.AllgatherGob(ctx, c, map[string]int{name: c.Rank()})
		fmt.Println(all)
		return err
	})
	// Output:
	// [map[left:0] map[right:1]]
	// [map[left:0] map[right:1]]
}

func ExampleIrecvGob() {
	exampletest.Run(2, func(ctx context.Context, c *mpi.Comm) error {
		var words []string
		peer := 1 - c.Rank()
		err := mpi.WaitAll(ctx, mpi.IrecvGob(c, &words, peer, 0), mpi.IsendGob(c, []string{"from", fmt.Sprint(c.Rank())}, peer, 0))
		fmt.Println(words)
		return err
	})
	// Unordered output:
	// [from 0]
	// [from 1]
}
