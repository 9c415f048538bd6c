// Taskfarm counts primes on workers that keep being killed, and gets the right answer:
//
//	gorun -n 5 --keep-going ./examples/taskfarm
//
// Rank 0 hands out ranges of numbers. When a worker dies, its range goes to another worker.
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
	noMore            = -1 // sent in place of a task, to stop a worker
)

func countPrimes(task int) (count int) {
	for n := task * taskLength; n < (task+1)*taskLength; n++ {
		if big.NewInt(int64(n)).ProbablyPrime(0) { // exact for numbers this small
			count++
		}
	}
	return count
}

// runWorker receives tasks from rank 0 and answers each with its count of primes, until rank 0
// sends noMore.
func runWorker(ctx context.Context, c *mpi.Comm) error {
	for done, task := 0, []int{0}; ; done++ {
		if _, err := mpi.Recv(ctx, c, task, 0, 0); err != nil || task[0] == noMore {
			return err
		}
		if c.Rank()%2 == 0 && done == c.Rank()/2 { // each even rank kills itself after a few tasks
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}
		if err := mpi.Send(ctx, c, []int{countPrimes(task[0])}, 0, 0); err != nil {
			return err
		}
	}
}

// An outcome is a task's count of primes, or the error from the worker that had the task.
type outcome struct {
	count int
	err   error
}

// feedWorker runs on rank 0, in one goroutine for each worker. It sends tasks from the queue to the
// worker, one at a time. If the worker dies, feedWorker puts the task back in the queue and
// returns.
func feedWorker(ctx context.Context, c *mpi.Comm, worker int, queue chan int, outcomes chan<- outcome) {
	for task := range queue {
		count := []int{0}
		_, err := mpi.Sendrecv(ctx, c, []int{task}, worker, 0, count, worker, 0)
		if err != nil {
			queue <- task
		}
		outcomes <- outcome{count[0], err}
		if err != nil {
			return
		}
	}
}

// runManager has the workers do all the tasks, stops the surviving workers, and checks the total.
func runManager(ctx context.Context, c *mpi.Comm) error {
	queue, outcomes := make(chan int, tasks), make(chan outcome)
	for task := range tasks {
		queue <- task
	}
	for worker := 1; worker < c.Size(); worker++ {
		go feedWorker(ctx, c, worker, queue, outcomes)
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
			total += o.count
			left--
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
			return runManager(ctx, c)
		}
		return runWorker(ctx, c)
	})
}
