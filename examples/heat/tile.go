package main

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/layout"
)

// stepsPerCheck is how many steps pass between tests for convergence. Each test is an Allreduce,
// which makes every rank wait for the slowest.
const stepsPerCheck = 100

// A tile is one rank's rectangle of the plate, inside a border one cell wide. The
// border is the halo: copies of the neighbors' nearest cells. At the plate's edges
// the halo stays at temperature 0.
type tile struct {
	grid          *mpi.Cart
	size          int           // cells along each side of the whole plate
	rows, columns int           // of the tile, without its halo
	now, next     field         // each step computes next from now, and then swaps the two
	pipes         [][]span      // the cells in pipes, indexed by row
	requests      []mpi.Request // reused by each step, so that a step does not allocate
	communicating time.Duration // total time in halo exchanges and tests for convergence
}

// A span is the cells of one row that lie in a pipe, and so keep their temperature.
type span struct {
	start, end  int // indexes in a field
	temperature float64
}

// A field is a tile's temperatures at one time, row by row.
type field struct {
	cells []float64
	halo  []mpi.Persistent // the sends and receives that fill the halo of cells
}

// extent returns where a rank's tile starts in the plate, and its numbers of rows and columns.
func extent(grid *mpi.Cart, rank, size int) (top, left, rows, columns int) {
	dims, at := grid.Dims(), grid.Coords(rank)
	top, left = size*at[0]/dims[0], size*at[1]/dims[1]
	return top, left, size*(at[0]+1)/dims[0] - top, size*(at[1]+1)/dims[1] - left
}

// newTile arranges the ranks in a two-dimensional grid, and returns the caller's tile at its
// initial temperatures. It is a collective.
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
	t.pipes = make([][]span, rows+1)
	for y := 1; y <= rows; y++ {
		for x := 1; x <= columns; x++ {
			temperature, inPipe := pipeAt(left+x-1, top+y-1, size)
			i := t.index(y, x)
			t.now.cells[i], t.next.cells[i] = temperature, temperature
			if inPipe {
				t.pipes[y] = addCell(t.pipes[y], i, temperature)
			}
		}
	}
	return t, nil
}

// addCell adds cell i to the last span if the cell continues that span, and otherwise starts a new
// span.
func addCell(spans []span, i int, temperature float64) []span {
	if n := len(spans); n > 0 && spans[n-1].end == i && spans[n-1].temperature == temperature {
		spans[n-1].end++
		return spans
	}
	return append(spans, span{i, i + 1, temperature})
}

// index returns the position of a cell in a field. The tile's own cells start at (1, 1), inside the
// halo.
func (t *tile) index(y, x int) int { return y*(t.columns+2) + x }

// row returns row y of f, with the halo cell at each end.
func (t *tile) row(f *field, y int) []float64 { return f.cells[t.index(y, 0):t.index(y+1, 0)] }

// planHalo prepares the persistent sends and receives that exchange f's outermost rows and columns
// with the four neighbors. The plate's edges need no special case: the neighbor there is ProcNull,
// and messages to and from ProcNull do nothing.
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

// solve takes steps until a test finds that every cell of the plate changed by less than tolerance,
// or until maxSteps. It returns the number of steps, and the largest change in the last step.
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

// step exchanges halos with the neighbors, and then advances the tile by one time step.
func (t *tile) step(ctx context.Context) error {
	start := time.Now()
	t.requests = mpi.StartAll(t.requests[:0], t.now.halo...)
	if err := mpi.WaitAll(ctx, t.requests...); err != nil {
		return err
	}
	t.communicating += time.Since(start)
	for y := 1; y <= t.rows; y++ {
		diffuse(t.row(&t.next, y), t.row(&t.now, y-1), t.row(&t.now, y), t.row(&t.now, y+1))
		t.holdPipes(y) // while the row is still in the cache
	}
	t.now, t.next = t.next, t.now
	return nil
}

// diffuse takes an explicit Euler step of ∂u/∂t = α∇²u on a row, between its two border
// cells. With αΔt/Δx² = 1/5, a cell becomes the mean of itself and its four neighbors.
func diffuse(next, up, row, down []float64) {
	// Slices of one length spare the loop its bounds checks.
	next, up, down = next[:len(row)], up[:len(row)], down[:len(row)]
	left, center := row[0], row[1]
	for x := 1; x < len(row)-1; x++ {
		right := row[x+1]
		next[x] = 0.2 * (center + left + right + up[x] + down[x])
		left, center = center, right
	}
}

// holdPipes resets the cells of t.next's row y that lie in a pipe to the pipe's temperature.
func (t *tile) holdPipes(y int) {
	for _, s := range t.pipes[y] {
		cells := t.next.cells[s.start:s.end]
		for i := range cells {
			cells[i] = s.temperature
		}
	}
}

// lastChange returns the most that a cell of the tile changed in the last step.
func (t *tile) lastChange() (change float64) {
	for y := 1; y <= t.rows; y++ {
		for i := t.index(y, 1); i <= t.index(y, t.columns); i++ {
			if d := math.Abs(t.now.cells[i] - t.next.cells[i]); d > change { // max would also test for NaN
				change = d
			}
		}
	}
	return change
}

// shape returns the extents of the whole plate.
func (t *tile) shape() []int { return []int{t.size, t.size} }

// interior returns the tile's present cells, without the halo.
func (t *tile) interior() mpi.View {
	return mpi.Strided(t.now.cells[t.index(1, 1):], t.rows, t.columns, t.columns+2)
}

// place returns where the tile's cells are in the whole plate.
func (t *tile) place() layout.Layout { return t.placeOf(t.grid.Rank()) }

// placeOf is place for any rank's tile.
func (t *tile) placeOf(rank int) layout.Layout {
	top, left, rows, columns := extent(t.grid, rank, t.size)
	return layout.Subarray(t.shape(), []int{rows, columns}, []int{top, left})
}

// gather returns the whole plate on rank 0, and nil on the others.
func (t *tile) gather(ctx context.Context) ([][]float64, error) {
	var plate []float64
	var tiles []mpi.View
	if t.grid.Rank() == 0 {
		plate = make([]float64, t.size*t.size)
		for rank := range t.grid.Size() {
			tiles = append(tiles, mpi.ViewOf(plate).Select(t.placeOf(rank)))
		}
	}
	err := mpi.Gatherw(ctx, t.grid.Comm, t.interior(), tiles, 0)
	return slices.Collect(slices.Chunk(plate, t.size)), err
}
