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
	damaged    int           // results that validation found damaged
	elapsed    time.Duration // over the timed iterations

	memory      buffers
	bufferCount int   // calls of buffer so far
	allocErr    error // the first failure of mpi.Alloc
}

// A measureFunc runs a trial on one rank, and returns a figure for each column of the table. Every
// rank calls it, and only rank 0's figures are printed.
type measureFunc func(ctx context.Context, t *trial) ([]float64, error)

func newTrial(c *mpi.Comm, o options, size int, memory buffers) *trial {
	e := o.countsAt(size)
	return &trial{options: o, c: c, size: size, iterations: e.iterations, warmup: e.warmup, memory: memory}
}

// run runs the trial. It returns this rank's figures, and how many results validation found damaged
// in the whole job.
func (t *trial) run(ctx context.Context) (figures []float64, damaged int, err error) {
	if err := t.c.Barrier(ctx); err != nil {
		return nil, 0, err
	}
	figures, err = t.benchmark.measure(ctx, t)
	if err != nil || t.allocErr != nil {
		return nil, 0, errors.Join(err, t.allocErr)
	}
	damaged, err = mpi.AllreduceValue(ctx, t.c, t.damaged, mpi.Sum)
	return figures, damaged, err
}

// timed calls iterate for the warm-up and again for the timed iterations, and sets t.elapsed. Every
// rank must call timed, since it has barriers.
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

// microsPerIteration divides total by the number of timed iterations.
func (t *trial) microsPerIteration(total time.Duration) float64 {
	return total.Seconds() * 1e6 / float64(t.iterations)
}

// computeFor keeps the processor busy for d without an MPI call, as a computation would.
func computeFor(d time.Duration) {
	if d > 0 {
		for end := now() + d; now() < end; {
			cpu.Pause()
		}
	}
}

var processStart = time.Now()

// now returns the time since the process started. It reads only the monotonic clock, where time.Now
// would read the wall clock too.
func now() time.Duration { return time.Since(processStart) }
