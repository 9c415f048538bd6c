package main

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi"
)

// An Allreduce makes every rank wait for the slowest, so test for convergence
// only now and then.
const stepsPerCheck = 100

// A tile is one rank's rectangle of the plate, inside a border one cell wide. The
// border is the halo: copies of the neighbors' nearest cells. At the plate's edges
// it stays at temperature 0.
type tile struct {
	grid          *mpi.Cart
	size          int // of the plate
	rows, columns int
	now, next     field
	pipes         []pipeCell
	requests      []mpi.Request
	communicating time.Duration
}

// A pipeCell keeps its temperature.
type pipeCell struct {
	index       int
	temperature float64
}

// A field is a tile's temperatures at one time, row by row.
type field struct {
	cells []float64
	halo  []mpi.Persistent // the sends and receives that fill its border
}

// extent returns the first row and column of a rank's tile, and how many it has.
func extent(grid *mpi.Cart, rank, size int) (top, left, rows, columns int) {
	dims, at := grid.Dims(), grid.Coords(rank)
	top, left = size*at[0]/dims[0], size*at[1]/dims[1]
	return top, left, size*(at[0]+1)/dims[0] - top, size*(at[1]+1)/dims[1] - left
}

func newTile(ctx context.Context, c *mpi.Comm, size int) (*tile, error) {
	grid, err := c.CartCreate(ctx, []int{0, 0}, nil)
	if err != nil {
		return nil, err
	}
	top, left, rows, columns := extent(grid, grid.Rank(), size)
	t := &tile{grid: grid, size: size, rows: rows, columns: columns}
	for _, f := range []*field{&t.now, &t.next} {
		f.cells = make([]float64, (rows+2)*(columns+2))
		if err := t.planHalo(f); err != nil {
			return nil, err
		}
	}
	for y := range rows {
		for x := range columns {
			if temperature, ok := pipeAt(left+x, top+y, size); ok {
				t.pipes = append(t.pipes, pipeCell{t.index(y+1, x+1), temperature})
			}
		}
	}
	t.holdPipes()
	return t, nil
}

func (t *tile) index(y, x int) int { return y*(t.columns+2) + x }

// planHalo needs no special cases: beyond an edge is ProcNull, and messages to and
// from that do nothing.
func (t *tile) planHalo(f *field) error {
	row := func(y int) mpi.View { return mpi.Strided(f.cells[t.index(y, 1):], 1, t.columns, t.columns) }
	column := func(x int) mpi.View { return mpi.Strided(f.cells[t.index(1, x):], t.rows, 1, t.columns+2) }
	for dim, line := range []func(int) mpi.View{row, column} {
		before, after, err := t.grid.Shift(dim, 1)
		if err != nil {
			return err
		}
		c, last := t.grid.Comm, []int{t.rows, t.columns}[dim]
		f.halo = append(f.halo,
			line(0).RecvInit(c, before, 0), line(last+1).RecvInit(c, after, 0),
			line(1).SendInit(c, before, 0), line(last).SendInit(c, after, 0))
	}
	return nil
}

// solve steps until every cell of the plate changes by less than tolerance.
func (t *tile) solve(ctx context.Context, maxSteps int, tolerance float64) (steps int, change float64, err error) {
	for err == nil && (steps == 0 || steps < maxSteps && change >= tolerance) {
		for range min(stepsPerCheck, maxSteps-steps) {
			if err := t.step(ctx); err != nil {
				return 0, 0, err
			}
			steps++
		}
		// Unlike a sum, a maximum does not depend on how the cells are shared out.
		own, start := t.lastChange(), time.Now()
		change, err = mpi.AllreduceValue(ctx, t.grid.Comm, own, mpi.Max)
		t.communicating += time.Since(start)
	}
	return steps, change, err
}

func (t *tile) step(ctx context.Context) error {
	start := time.Now()
	t.requests = mpi.StartAll(t.requests[:0], t.now.halo...)
	if err := mpi.WaitAll(ctx, t.requests...); err != nil {
		return err
	}
	t.communicating += time.Since(start)
	for y := 1; y <= t.rows; y++ {
		t.diffuse(y)
	}
	t.now, t.next = t.next, t.now
	t.holdPipes()
	return nil
}

// diffuse takes an explicit Euler step of ∂u/∂t = α∇²u on row y. With
// αΔt/Δx² = 1/5, a cell becomes the mean of itself and its four neighbors.
func (t *tile) diffuse(y int) {
	// Slices of one length spare the loop its bounds checks.
	n, now := t.columns, t.now.cells
	left, center, right := now[t.index(y, 0):][:n], now[t.index(y, 1):][:n], now[t.index(y, 2):][:n]
	up, down, next := now[t.index(y-1, 1):][:n], now[t.index(y+1, 1):][:n], t.next.cells[t.index(y, 1):][:n]
	for x := range next {
		next[x] = 0.2 * (center[x] + left[x] + right[x] + up[x] + down[x])
	}
}

func (t *tile) holdPipes() {
	for _, p := range t.pipes {
		t.now.cells[p.index] = p.temperature
	}
}

// lastChange returns the most that a cell of the tile changed in the last step.
func (t *tile) lastChange() (change float64) {
	for y := 1; y <= t.rows; y++ {
		for i := t.index(y, 1); i <= t.index(y, t.columns); i++ {
			change = max(change, math.Abs(t.now.cells[i]-t.next.cells[i]))
		}
	}
	return change
}

// gather returns the whole plate on rank 0, and nil on the others.
func (t *tile) gather(ctx context.Context) ([][]float64, error) {
	c := t.grid.Comm
	requests := []mpi.Request{mpi.Strided(t.now.cells[t.index(1, 1):], t.rows, t.columns, t.columns+2).Isend(c, 0, 1)}
	if c.Rank() != 0 {
		return nil, mpi.WaitAll(ctx, requests...)
	}
	plate := make([]float64, t.size*t.size)
	for rank := range c.Size() {
		top, left, rows, columns := extent(t.grid, rank, t.size)
		requests = append(requests, mpi.Subarray(plate, []int{t.size, t.size}, []int{rows, columns}, []int{top, left}).Irecv(c, rank, 1))
	}
	return slices.Collect(slices.Chunk(plate, t.size)), mpi.WaitAll(ctx, requests...)
}
