package onesided_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"unsafe"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/mpitest"
	"github.com/gorun-mpi/mpi/rma"
)

// memories are outside any stack, so their addresses hold.
var memories [2][16]byte

func offsetOf(rank, i int) int {
	return int(uintptr(unsafe.Pointer(&memories[rank][i]))) - onesided.LowestAddress
}

func TestOnlyAttachedAddressesAreOpen(t *testing.T) {
	clear(memories[:])
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		w, err := rma.DynamicWindow[byte](ctx, c)
		if err != nil {
			return err
		}
		me := c.Rank()
		own, handles := onesided.Unwrap(w)
		own.OpenAddressSpace(handles[me])
		err = errors.Join(own.Attach(offsetOf(me, 4), 4), own.Attach(offsetOf(me, 0), 4), own.Attach(offsetOf(me, 8), 2), own.Attach(offsetOf(me, 12), 4))
		if own.Attach(offsetOf(me, 9), 2) == nil {
			t.Error("memory was attached twice")
		}
		own.Detach(offsetOf(me, 8))
		if err := errors.Join(err, w.Fence(ctx)); err != nil {
			return err
		}
		for target, h := range handles { // the caller's own accesses are checked too
			put := func(i, n int) error {
				return errors.Join(h.Put(slices.Repeat([]byte{1}, n), offsetOf(target, i)), h.Flush(ctx, false))
			}
			if err := put(2, 4); err != nil {
				return fmt.Errorf("across two adjoining regions: %w", err)
			}
			for _, i := range []int{7, 8, 11} {
				if err := put(i, 2); !errors.Is(err, rma.ErrOutOfRange) {
					return fmt.Errorf("a put at byte %d of rank %d gives %w", i, target, err)
				}
			}
		}
		return w.Free(ctx)
	})
	if want := [16]byte{2: 1, 1, 1, 1}; memories != [2][16]byte{want, want} {
		t.Errorf("the memories hold %v", memories)
	}
}
