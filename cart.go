package mpi

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// A Cart is a communicator whose ranks form a grid, numbered in row-major order.
// Pass its Comm to the functions of this package.
type Cart struct {
	*Comm
	dims      []int
	periodic  []bool
	neighbors []int
}

// orEmpty gives a nil Cart, which a rank that is left out of the grid gets, no
// dimensions and a nil Comm.
func (g *Cart) orEmpty() *Cart {
	if g == nil {
		return &emptyCart
	}
	return g
}

var emptyCart Cart

// CartCreate arranges c's ranks in a grid, in a new communicator. It is a
// collective. Zeros in dims are chosen as by [DimsCreate]; without any, ranks
// that the grid has no room for get nil. Periodic says which dimensions wrap
// round, and may be nil.
func (c *Comm) CartCreate(ctx context.Context, dims []int, periodic []bool) (*Cart, error) {
	if err := c.checkRank(); err != nil {
		return nil, callError("CartCreate", err)
	}
	if periodic == nil {
		periodic = make([]bool, len(dims))
	}
	if slices.Contains(dims, 0) {
		var err error
		if dims, err = DimsCreate(c.size, dims); err != nil {
			return nil, c.reject(attribute("CartCreate", err))
		}
	}
	cells := 1
	for _, extent := range dims {
		if extent < 0 || extent > c.size/cells {
			return nil, c.reject(callError("CartCreate", invalid("%d ranks do not fill a grid of %v", c.size, dims)))
		}
		cells *= extent
	}
	if len(periodic) != len(dims) {
		return nil, c.reject(callError("CartCreate", invalid("dims has %d dimensions and periodic %d", len(dims), len(periodic))))
	}
	color := 0
	if c.rank >= cells {
		color = Undefined
	}
	return c.splitGrid(ctx, "CartCreate", color, slices.Clone(dims), slices.Clone(periodic))
}

func (c *Comm) splitGrid(ctx context.Context, op string, color int, dims []int, periodic []bool) (*Cart, error) {
	comm, err := c.split(ctx, color, 0, crc32.ChecksumIEEE(fmt.Append(nil, dims, periodic)))
	if comm == nil {
		return nil, attribute(op, err)
	}
	g := &Cart{Comm: comm, dims: dims, periodic: periodic}
	for dim := range dims {
		g.neighbors = append(g.neighbors, g.along(dim, -1), g.along(dim, 1))
	}
	return g, nil
}

// Dims returns the grid's extents.
func (g *Cart) Dims() []int { return slices.Clone(g.orEmpty().dims) }

// Periodic returns which dimensions wrap round.
func (g *Cart) Periodic() []bool { return slices.Clone(g.orEmpty().periodic) }

// Coords returns where a rank is in the grid, or nil if there is no such rank.
func (g *Cart) Coords(rank int) []int {
	if g.orEmpty().missing() || !g.has(rank) {
		return nil
	}
	coords := make([]int, len(g.dims))
	for dim, extent := range slices.Backward(g.dims) {
		coords[dim], rank = rank%extent, rank/extent
	}
	return coords
}

// RankAt is the inverse of Coords. Beyond an edge that does not wrap round it
// returns [ProcNull].
func (g *Cart) RankAt(coords ...int) (int, error) {
	if g.orEmpty().missing() {
		return ProcNull, callError("RankAt", errNoComm)
	}
	if len(coords) != len(g.dims) {
		return ProcNull, callError("RankAt", invalid("the grid has %d dimensions, not %d", len(g.dims), len(coords)))
	}
	rank := 0
	for dim, extent := range g.dims {
		if !g.periodic[dim] && uint(coords[dim]) >= uint(extent) {
			return ProcNull, nil
		}
		rank = rank*extent + (coords[dim]%extent+extent)%extent
	}
	return rank, nil
}

func (g *Cart) along(dim, distance int) int {
	coords := g.Coords(g.rank)
	coords[dim] += distance
	rank, _ := g.RankAt(coords...)
	return rank
}

// Shift returns the ranks that the caller receives from and sends to, when all
// pass data a distance along a dimension. Beyond an edge that is [ProcNull].
func (g *Cart) Shift(dim, distance int) (src, dst int, err error) {
	if g.orEmpty().missing() {
		return ProcNull, ProcNull, callError("Shift", errNoComm)
	}
	if uint(dim) >= uint(len(g.dims)) {
		return ProcNull, ProcNull, callError("Shift", invalid("the grid has no dimension %d, only %d", dim, len(g.dims)))
	}
	return g.along(dim, -distance), g.along(dim, distance), nil
}

// Sub returns the caller's slice of the grid along the dimensions that are kept,
// such as its row or its column. It is a collective.
func (g *Cart) Sub(ctx context.Context, keep ...bool) (*Cart, error) {
	if err := g.orEmpty().checkRank(); err != nil {
		return nil, callError("Sub", err)
	}
	if len(keep) != len(g.dims) {
		return nil, g.reject(callError("Sub", invalid("the grid has %d dimensions, not %d", len(g.dims), len(keep))))
	}
	var dims []int
	var periodic []bool
	color := 0
	for dim, coord := range g.Coords(g.rank) {
		if keep[dim] {
			dims, periodic = append(dims, g.dims[dim]), append(periodic, g.periodic[dim])
		} else {
			color = color*g.dims[dim] + coord
		}
	}
	return g.splitGrid(ctx, "Sub", color, dims, periodic)
}

// NeighborAllgather sends send to each of the caller's neighbors, and stores what
// they send in recv. That has a block for the lower and then the upper neighbor in
// each dimension; blocks beyond an edge are left alone. It is a collective.
func NeighborAllgather[T any](ctx context.Context, g *Cart, send, recv []T) error {
	g = g.orEmpty()
	return g.do(ctx, moving(coll.NeighborAllgather, send, recv, 0).among(g.neighbors))
}

// NeighborAlltoall is like [NeighborAllgather], but send too has a block for each neighbor.
func NeighborAlltoall[T any](ctx context.Context, g *Cart, send, recv []T) error {
	g = g.orEmpty()
	return g.do(ctx, moving(coll.NeighborAlltoall, send, recv, 0).among(g.neighbors))
}

// IneighborAllgather starts a [NeighborAllgather].
func IneighborAllgather[T any](g *Cart, send, recv []T) Request {
	g = g.orEmpty()
	return g.launch(moving(coll.NeighborAllgather, send, recv, 0).among(g.neighbors))
}

// IneighborAlltoall starts a [NeighborAlltoall].
func IneighborAlltoall[T any](g *Cart, send, recv []T) Request {
	g = g.orEmpty()
	return g.launch(moving(coll.NeighborAlltoall, send, recv, 0).among(g.neighbors))
}
