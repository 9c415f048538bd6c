package main

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

func newGrid(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// reference solves the problem on one whole grid, with no messages.
func reference(size, maxSteps int, tolerance float64) (plate [][]float64, steps int, change float64) {
	at := func(x, y int) float64 {
		if x < 0 || y < 0 || x == size || y == size {
			return 0
		}
		return plate[y][x]
	}
	plate = newGrid(size, size)
	for y := range size {
		for x := range size {
			plate[y][x], _ = pipeAt(x, y, size)
		}
	}
	for steps = 1; ; steps++ {
		next := newGrid(size, size)
		change = 0
		for y := range size {
			for x := range size {
				t, isPipe := pipeAt(x, y, size)
				if !isPipe {
					t = 0.2 * (at(x, y) + at(x-1, y) + at(x+1, y) + at(x, y-1) + at(x, y+1))
				}
				next[y][x] = t
				change = max(change, math.Abs(next[y][x]-at(x, y)))
			}
		}
		plate = next
		if steps == maxSteps || steps%stepsPerCheck == 0 && change < tolerance {
			return plate, steps, change
		}
	}
}

func TestAnyNumberOfRanksGivesTheSequentialResult(t *testing.T) {
	const size, tolerance = 23, 1e-7
	for maxSteps, converges := range map[int]bool{1: false, 130: false, 5000: true} {
		want, wantSteps, wantChange := reference(size, maxSteps, tolerance)
		if wantChange == 0 || converges != (wantSteps < maxSteps) {
			t.Fatalf("the reference took %d of %d steps, and the last changed %g", wantSteps, maxSteps, wantChange)
		}
		for _, ranks := range []int{1, 2, 3, 4, 7, 12, size} {
			t.Run(fmt.Sprintf("%d steps on %d ranks", maxSteps, ranks), func(t *testing.T) {
				mpitest.Run(t, ranks, func(ctx context.Context, c *mpi.Comm) error {
					s, err := newTile(ctx, c, size)
					if err != nil {
						return err
					}
					steps, change, err := s.solve(ctx, maxSteps, tolerance)
					if err != nil {
						return err
					}
					if steps != wantSteps || change != wantChange {
						return fmt.Errorf("%d steps and change %g, want %d and %g", steps, change, wantSteps, wantChange)
					}
					plate, err := s.gather(ctx)
					if err == nil && c.Rank() == 0 && !reflect.DeepEqual(plate, want) {
						t.Error("the plate differs from the reference")
					}
					return err
				})
			})
		}
	}
}

func TestToleranceOfZeroTakesAllTheSteps(t *testing.T) {
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		s, err := newTile(ctx, c, 8)
		if err != nil {
			return err
		}
		steps, change, err := s.solve(ctx, 1000, 0)
		if steps != 1000 || change != 0 {
			t.Errorf("%d steps and change %g, want 1000 although nothing changes any more", steps, change)
		}
		return err
	})
}

func TestBadInputIsRefusedAndKeepsTheOldPicture(t *testing.T) {
	old := filepath.Join(t.TempDir(), "old.png")
	if err := os.WriteFile(old, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	fresh := old + ".new"
	for want, cfg := range map[string]config{
		"-size is 0":                     {size: 0, steps: 1, output: old},
		"-size is 8193":                  {size: maxSize + 1, steps: 1, output: old},
		"-steps is 0":                    {size: 8, steps: 0, output: old},
		"-tolerance is -1":               {size: 8, steps: 1, tolerance: -1, output: old},
		"-tolerance is NaN":              {size: 8, steps: 1, tolerance: math.NaN(), output: old},
		"-save must name":                {size: 8, steps: 1, output: old, save: filepath.Join(old, "no", "plate.npy")},
		"old.png: not a whole .npy file": {size: 8, steps: 1, output: fresh, load: old},
		"which is a directory":           {size: 8, steps: 1, output: old, save: filepath.Dir(old)},
		"would overwrite":                {size: 8, steps: 1, output: fresh, save: fresh},
		"choose another name":            {size: 8, steps: 1, output: old, load: old},
		"-o must name":                   {size: 8, steps: 1, output: filepath.Join(old, "heat.png")},
	} {
		mpitest.Run(t, 1, func(ctx context.Context, c *mpi.Comm) error {
			if err := run(ctx, c, cfg); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: got %v, want %q", cfg, err, want)
			}
			return nil
		})
	}
	if kept, err := os.ReadFile(old); err != nil || string(kept) != "old" {
		t.Errorf("the old picture is now %q, %v", kept, err)
	}
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a run that failed has left an empty picture")
	}
}

func TestShadeSpansThePalette(t *testing.T) {
	for temperature, want := range map[float64]color.RGBA{
		-1: {225, 250, 255, 255}, 0: {16, 12, 40, 255}, 1: {255, 248, 190, 255},
		-9: {225, 250, 255, 255}, math.NaN(): {16, 12, 40, 255}, math.Inf(1): {255, 248, 190, 255},
	} {
		if got := shade(temperature); got != want {
			t.Errorf("shade(%g) = %v, want %v", temperature, got, want)
		}
	}
}

func TestChecksumSeesOneBit(t *testing.T) {
	if checksum([][]float64{{1, 2}, {3, 4}}) == checksum([][]float64{{1, 2}, {3, math.Nextafter(4, 5)}}) {
		t.Error("plates that differ have one checksum")
	}
}
