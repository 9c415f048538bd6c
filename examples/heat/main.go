// Heat solves the heat equation on a square plate crossed by hot and cold
// pipes, and draws the temperatures as a PNG:
//
//	gorun -n 4 ./examples/heat
//
// Each rank owns a tile of a Cartesian grid. The result is the same, bit for bit, on any
// number of ranks. With -save the plate also goes to a NumPy file, from which -load goes on, on any
// number of ranks.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/npy"
)

const maxSize = 8192 // rank 0 must hold the whole plate to draw it

// A config holds the command-line flags.
type config struct {
	size, steps int
	tolerance   float64
	output      string
	load, save  string
	timed       bool
}

func main() {
	var cfg config
	flags := flag.NewFlagSet("heat", flag.ContinueOnError)
	flags.SetOutput(io.Discard) // or every rank would print the same complaint
	flags.IntVar(&cfg.size, "size", 400, "`cells` along each side of the plate")
	flags.IntVar(&cfg.steps, "steps", 20000, "the most time steps to take")
	flags.Float64Var(&cfg.tolerance, "tolerance", 1e-4, "stop once every cell changes by less than this in a step; 0 takes all the steps")
	flags.StringVar(&cfg.output, "o", "heat.png", "the PNG `file` to write")
	flags.StringVar(&cfg.load, "load", "", "start from the plate in this .npy `file`, whose size is then the default")
	flags.StringVar(&cfg.save, "save", "", "save the plate in this .npy `file` at the end")
	flags.BoolVar(&cfg.timed, "time", false, "print the time of a step, and how much of it was communication")

	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		switch err := flags.Parse(os.Args[1:]); {
		case errors.Is(err, flag.ErrHelp):
			if c.Rank() == 0 {
				flags.SetOutput(os.Stdout)
				flags.Usage()
			}
			return nil
		case err != nil:
			return fmt.Errorf("%w: see -help", err)
		case flags.NArg() > 0:
			return fmt.Errorf("unexpected argument %q: see -help", flags.Arg(0))
		}
		sizeGiven := false
		flags.Visit(func(f *flag.Flag) { sizeGiven = sizeGiven || f.Name == "size" })
		if cfg.load != "" && !sizeGiven {
			if shape, err := npy.Shape(cfg.load); err == nil && len(shape) == 2 { // else loading says what is wrong
				cfg.size = shape[0]
			}
		}
		return run(ctx, c, cfg)
	})
}

// run solves the equation on all ranks. Rank 0 then writes the picture and prints the outcome.
func run(ctx context.Context, c *mpi.Comm, cfg config) error {
	if err := cfg.check(c); err != nil {
		return err
	}
	t, err := newTile(ctx, c, cfg.size)
	if err != nil {
		return err
	}
	if cfg.load != "" {
		if err := npy.Load(ctx, t.grid.Comm, cfg.load, t.shape(), t.interior(), t.place()); err != nil {
			return err
		}
	}
	if err := c.Barrier(ctx); err != nil { // or one rank's time would include another's setup
		return err
	}
	start := time.Now()
	steps, change, err := t.solve(ctx, cfg.steps, cfg.tolerance)
	if err != nil {
		return err
	}
	solving, err := mpi.AllreduceValue(ctx, c, time.Since(start), mpi.Max)
	if err != nil {
		return err
	}
	// Take the least communication time, which is that of the rank that computes longest. The
	// other ranks' times include waiting for that rank.
	communicating, err := mpi.AllreduceValue(ctx, c, t.communicating, mpi.Min)
	if err != nil {
		return err
	}
	if cfg.save != "" {
		if err := npy.Save(ctx, t.grid.Comm, cfg.save, t.shape(), t.interior(), t.place()); err != nil {
			return err
		}
	}
	plate, err := t.gather(ctx)
	if err != nil || c.Rank() != 0 {
		return err
	}
	if err := writePNG(cfg.output, plate); err != nil {
		return err
	}
	outcome := "converged"
	if change >= cfg.tolerance {
		outcome = "not converged"
	}
	fmt.Printf("%s after %d steps (largest change %.2g)\n", outcome, steps, change)
	fmt.Printf("wrote %s, %d x %d, checksum %016x\n", cfg.output, cfg.size, cfg.size, checksum(plate))
	if cfg.save != "" {
		fmt.Println("saved", cfg.save)
	}
	if cfg.timed {
		fmt.Printf("a step took %.3f us\n", solving.Seconds()*1e6/float64(steps))
		fmt.Printf("the slowest rank communicated for %.3f us a step\n", communicating.Seconds()*1e6/float64(steps))
	}
	return nil
}

// check returns an error for a flag that is out of range, or an output file that rank 0 cannot
// write.
func (cfg config) check(c *mpi.Comm) error {
	switch {
	case cfg.size < c.Size() || cfg.size > maxSize:
		return fmt.Errorf("-size is %d: it must be from %d (a row for each rank) to %d", cfg.size, c.Size(), maxSize)
	case cfg.steps < 1:
		return fmt.Errorf("-steps is %d: it must be at least 1", cfg.steps)
	case !(cfg.tolerance >= 0): // also NaN
		return fmt.Errorf("-tolerance is %g: it must be 0 or more", cfg.tolerance)
	case c.Rank() != 0:
		return nil
	}
	// Find a bad path before the work, without emptying an earlier picture or leaving an empty one.
	if _, err := os.Stat(filepath.Dir(cfg.save)); err != nil {
		return fmt.Errorf("-save must name a file in a directory that exists: %w", err)
	}
	if info, err := os.Stat(cfg.save); err == nil && info.IsDir() {
		return fmt.Errorf("-save is %s, which is a directory: it must name a file", cfg.save)
	}
	_, absent := os.Lstat(cfg.output)
	file, err := os.OpenFile(cfg.output, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("-o must name a file that can be written: %w", err)
	}
	if absent != nil {
		defer func() { _ = os.Remove(cfg.output) }() // writePNG makes it again
	}
	if sameFile(cfg.output, cfg.save) || sameFile(cfg.output, cfg.load) {
		err = fmt.Errorf("-o is %s, and the picture would overwrite the plate in that file: choose another name", cfg.output)
	}
	return errors.Join(err, file.Close())
}

// sameFile reports whether two names mean one file that exists.
func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
