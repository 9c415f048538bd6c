package main

import (
	"context"
	"math"

	"github.com/gorun-mpi/mpi"
)

const (
	haloTag = 0

	// An Allreduce makes every rank wait for the slowest, so test for
	// convergence only now and then.
	stepsPerCheck = 100
)

// A strip is one rank's rows of the plate, inside a border one cell wide. The
// border's first and last rows are the halo: copies of the neighbors' nearest
// rows. At the plate's edges the border stays at temperature 0.
type strip struct {
	c            *mpi.Comm
	size, rows   int
	above, below int         // the neighbors' ranks
	now, next    [][]float64 // [rows+2][size+2]
	pipes        []pipeCell
}

// A pipeCell keeps its temperature.
type pipeCell struct {
	y, x        int
	temperature float64
}

// share returns a rank's part of size rows. Shares differ by at most one row.
func share(size, rank, ranks int) (first, rows int) {
	first = size * rank / ranks
	return first, size*(rank+1)/ranks - first
}

func newStrip(c *mpi.Comm, size int) *strip {
	first, rows := share(size, c.Rank(), c.Size())
	s := &strip{c: c, size: size, rows: rows, above: c.Rank() - 1, below: c.Rank() + 1}
	// Messages to and from ProcNull do nothing, so step needs no special cases.
	if s.above < 0 {
		s.above = mpi.ProcNull
	}
	if s.below == c.Size() {
		s.below = mpi.ProcNull
	}
	s.now, s.next = newGrid(rows+2, size+2), newGrid(rows+2, size+2)
	for y := range rows {
		for x := range size {
			if t, ok := pipeAt(x, first+y, size); ok {
				s.pipes = append(s.pipes, pipeCell{y + 1, x + 1, t})
			}
		}
	}
	s.holdPipes()
	return s
}

func newGrid(rows, columns int) [][]float64 {
	grid := make([][]float64, rows)
	for y := range grid {
		grid[y] = make([]float64, columns)
	}
	return grid
}

// solve steps until no cell of the plate changes by more than tolerance.
func (s *strip) solve(ctx context.Context, maxSteps int, tolerance float64) (steps int, change float64, err error) {
	largest := make([]float64, 1)
	for steps == 0 || steps < maxSteps && largest[0] > tolerance {
		for range min(stepsPerCheck, maxSteps-steps) {
			if err := s.step(ctx); err != nil {
				return 0, 0, err
			}
			steps++
		}
		// Unlike a sum, a maximum does not depend on how the rows are shared out.
		if err := mpi.Allreduce(ctx, s.c, []float64{s.lastChange()}, largest, mpi.Max); err != nil {
			return 0, 0, err
		}
	}
	return steps, largest[0], nil
}

// step advances the time, working on the inner rows while the halo travels.
func (s *strip) step(ctx context.Context) error {
	halo := []mpi.Request{
		mpi.Irecv(s.c, s.now[0], s.above, haloTag),
		mpi.Irecv(s.c, s.now[s.rows+1], s.below, haloTag),
		mpi.Isend(s.c, s.now[1], s.above, haloTag),
		mpi.Isend(s.c, s.now[s.rows], s.below, haloTag),
	}
	for y := 2; y < s.rows; y++ {
		s.diffuse(y)
	}
	if err := mpi.WaitAll(ctx, halo...); err != nil {
		return err
	}
	s.diffuse(1)
	s.diffuse(s.rows)
	s.now, s.next = s.next, s.now
	s.holdPipes()
	return nil
}

// diffuse takes an explicit Euler step of ∂u/∂t = α∇²u on row y. With
// αΔt/Δx² = 1/5, a cell becomes the mean of itself and its four neighbors.
func (s *strip) diffuse(y int) {
	// Slices of one length spare the loop its bounds checks.
	n := s.size
	left, center, right := s.now[y][:n], s.now[y][1:][:n], s.now[y][2:][:n]
	up, down, next := s.now[y-1][1:][:n], s.now[y+1][1:][:n], s.next[y][1:][:n]
	for x := range next {
		next[x] = 0.2 * (center[x] + left[x] + right[x] + up[x] + down[x])
	}
}

func (s *strip) holdPipes() {
	for _, p := range s.pipes {
		s.now[p.y][p.x] = p.temperature
	}
}

// lastChange returns the most that a cell of the strip changed in the last step.
func (s *strip) lastChange() (change float64) {
	for y := 1; y <= s.rows; y++ {
		for x, t := range s.now[y] {
			change = max(change, math.Abs(t-s.next[y][x]))
		}
	}
	return change
}

// gather returns the whole plate on rank 0, and nil on the others.
func (s *strip) gather(ctx context.Context) ([][]float64, error) {
	// Gather takes as much from every rank, so pad to the tallest strip.
	ranks := s.c.Size()
	block := make([]float64, (s.size+ranks-1)/ranks*s.size)
	for y := range s.rows {
		copy(block[y*s.size:], s.now[y+1][1:s.size+1])
	}
	if s.c.Rank() != 0 {
		return nil, mpi.Gather(ctx, s.c, block, nil, 0)
	}
	blocks := make([]float64, ranks*len(block))
	if err := mpi.Gather(ctx, s.c, block, blocks, 0); err != nil {
		return nil, err
	}
	var plate [][]float64
	for rank := range ranks {
		_, rows := share(s.size, rank, ranks)
		for y := range rows {
			plate = append(plate, blocks[rank*len(block)+y*s.size:][:s.size])
		}
	}
	return plate, nil
}
