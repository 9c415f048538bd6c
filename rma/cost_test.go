package rma

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/mpitest"
)

// manyWindows makes n windows, calls meanwhile while they all exist, and frees them.
func manyWindows(ctx context.Context, c *mpi.Comm, n int, meanwhile func()) (err error) {
	windows := make([]*Window[int], n)
	for i := range windows {
		windows[i], err = AllocWindow[int](ctx, c, 1)
		if err != nil {
			return err
		}
	}
	meanwhile()
	for _, w := range windows {
		err = errors.Join(err, w.At(0).Notify(Notifications-1, 1), w.Free(ctx))
	}
	return err
}

// Most of what a window can cost is getting pages from the system, so a small one must need few
// bytes.
func TestASmallWindowTakesLittleSharedMemory(t *testing.T) {
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		const n = 100
		rt, _ := rank.Unwrap(c)
		err := manyWindows(ctx, c, n, func() {
			if each := rt.Heap.Used() / n; each > 256 {
				t.Errorf("a window takes %d bytes", each)
			}
		})
		if left := rt.Heap.Used(); left != 0 {
			t.Errorf("%d bytes are left", left)
		}
		return err
	})
}

func BenchmarkManyWindows(b *testing.B) {
	for _, n := range []int{10_000, 30_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				mpitest.Run(b, 1, func(ctx context.Context, c *mpi.Comm) error { return manyWindows(ctx, c, n, func() {}) })
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/window")
		})
	}
}

func TestIdleRegionsCostAFlushNothing(t *testing.T) {
	mpitest.Run(t, 1, func(ctx context.Context, c *mpi.Comm) error {
		w, err := DynamicWindow[int](ctx, c)
		for i := 0; i < 1000 && err == nil; i++ {
			var region Region
			if region, err = w.Attach(ctx, []int{0}); err == nil {
				_, err = w.Open(region)
			}
		}
		if err != nil {
			return err
		}
		if n := testing.AllocsPerRun(100, func() { err = errors.Join(err, w.flushRank(ctx, 0, false)) }); n > 0 {
			t.Errorf("a flush allocates %v times", n)
		}
		return errors.Join(err, w.Free(ctx))
	})
}
