// Package bench implements "gorun bench": point-to-point benchmarks with the
// method, flags and table layout of the OSU micro-benchmarks.
//
// The directory twin holds the same benchmarks in C, for any MPI, and the
// command in compare runs both in turns. A change to what is timed here needs
// the same change there.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gorun-mpi/mpi"
)

// Main runs one rank of "gorun bench ARGS...", through [mpi.Main].
func Main(args []string) {
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		o, err := parseOptions(args)
		if err != nil {
			return err
		}
		return run(ctx, c, o, os.Stdout)
	})
}

// Ranks checks args without starting anything, and returns how many ranks to
// launch unless the user chose. If args ask for help, the error wraps
// [flag.ErrHelp].
func Ranks(args []string) (defaultRanks int, err error) {
	if _, err := parseOptions(args); err != nil {
		return 0, err
	}
	return 2, nil
}

// run measures every size. Rank 0 writes the table to out.
func run(ctx context.Context, c *mpi.Comm, o options, out io.Writer) error {
	if err := o.benchmark.checkRanks(c.Size()); err != nil {
		return err
	}
	if c.Rank() != 0 {
		out = io.Discard
	}
	if !o.alloc {
		return sweep(ctx, newExchange(c, o.window, make([]byte, o.bufferBytes()), make([]byte, o.bufferBytes())), o, out)
	}
	send, err := mpi.Alloc[byte](c, o.bufferBytes())
	if err != nil {
		return err
	}
	recv, err := mpi.Alloc[byte](c, o.bufferBytes())
	if err != nil {
		return errors.Join(err, mpi.Free(c, send))
	}
	err = sweep(ctx, newExchange(c, o.window, send, recv), o, out)
	return errors.Join(err, mpi.Free(c, send), mpi.Free(c, recv))
}

func sweep(ctx context.Context, e exchange, o options, out io.Writer) error {
	if _, err := io.WriteString(out, header(o, e.pairs())); err != nil {
		return err
	}
	for e.size = o.minSize; e.size <= o.maxSize; e.size = max(1, 2*e.size) {
		rate, err := measure(ctx, e, o)
		if err != nil {
			return err
		}
		wrong := 0
		if o.validate {
			if wrong, err = validate(ctx, e, o); err != nil {
				return err
			}
		}
		if _, err := io.WriteString(out, row(o, e.size, rate, wrong)); err != nil {
			return err
		}
		if wrong > 0 {
			if e.c.Rank() != 0 {
				return nil // failing here could end the job before rank 0 has printed
			}
			return fmt.Errorf("validation failed: %d of the messages of %d bytes arrived damaged", wrong, e.size)
		}
	}
	return nil
}

// measure returns the messages a second that the leading ranks sent together.
func measure(ctx context.Context, e exchange, o options) (rate float64, err error) {
	if o.multiple {
		e.stride = e.size
	}
	if o.fresh {
		e.payload = &fresh{}
	}
	e.touchBuffers()
	effort := o.effortAt(e.size)
	if err := warmUp(ctx, &e, o.benchmark, effort.warmup); err != nil {
		return 0, err
	}

	start := time.Now()
	if err := o.benchmark.iterate(ctx, &e, effort.iterations); err != nil {
		return 0, err
	}
	seconds := []float64{0}
	if e.leads {
		seconds[0] = time.Since(start).Seconds()
	}

	err = mpi.Allreduce(ctx, e.c, seconds, seconds, mpi.Sum)
	pairs := float64(e.pairs())
	return pairs * float64(effort.iterations*e.window) / (seconds[0] / pairs), err
}

func warmUp(ctx context.Context, e *exchange, b benchmark, iterations int) error {
	if err := e.c.Barrier(ctx); err != nil {
		return err
	}
	if err := b.iterate(ctx, e, iterations); err != nil {
		return err
	}
	if e.pairs() > 1 {
		return e.c.Barrier(ctx) // rates add up only if the pairs run at the same time
	}
	return nil
}

// validate repeats the iterations untimed, so that checking leaves the figures
// alone, and returns how many messages arrived damaged in the whole job.
func validate(ctx context.Context, e exchange, o options) (wrong int, err error) {
	p := &pattern{rank: e.c.Rank(), peer: e.peer}
	e.stride, e.payload = e.size, p
	if err := o.benchmark.iterate(ctx, &e, o.effortAt(e.size).iterations); err != nil {
		return 0, err
	}
	total := []int{p.wrong}
	err = mpi.Allreduce(ctx, e.c, total, total, mpi.Sum)
	return total[0], err
}
