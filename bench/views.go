package bench

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi"
)

// A strided message has runs of so many float64, which start a stride apart.
type strided struct{ run, stride int }

// A column of a matrix, and a face of a three-dimensional grid.
var stridedShapes = []strided{{1, 10}, {32, 4 * 34}}

// measureViews times a ping-pong of each shape as a view and, in turns with that,
// packed and unpacked by hand.
func measureViews(ctx context.Context, t *trial) (micros []float64, err error) {
	const roundTrips = 10 // in a turn
	rank, peer := t.c.Rank(), 1-t.c.Rank()
	for _, s := range stridedShapes {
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
					times[w] += t.each(now()-start) / 2
				}
			}
			i += trips
		}
		micros = append(micros, times[:]...)
	}
	return micros, err
}

// copyStrided is the loop that a program would write.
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
