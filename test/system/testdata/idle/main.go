// Idle passes 1,000 bytes round a ring, and then does nothing.
package main

import (
	"context"
	"time"

	"github.com/gorun-mpi/mpi"
)

func main() {
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		_, err := mpi.Sendrecv(ctx, c, make([]byte, 1000), (c.Rank()+1)%c.Size(), 0, make([]byte, 1000), mpi.AnySource, 0)
		time.Sleep(time.Hour)
		return err
	})
}
