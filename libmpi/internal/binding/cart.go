package binding

import (
	"cmp"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A topology is that of a communicator and its duplicates. It never changes.
type topology struct {
	kind int // what MPI_Topo_test gives
	coll.Neighborhood

	cart         *mpi.Cart // its Comm may have been freed
	index, edges []int     // of a graph
	weights      *[2][]int // of a distributed graph's sources and destinations, if it has weights
}

func topoTest(c *comm, kind out) error {
	kind.set(cmp.Or(c.topology, &topology{kind: abi.UNDEFINED}).kind)
	return nil
}

// topologyOf returns c's topology, which must be of that kind.
func (c *comm) topologyOf(kind int) (*topology, error) {
	if c.topology == nil || c.topology.kind != kind {
		names := map[int]string{abi.CART: "Cartesian", abi.GRAPH: "graph", abi.DIST_GRAPH: "distributed graph"}
		return nil, errorf(abi.ERR_TOPOLOGY, "the communicator has no %s topology", names[kind])
	}
	return c.topology, nil
}

// withCart calls f with c's grid.
func (c *comm) withCart(f func(g *mpi.Cart) error) error {
	t, err := c.topologyOf(abi.CART)
	if err != nil {
		return err
	}
	return f(t.cart)
}

func dimsCreate(ranks, n int, dims array) error {
	given, err := dims.read("dims", n)
	if err != nil {
		return err
	}
	filled, err := mpi.DimsCreate(ranks, given)
	if err != nil {
		return classError{abi.ERR_DIMS, mpierr.Cause(err)}
	}
	return dims.write("dims", n, filled)
}

func (a array) readBools(name string, n int) ([]bool, error) {
	numbers, err := a.read(name, n)
	bools := make([]bool, len(numbers))
	for i, number := range numbers {
		bools[i] = number != 0
	}
	return bools, err
}

// readGrid returns the extents of a grid that c's ranks can fill, and the number of its cells.
func (c *comm) readGrid(n int, dims array) (extents []int, cells int, err error) {
	extents, err = dims.read("dims", n)
	cells = 1
	for _, extent := range extents {
		if extent < 1 || extent > c.Size()/cells {
			return nil, 0, errorf(abi.ERR_DIMS, "%d ranks do not fill a grid of %v", c.Size(), extents)
		}
		cells *= extent
	}
	return extents, cells, err
}

func cartCreate(c *comm, n int, dims, periods array, _ int, result *handle) error {
	extents, _, dimsErr := c.readGrid(n, dims)
	periodic, periodsErr := periods.readBools("periods", n)
	if err := cmp.Or(dimsErr, periodsErr); err != nil {
		c.coll.Reject()
		return err
	}
	g, err := c.CartCreate(ctx, extents, periodic)
	return c.adoptCart(g, err, result)
}

func (c *comm) adoptCart(g *mpi.Cart, err error, result *handle) error {
	if g == nil {
		return c.adoptPlain(nil, err, result)
	}
	sources, destinations := g.Neighbors()
	t := &topology{kind: abi.CART, Neighborhood: coll.Neighborhood{Sources: sources, Destinations: destinations, Grid: true}, cart: g}
	return c.adoptWith(t, g.Comm, nil, result)
}

// adoptWith is adopt for a communicator with a topology.
func (c *comm) adoptWith(t *topology, made *mpi.Comm, err error, result *handle) error {
	child, err := c.adopt(made, err, result)
	if child != nil {
		child.topology = t
	}
	return err
}

func cartSub(c *comm, remain array, result *handle) error {
	return c.withCart(func(g *mpi.Cart) error {
		keep, err := remain.readBools("remain_dims", len(g.Dims()))
		if err != nil {
			return err
		}
		onThisComm := *g
		onThisComm.Comm = c.Comm
		sub, err := onThisComm.Sub(ctx, keep...)
		if err == nil && !slices.Contains(keep, true) && c.Rank() != 0 { // MPICH has only one grid of no dimensions
			sub, err = nil, sub.Free()
		}
		return c.adoptCart(sub, err, result)
	})
}

func cartMap(c *comm, n int, dims, _ array, rank out) error {
	_, cells, err := c.readGrid(n, dims)
	rank.set(c.rankAmongFirst(cells))
	return err
}

// rankAmongFirst returns the caller's rank in a topology of n ranks. None is reordered.
func (c *comm) rankAmongFirst(n int) int {
	if c.Rank() >= n {
		return abi.UNDEFINED
	}
	return c.Rank()
}

func cartdimGet(c *comm, n out) error {
	return c.withCart(func(g *mpi.Cart) error { n.set(len(g.Dims())); return nil })
}

func cartGet(c *comm, room int, dims, periods, coords array) error {
	return c.withCart(func(g *mpi.Cart) error {
		var periodic []int
		for _, wraps := range g.Periodic() {
			periodic = append(periodic, boolToInt(wraps))
		}
		return cmp.Or(dims.write("dims", room, g.Dims()), periods.write("periods", room, periodic), coords.write("coords", room, g.Coords(g.Rank())))
	})
}

func cartRank(c *comm, coords array, rank out) error {
	return c.withCart(func(g *mpi.Cart) error {
		at, err := coords.read("coords", len(g.Dims()))
		if err != nil {
			return err
		}
		found, err := g.RankAt(at...)
		if found == mpi.ProcNull {
			return errorf(abi.ERR_ARG, "%v is outside the grid of %v", at, g.Dims())
		}
		rank.set(found)
		return err
	})
}

func cartCoords(c *comm, rank, room int, coords array) error {
	return c.withCart(func(g *mpi.Cart) error {
		if uint(rank) >= uint(g.Size()) {
			return errRank(rank, g.Size())
		}
		return coords.write("coords", room, g.Coords(rank))
	})
}

func cartShift(c *comm, dimension, distance int, source, dest out) error {
	return c.withCart(func(g *mpi.Cart) error {
		from, to, err := g.Shift(dimension, distance)
		source.set(max(from, abi.PROC_NULL)) // mpi.ProcNull is lower
		dest.set(max(to, abi.PROC_NULL))
		return err
	})
}
