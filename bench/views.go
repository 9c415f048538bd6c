package bench

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi"
)

// A stridedShape describes noncontiguous data: runs of run float64s, whose starts are stride
// elements apart.
type stridedShape struct{ run, stride int }

// viewShapes are a column of a matrix, and a face of a three-dimensional grid.
var viewShapes = []stridedShape{{1, 10}, {32, 4 * 34}}

// measureViews returns two latencies for each shape: sent as an mpi.View, and packed and unpacked
// by hand. The two ways alternate in short batches, so that both meet the same state of the
// machine.
func measureViews(ctx context.Context, t *trial) (micros []float64, err error) {
	const roundTrips = 10 // in a batch
	rank, peer := t.c.Rank(), 1-t.c.Rank()
	for _, s := range viewShapes {
		runs := max(t.size/8/s.run, 1)
		grid, packed := make([]float64, runs*s.stride), make([]float64, runs*s.run)
		view := mpi.Strided(grid, runs, s.run, s.stride)
		ways := [2]struct{ send, receive func() error }{{
			func() error { return view.Send(ctx, t.c, peer, 0) },
			func() error { _, err := view.Recv(ctx, t.c, peer, 0); return err },
		}, {
			func() error {
				copyStrided(packed, s.run, grid, s.stride, runs, s.run)
				return mpi.Send(ctx, t.c, packed, peer, 0)
			},
			func() error {
				_, err := mpi.Recv(ctx, t.c, packed, peer, 0)
				copyStrided(grid, s.stride, packed, s.run, runs, s.run)
				return err
			},
		}}
		var times [2]float64
		for i := -t.warmup; i < t.iterations && err == nil; {
			trips := min(roundTrips, t.iterations-i)
			if i < 0 {
				trips = min(roundTrips, -i)
			}
			for w, way := range ways {
				start := now()
				for half := range 2 * trips {
					if half%2 == rank {
						err = errors.Join(err, way.send())
					} else {
						err = errors.Join(err, way.receive())
					}
				}
				if i >= 0 {
					times[w] += t.microsPerIteration(now()-start) / 2
				}
			}
			i += trips
		}
		micros = append(micros, times[:]...)
	}
	return micros, err
}

// copyStrided packs or unpacks by hand, with the loop that a program would write. It copies runs
// runs of run elements each.
func copyStrided(dst []float64, dstStride int, src []float64, srcStride, runs, run int) {
	if run == 1 {
		for i := range runs {
			dst[i*dstStride] = src[i*srcStride]
		}
		return
	}
	for i := range runs {
		copy(dst[i*dstStride:][:run], src[i*srcStride:])
	}
}
