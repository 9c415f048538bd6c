// Library has rank 1 fail as its argument says, while the other ranks wait for it.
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
