// Manager is rank 0 of a world of four, whose other ranks run ../worker.c or ../worker.py. Those have
// a function for each one here, with the other half of its calls.
package main

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/gorun-mpi/mpi"
)

// A particle has no padding.
type particle struct {
	Mass     float64
	ID, Kind int32
}

// A padded has four bytes after its fields. Go sends them, and a C datatype does not.
type padded struct {
	Mass float64
	ID   int32
}

func main() {
	mpi.Main(func(ctx context.Context, world *mpi.Comm) error {
		for worker := 1; worker < world.Size(); worker++ {
			matching(ctx, world, worker)
			mismatching(ctx, world, worker)
		}
		collectives(ctx, world)
		communicators(ctx, world)
		fmt.Println("rank 0: Go is done")
		return nil
	})
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func expect[T any](got, want T) {
	if !reflect.DeepEqual(got, want) {
		panic(fmt.Sprintf("got %v, want %v", got, want))
	}
}

// ask sends values to a worker, and expects an answer.
func ask[S, R any](ctx context.Context, c *mpi.Comm, worker int, values []S, want []R) {
	got := make([]R, len(want))
	must(mpi.Sendrecv(ctx, c, values, worker, 0, got, worker, 0))
	expect(got, want)
}

// askInVain sends values that the worker must refuse, and refuses its answer of the other type.
func askInVain[T any](ctx context.Context, c *mpi.Comm, worker int, values []T) {
	check(mpi.Send(ctx, c, values, worker, 0))
	if _, err := mpi.Recv(ctx, c, values, worker, 0); !errors.Is(err, mpi.ErrTypeMismatch) {
		panic(fmt.Sprintf("receiving %T from rank %d gave %v, want a type mismatch", values, worker, err))
	}
}

func matching(ctx context.Context, c *mpi.Comm, worker int) {
	ask(ctx, c, worker, []float64{1.5, -2}, []float64{3, -4})
	// The worker echoes these two as MPI_BYTE and as MPI_PACKED, and the bytes as MPI_INT.
	ask(ctx, c, worker, []float64{0.25}, []float64{0.25})
	ask(ctx, c, worker, []int32{1, 2}, []int32{1, 2})
	ask(ctx, c, worker, []byte("any type"), []byte("any type"))
	ask(ctx, c, worker, []particle{{0.5, 1, 2}}, []particle{{1, 2, 1}})
}

func mismatching(ctx context.Context, c *mpi.Comm, worker int) {
	askInVain(ctx, c, worker, make([]int32, 2))   // against MPI_DOUBLE
	askInVain(ctx, c, worker, make([]float64, 1)) // against MPI_INT
	askInVain(ctx, c, worker, make([]padded, 3))  // against four of C's, which are as many bytes
}

func collectives(ctx context.Context, c *mpi.Comm) {
	check(mpi.Bcast(ctx, c, []float64{2.5}, 0))
	expect(must(mpi.AllreduceValue(ctx, c, 0.5, mpi.Sum)), 0.5+2.5*(1+2+3))

	ranks := make([]int32, c.Size())
	check(mpi.Gather(ctx, c, []int32{0}, ranks, 0))
	expect(ranks, []int32{0, 1, 2, 3})

	// A long reduction takes another algorithm, which all ranks must choose.
	long := make([]int64, 100_000)
	check(mpi.Allreduce(ctx, c, long, long, mpi.Max))
	expect(long[len(long)-1], 3)
	check(c.Barrier(ctx))
}

func communicators(ctx context.Context, c *mpi.Comm) {
	even := must(c.Split(ctx, 0, 0))
	expect([]int{even.Rank(), even.Size()}, []int{1, 2})
	expect(must(mpi.AllreduceValue(ctx, even, int32(0), mpi.Sum)), 0+2)
	check(even.Free())

	ring := must(c.CartCreate(ctx, []int{c.Size()}, []bool{true}))
	neighbors := make([]int32, 2)
	check(mpi.NeighborAllgather(ctx, ring, []int32{0}, neighbors))
	expect(neighbors, []int32{3, 1})
	check(ring.Free())
}
