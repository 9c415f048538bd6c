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

// An entry is a nonzero element in a row of the matrix.
type entry struct {
	column int
	value  float64
}

// A system is one rank's rows of the linear system. Its methods record the first communication
// error in err and do not communicate after that, so that solve reads like the textbook algorithm.
type system struct {
	c        *mpi.Comm
	rows     [][]entry
	firstRow int       // the index of rows[0] in the whole matrix
	counts   []int     // how many rows each rank owns
	whole    []float64 // scratch space for a vector gathered from all ranks
	err      error     // the first communication error
}

// newSystem divides the rows evenly among the ranks, and builds the caller's.
func newSystem(c *mpi.Comm) *system {
	s := &system{c: c, firstRow: unknowns * c.Rank() / c.Size(), whole: make([]float64, unknowns)}
	for rank := range c.Size() {
		s.counts = append(s.counts, unknowns*(rank+1)/c.Size()-unknowns*rank/c.Size())
	}
	for i := s.firstRow; i < s.firstRow+s.counts[c.Rank()]; i++ {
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

// multiply stores the matrix times x in product. Both slices are this rank's part of their vector.
// A row needs elements of x from other ranks, so multiply first gathers all of x.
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

// dot returns the dot product of two whole vectors, given this rank's part of each.
func (s *system) dot(ctx context.Context, a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	if s.err == nil {
		sum, s.err = mpi.AllreduceValue(ctx, s.c, sum, mpi.Sum)
	}
	return sum
}

// solve returns this rank's part of the solution for the right-hand side b, which it overwrites.
// dot returns the same bits on every rank, so all ranks leave the loop in the same step.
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
			want[i] = math.Sin(float64(s.firstRow + i))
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
