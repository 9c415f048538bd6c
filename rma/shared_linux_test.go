//go:build !portable

package rma

import (
	"context"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

func TestASharedWindowLargerThanMemoryIsRefused(t *testing.T) {
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		_, err := AllocSharedWindow[byte](ctx, c, 16<<40)
		if err == nil || c.Rank() == 0 && !strings.Contains(err.Error(), "shared memory") {
			t.Errorf("rank %d got %v", c.Rank(), err)
		}
		return nil
	})
}
