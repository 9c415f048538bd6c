// Library is a program that uses the real library. Its rank 1 fails in the way that the argument
// names, while the other ranks wait for it in a barrier.
package main

import (
	"context"
	"errors"
	"os"
	"syscall"

	"github.com/gorun-mpi/mpi"
)

func main() {
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		if err := c.Barrier(ctx); err != nil {
			return err
		}
		if c.Rank() == 1 {
			switch os.Args[1] {
			case "error":
				return errors.New("out of cheese")
			case "panic":
				go func() { panic("out of cheese") }()
				select {}
			case "abort":
				c.Abort(9)
			case "leave":
				os.Exit(0)
			case "kill":
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			}
		}
		return c.Barrier(ctx)
	})
}
