// Cg solves a sparse linear system by the conjugate gradient method, and checks
// the solution against the one that the system was made from:
//
//	gorun -n 4 ./examples/cg
//
// Each rank owns some rows of the matrix, and the same part of every vector.
package main

import (
	"context"
	"fmt"
	"math"

	"github.com/gorun-mpi/mpi"
)

const (
	side     = 100 // the matrix is the Laplacian of a square grid
	unknowns = side * side
)

type entry struct {
	column int
	value  float64
}

// A system is one rank's share.
type system struct {
	c      *mpi.Comm
	rows   [][]entry
	first  int
	counts []int     // of every rank's rows
	whole  []float64 // room for a whole vector
	err    error     // the first; later operations do nothing
}

func newSystem(c *mpi.Comm) *system {
	s := &system{c: c, first: unknowns * c.Rank() / c.Size(), whole: make([]float64, unknowns)}
	for rank := range c.Size() {
		s.counts = append(s.counts, unknowns*(rank+1)/c.Size()-unknowns*rank/c.Size())
	}
	for i := s.first; i < s.first+s.counts[c.Rank()]; i++ {
		row := []entry{{i, 4}}
		for _, j := range []int{i - side, i - 1, i + 1, i + side} {
			if 0 <= j && j < unknowns && (j/side == i/side || j%side == i%side) {
				row = append(row, entry{j, -1})
			}
		}
		s.rows = append(s.rows, row)
	}
	return s
}

func (s *system) multiply(ctx context.Context, product, x []float64) {
	if s.err == nil {
		s.err = mpi.Allgatherv(ctx, s.c, x, s.whole, s.counts, nil)
	}
	for i, row := range s.rows {
		product[i] = 0
		for _, e := range row {
			product[i] += e.value * s.whole[e.column]
		}
	}
}

func (s *system) dot(ctx context.Context, a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	if s.err == nil {
		sum, s.err = mpi.AllreduceValue(ctx, s.c, sum, mpi.Sum)
	}
	return sum
}

// solve uses up b. All ranks get the same bits from dot, so they stop together.
func (s *system) solve(ctx context.Context, b []float64) (x []float64, steps int) {
	x, residual, product := make([]float64, len(b)), b, make([]float64, len(b))
	direction := append([]float64(nil), b...)
	for norm := s.dot(ctx, residual, residual); norm > 1e-20 && s.err == nil && steps < unknowns; steps++ {
		s.multiply(ctx, product, direction)
		alpha := norm / s.dot(ctx, direction, product)
		for i := range x {
			x[i] += alpha * direction[i]
			residual[i] -= alpha * product[i]
		}
		previous := norm
		norm = s.dot(ctx, residual, residual)
		for i := range x {
			direction[i] = residual[i] + norm/previous*direction[i]
		}
	}
	return x, steps
}

func main() {
	mpi.Main(func(ctx context.Context, c *mpi.Comm) error {
		s := newSystem(c)
		want, b := make([]float64, len(s.rows)), make([]float64, len(s.rows))
		for i := range want {
			want[i] = math.Sin(float64(s.first + i))
		}
		s.multiply(ctx, b, want)
		x, steps := s.solve(ctx, b)
		for i := range x {
			x[i] -= want[i]
		}
		switch distance := math.Sqrt(s.dot(ctx, x, x)); {
		case s.err != nil:
			return s.err
		case !(distance < 1e-6):
			return fmt.Errorf("after %d steps the solution is off by %g", steps, distance)
		case c.Rank() == 0:
			fmt.Printf("ok: solved for %d unknowns in %d steps, to within %.1g\n", unknowns, steps, distance)
		}
		return nil
	})
}
