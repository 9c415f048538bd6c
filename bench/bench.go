// Package bench implements "gorun bench": benchmarks with the method, flags and
// table layout of the OSU micro-benchmarks.
//
// The command in compare sets some of them against other MPIs, for which the
// directory twin holds the same loops in C. A change to what is timed here needs
// the same change there.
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
		if takesTurns(args) {
			return takeTurns(ctx, c, args[1])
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
	if _, err := parseOptions(args); err != nil && !takesTurns(args) {
		return 0, err
	}
	return 2, nil
}

// run measures every size. Rank 0 writes the table to out.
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
		figures, wrong, err := t.run(ctx)
		if err := errors.Join(err, t.memory.free(c)); err != nil {
			return err
		}
		if _, err := io.WriteString(out, row(o, size, figures, wrong)); err != nil {
			return err
		}
		if wrong > 0 {
			if c.Rank() != 0 {
				return nil // failing here could end the job before rank 0 has printed
			}
			return fmt.Errorf("validation failed: %d of the messages of %d bytes arrived damaged", wrong, size)
		}
	}
	return nil
}
