// Ring passes each rank's number to the next and prints what it got. Given an
// argument, the last rank misbehaves in that way while the others wait for any rank.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/gorun-mpi/mpi"
)

func main() { mpi.Main(run) }

func run(ctx context.Context, c *mpi.Comm) error {
	rank, size := c.Rank(), c.Size()
	got := make([]int, 1)
	if len(os.Args) == 1 {
		_, err := mpi.Sendrecv(ctx, c, []int{rank}, (rank+1)%size, 0, got, (rank+size-1)%size, 0)
		fmt.Printf("rank %d of %d got %d\n", rank, size, got[0])
		return err
	}
	fmt.Println("joined")
	if rank == size-1 {
		switch os.Args[1] {
		case "abort":
			c.Abort(7)
		case "fail":
			return errors.New("out of cheese")
		case "die":
			return syscall.Kill(os.Getpid(), syscall.SIGKILL)
		case "wait":
		}
	}
	_, err := mpi.Recv(ctx, c, got, mpi.AnySource, 0)
	return err
}
