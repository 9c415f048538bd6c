package bench

import (
	"context"
	"errors"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A trial is one rank's part in a benchmark at one size.
type trial struct {
	options
	c          *mpi.Comm
	size       int
	iterations int
	warmup     int
	wrong      int // results that validation found damaged

	allocated [][]byte
	allocErr  error
}

// A measurer returns a figure for each column. Only rank 0's are printed.
type measurer func(ctx context.Context, t *trial) ([]float64, error)

// buffer returns memory that has pages of its own. Memory that was never written
// is one shared page of zeros, which is unrealistically quick to read.
func (t *trial) buffer(bytes int) (b []byte) {
	if t.alloc && t.allocErr == nil {
		b, t.allocErr = mpi.Alloc[byte](t.c, bytes)
		t.allocated = append(t.allocated, b)
	}
	if b == nil {
		b = make([]byte, bytes, bytes+8)[:bytes:bytes] // aligned for any element
	}
	for i := range b {
		b[i] = 0xff
	}
	return b
}

// each returns the microseconds for one iteration.
func (t *trial) each(total time.Duration) float64 {
	return total.Seconds() * 1e6 / float64(t.iterations)
}

// try measures one size, and returns how many results were wrong in the whole job.
func try(ctx context.Context, c *mpi.Comm, o options, size int) (figures []float64, wrong int, err error) {
	e := o.effortAt(size)
	t := &trial{options: o, c: c, size: size, iterations: e.iterations, warmup: e.warmup}
	if err := c.Barrier(ctx); err != nil {
		return nil, 0, err
	}
	if figures, err = o.benchmark.measure(ctx, t); err != nil || t.allocErr != nil {
		return nil, 0, errors.Join(err, t.allocErr)
	}
	for _, b := range t.allocated {
		err = errors.Join(err, mpi.Free(c, b))
	}
	wrong, sumErr := mpi.AllreduceValue(ctx, c, t.wrong, mpi.Sum)
	return figures, wrong, errors.Join(err, sumErr)
}

// busyFor keeps the processor, as a computation would.
func busyFor(d time.Duration) {
	if d > 0 {
		for end := now() + d; now() < end; {
			cpu.Pause()
		}
	}
}
