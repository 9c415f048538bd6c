// Package bench implements "gorun bench": benchmarks with the method, flags and table layout of the
// OSU micro-benchmarks. The gorun command checks the arguments with [Ranks], and then launches
// itself as a job in which every rank calls [Main]. docs/benchmarks.md says what each benchmark
// measures.
//
// A benchmark is an entry in a table, and a trial is one run of a benchmark at one message size.
// The files that every benchmark uses are:
//
//   - options.go: the flags and the help text
//   - benchmarks.go: the table of benchmarks
//   - trial.go: warm-up and timing
//   - buffers.go, payload.go: a trial's memory, and what is written to and read from it
//   - table.go: the output
//   - turns.go: the mode in which bench/compare drives a job through named pipes
//
// The benchmarks themselves are in:
//
//   - pairs.go, pt2pt.go: latency and bandwidth between pairs of ranks
//   - collectives.go, polling.go, operands.go: collectives
//   - onesided.go: one-sided operations
//   - special.go, latency.go, process.go, views.go: the rest, most of which OSU lacks
//
// bench/compare times some of the benchmarks against other MPIs, for which bench/twin holds the
// same loops in C. A change to what is timed here needs the same change there.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gorun-mpi/mpi"
)

// Main runs one rank of "gorun bench ARGS...", through [mpi.Main].
func Main(args []string) {
	start := now()
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		initTime = now() - start
		if isTurnsCommand(args) {
			return serveTurns(ctx, c, args[1])
		}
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
	if _, err := parseOptions(args); err != nil && !isTurnsCommand(args) {
		return 0, err
	}
	return 2, nil
}

// run runs the benchmark at every size, and stops at the first size that fails validation. Every
// rank calls run, and rank 0 writes the table to out.
func run(ctx context.Context, c *mpi.Comm, o options, out io.Writer) error {
	if err := o.checkRanks(c.Size()); err != nil {
		return err
	}
	if c.Rank() != 0 {
		out = io.Discard
	}
	if _, err := io.WriteString(out, header(o, c.Size()/2)); err != nil {
		return err
	}
	for size := o.minSize; size <= o.maxSize; size = max(1, 2*size) {
		t := newTrial(c, o, size, buffers{})
		figures, damaged, err := t.run(ctx)
		if err := errors.Join(err, t.memory.free(c)); err != nil {
			return err
		}
		if _, err := io.WriteString(out, row(o, size, figures, damaged)); err != nil {
			return err
		}
		if damaged > 0 {
			if c.Rank() != 0 {
				return nil // failing here could end the job before rank 0 has printed
			}
			return fmt.Errorf("validation failed: %d of the messages of %d bytes arrived damaged", damaged, size)
		}
	}
	return nil
}
