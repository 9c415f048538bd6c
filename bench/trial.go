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
	wrong      int           // results that validation found damaged
	elapsed    time.Duration // over the timed iterations

	memory   buffers
	taken    int // buffers so far
	allocErr error
}

// A measurer returns a figure for each column. Only rank 0's are printed.
type measurer func(ctx context.Context, t *trial) ([]float64, error)

func newTrial(c *mpi.Comm, o options, size int, memory buffers) *trial {
	e := o.effortAt(size)
	return &trial{options: o, c: c, size: size, iterations: e.iterations, warmup: e.warmup, memory: memory}
}

// run measures, and returns how many results were wrong in the whole job.
func (t *trial) run(ctx context.Context) (figures []float64, wrong int, err error) {
	if err := t.c.Barrier(ctx); err != nil {
		return nil, 0, err
	}
	if figures, err = t.benchmark.measure(ctx, t); err != nil || t.allocErr != nil {
		return nil, 0, errors.Join(err, t.allocErr)
	}
	wrong, err = mpi.AllreduceValue(ctx, t.c, t.wrong, mpi.Sum)
	return figures, wrong, err
}

// timed runs the warm-up and then the timed iterations, and sets t.elapsed.
// Every rank must call it.
func (t *trial) timed(ctx context.Context, iterate func(iterations int) error) error {
	if err := t.c.Barrier(ctx); err != nil {
		return err
	}
	err := iterate(t.warmup)
	if err == nil && t.c.Size() > 2 {
		err = t.c.Barrier(ctx) // the rates of pairs add up only if they run at the same time
	}
	if err != nil {
		return err
	}
	start := now()
	err = iterate(t.iterations)
	t.elapsed = now() - start
	return err
}

// each returns the microseconds for one iteration.
func (t *trial) each(total time.Duration) float64 {
	return total.Seconds() * 1e6 / float64(t.iterations)
}

// busyFor keeps the processor, as a computation would.
func busyFor(d time.Duration) {
	if d > 0 {
		for end := now() + d; now() < end; {
			cpu.Pause()
		}
	}
}
