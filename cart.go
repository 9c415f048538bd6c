package mpi

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// A Cart is a communicator with a Cartesian topology: its ranks form a grid, numbered in row-major
// order. [Comm.CartCreate] makes one. Pass its Comm field to the functions that take a [*Comm].
type Cart struct {
	*Comm
	dims      []int
	periodic  []bool
	neighbors coll.Neighborhood // the caller's lower and upper neighbor in each dimension, or ProcNull
}

// orEmpty returns g, or if g is nil a Cart with no dimensions and a nil Comm. A rank that is left
// out of the grid has a nil Cart, and its calls must fail rather than panic.
func (g *Cart) orEmpty() *Cart {
	if g == nil {
		return &emptyCart
	}
	return g
}

var emptyCart Cart

// CartCreate returns a new communicator that arranges c's ranks in a grid with the extents dims. It
// is a collective on c.
//
// Zeros in dims are filled in as by [DimsCreate], so that the grid holds every rank. If dims has no
// zeros the grid may be smaller than c, and the ranks left over get nil. The periodic slice says
// which dimensions wrap round; nil means that none does.
func (c *Comm) CartCreate(ctx context.Context, dims []int, periodic []bool) (*Cart, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, callError("CartCreate", err)
	}
	if c.inter != nil {
		return nil, c.rejectCollective(callError("CartCreate", errInter))
	}
	if periodic == nil {
		periodic = make([]bool, len(dims))
	}
	if slices.Contains(dims, 0) {
		var err error
		dims, err = DimsCreate(c.size, dims)
		if err != nil {
			return nil, c.rejectCollective(relabelError("CartCreate", err))
		}
	}
	cells := 1
	for _, extent := range dims {
		if extent < 0 || extent > c.size/cells {
			return nil, c.rejectCollective(callError("CartCreate", invalid("%d ranks do not fill a grid of %v", c.size, dims)))
		}
		cells *= extent
	}
	if len(periodic) != len(dims) {
		return nil, c.rejectCollective(callError("CartCreate", invalid("dims has %d dimensions and periodic %d", len(dims), len(periodic))))
	}
	color := 0
	if c.rank >= cells {
		color = Undefined
	}
	return c.splitGrid(ctx, "CartCreate", color, slices.Clone(dims), slices.Clone(periodic))
}

// splitGrid splits c by color, and gives the caller's new communicator the topology of dims and
// periodic, which it keeps. All of c's ranks must pass the same topology. Errors name the call op.
func (c *Comm) splitGrid(ctx context.Context, op string, color int, dims []int, periodic []bool) (*Cart, error) {
	comm, err := c.split(ctx, color, 0, crc32.ChecksumIEEE(fmt.Append(nil, dims, periodic)))
	if comm == nil {
		return nil, relabelError(op, err)
	}
	g := &Cart{Comm: comm, dims: dims, periodic: periodic}
	var neighbors []int
	for dim := range dims {
		neighbors = append(neighbors, g.shiftedRank(dim, -1), g.shiftedRank(dim, 1))
	}
	g.neighbors = coll.Neighborhood{Sources: neighbors, Destinations: neighbors, Grid: true}
	return g, nil
}

// Dims returns the grid's extent in each dimension.
func (g *Cart) Dims() []int { return slices.Clone(g.orEmpty().dims) }

// Periodic reports, for each dimension of the grid, whether it wraps round.
func (g *Cart) Periodic() []bool { return slices.Clone(g.orEmpty().periodic) }

// Coords returns the coordinates of a rank in the grid, or nil if there is no such rank.
func (g *Cart) Coords(rank int) []int {
	if g.orEmpty().isNil() || !g.hasRank(rank) {
		return nil
	}
	coords := make([]int, len(g.dims))
	for dim, extent := range slices.Backward(g.dims) {
		coords[dim] = rank % extent
		rank /= extent
	}
	return coords
}

// RankAt returns the rank at the given coordinates, like MPI_Cart_rank. A coordinate in a periodic
// dimension wraps round. Beyond the edge of any other dimension the rank is [ProcNull].
func (g *Cart) RankAt(coords ...int) (int, error) {
	if g.orEmpty().isNil() {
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

// shiftedRank returns the rank that is distance steps from the caller along dim, or ProcNull.
func (g *Cart) shiftedRank(dim, distance int) int {
	coords := g.Coords(g.rank)
	coords[dim] += distance
	rank, _ := g.RankAt(coords...)
	return rank
}

// Shift returns the ranks that the caller receives from and sends to when every rank passes data
// distance steps along dimension dim. Beyond an edge that does not wrap round, the rank is
// [ProcNull].
func (g *Cart) Shift(dim, distance int) (src, dst int, err error) {
	if g.orEmpty().isNil() {
		return ProcNull, ProcNull, callError("Shift", errNoComm)
	}
	if uint(dim) >= uint(len(g.dims)) {
		return ProcNull, ProcNull, callError("Shift", invalid("the grid has no dimension %d, only %d", dim, len(g.dims)))
	}
	return g.shiftedRank(dim, -distance), g.shiftedRank(dim, distance), nil
}

// Sub divides the grid into subgrids, such as its rows or its columns, and returns the caller's.
// The subgrids span the dimensions for which keep is true; keep has one value for each dimension of
// g. Sub is a collective on g.
func (g *Cart) Sub(ctx context.Context, keep ...bool) (*Cart, error) {
	if err := g.orEmpty().checkRuntime(); err != nil {
		return nil, callError("Sub", err)
	}
	if len(keep) != len(g.dims) {
		return nil, g.rejectCollective(callError("Sub", invalid("the grid has %d dimensions, not %d", len(g.dims), len(keep))))
	}
	var dims []int
	var periodic []bool
	color := 0
	for dim, coord := range g.Coords(g.rank) {
		if keep[dim] {
			dims = append(dims, g.dims[dim])
			periodic = append(periodic, g.periodic[dim])
		} else {
			color = color*g.dims[dim] + coord
		}
	}
	return g.splitGrid(ctx, "Sub", color, dims, periodic)
}

// Neighbors returns the caller's lower and then its upper neighbor in each dimension, twice: in a
// grid they are both its sources and its destinations. A neighbor beyond an edge is [ProcNull].
func (g *Cart) Neighbors() (sources, destinations []int) { return listNeighbors(g) }

func (g *Cart) neighborhood() (*Comm, *coll.Neighborhood) {
	g = g.orEmpty()
	return g.Comm, &g.neighbors
}
