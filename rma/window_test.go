package rma

import (
	"context"
	"errors"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

func TestAPartDeletedBeforeItIsOpenedIsStale(t *testing.T) {
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		part, err := Alloc[int](c, 0, 1)
		if err != nil {
			return err
		}
		err = part.RegisterAll(ctx)
		if err == nil && c.Rank() == 1 {
			err = part.Delete(ctx)
		}
		err = errors.Join(err, c.Barrier(ctx))
		if err != nil || c.Rank() == 1 {
			return err
		}
		for ctx.Err() == nil && !errors.Is(err, ErrNotRegistered) { // until the revocation arrives
			_, err = Open[int](c, 1, 0)
		}
		w := Window[int]{comm: c}
		if err := w.openParts("AllocWindow", []ID{0, 0}); !errors.Is(err, ErrStale) {
			t.Errorf("got %v, want ErrStale", err)
		}
		return part.Delete(ctx)
	})
}

func TestARegionOfAnotherWindowIsRefused(t *testing.T) {
	mpitest.Run(t, 1, func(ctx context.Context, c *mpi.Comm) error {
		own, ownErr := DynamicWindow[int](ctx, c)
		other, otherErr := DynamicWindow[int](ctx, c)
		region, attachErr := own.Attach(ctx, []int{0})
		if _, err := other.Open(region); !errors.Is(err, mpi.ErrInvalidArgument) {
			t.Errorf("got %v", err)
		}
		return errors.Join(ownErr, otherErr, attachErr, own.Free(ctx), other.Free(ctx))
	})
}
