// Taskfarm counts primes on workers that keep being killed, and gets the right answer:
//
//	gorun -n 5 --keep-going ./examples/taskfarm
//
// Rank 0 hands out ranges of numbers. When a worker dies, its range goes to another.
package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"syscall"

	"github.com/gorun-mpi/mpi"
)

const (
	tasks, taskLength = 50, 2000
	primesBelow100000 = 9592
	noMore            = -1
)

func countPrimes(task int) (count int) {
	for n := task * taskLength; n < (task+1)*taskLength; n++ {
		if big.NewInt(int64(n)).ProbablyPrime(0) { // exact for numbers this small
			count++
		}
	}
	return count
}

func work(ctx context.Context, c *mpi.Comm) error {
	for done, task := 0, []int{0}; ; done++ {
		if _, err := mpi.Recv(ctx, c, task, 0, 0); err != nil || task[0] == noMore {
			return err
		}
		if c.Rank()%2 == 0 && done == c.Rank()/2 { // the even ranks are unlucky
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}
		if err := mpi.Send(ctx, c, []int{countPrimes(task[0])}, 0, 0); err != nil {
			return err
		}
	}
}

type outcome struct {
	count int
	err   error
}

// employ keeps one worker busy. If that dies, its task goes back in the queue.
func employ(ctx context.Context, c *mpi.Comm, worker int, queue chan int, outcomes chan<- outcome) {
	for task := range queue {
		count := []int{0}
		_, err := mpi.Sendrecv(ctx, c, []int{task}, worker, 0, count, worker, 0)
		if err != nil {
			queue <- task
		}
		if outcomes <- (outcome{count[0], err}); err != nil {
			return
		}
	}
}

func manage(ctx context.Context, c *mpi.Comm) error {
	queue, outcomes := make(chan int, tasks), make(chan outcome)
	for task := range tasks {
		queue <- task
	}
	for worker := 1; worker < c.Size(); worker++ {
		go employ(ctx, c, worker, queue, outcomes)
	}
	total := 0
	for left, workers := tasks, c.Size()-1; left > 0; {
		if workers == 0 {
			return errors.New("there are no workers: run at least 2 ranks")
		}
		switch o := <-outcomes; {
		case errors.Is(o.err, mpi.ErrPeerFailed):
			workers--
		case o.err != nil:
			return o.err
		default:
			total, left = total+o.count, left-1
		}
	}
	close(queue)
	for worker := 1; worker < c.Size(); worker++ {
		if err := mpi.Send(ctx, c, []int{noMore}, worker, 0); err != nil && !errors.Is(err, mpi.ErrPeerFailed) {
			return err
		}
	}
	if total != primesBelow100000 {
		return fmt.Errorf("counted %d primes, and there are %d", total, primesBelow100000)
	}
	fmt.Printf("ok: %d primes below %d, although ranks %v died\n", total, tasks*taskLength, c.Failed())
	return nil
}

func main() {
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 0 {
			return manage(ctx, c)
		}
		return work(ctx, c)
	})
}
