//go:build !tso

package coll_test

// These tests make the calls that only MPI's C interface makes. They need a whole rank, which does not build
// under the tag tso.

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/mpitest"
)

func TestReduceScatterToTheStartOfTheBuffer(t *testing.T) {
	counts := []int{3, 100_000, 70_000} // rank 1's result overlaps its operand, and the data goes round the ring
	mpitest.Run(t, len(counts), func(ctx context.Context, c *mpi.Comm) error {
		data := make([]int64, counts[0]+counts[1]+counts[2])
		for i := range data {
			data[i] = int64(i)
		}
		typ := &datatype.Of[int64]().Type
		sum, _ := reduce.Builtin(reduce.Sum, typ.Signature)
		result := data[:counts[c.Rank()]]
		err := rank.Collectives(c).Do(ctx, &coll.Call{
			Kind: coll.ReduceScatterv, Type: typ, Op: sum, Bytes: 8 * len(data),
			Send: coll.Blocks{Data: datatype.Bytes(data), Counts: counts}, Recv: coll.Blocks{Data: datatype.Bytes(result)},
		})
		first := []int{0, counts[0], counts[0] + counts[1]}[c.Rank()]
		for i, got := range result {
			if want := int64(len(counts) * (first + i)); got != want {
				return fmt.Errorf("element %d is %d, want %d (%w)", i, got, want, err)
			}
		}
		return err
	})
}

func TestSomeMembersCreateACommunicator(t *testing.T) {
	mpitest.Run(t, 6, func(ctx context.Context, c *mpi.Comm) error {
		rt, _ := rank.Unwrap(c)
		for _, ranks := range [][]int32{{4, 0, 3, 1, 5}, {2}, {5, 2, 0}} {
			me := slices.Index(ranks, int32(c.Rank()))
			if me < 0 {
				continue
			}
			end := rt.Comms.BeginCreation()
			id, err := rank.Collectives(c).AgreeOnID(ctx, ranks, me, 7)
			if err != nil {
				return err
			}
			created := rank.Derive(c, id, &coll.Members{Ranks: ranks})
			end()
			got := make([]int32, len(ranks))
			if err := mpi.Allgather(ctx, created, []int32{int32(c.Rank())}, got); err != nil || !slices.Equal(got, ranks) {
				return fmt.Errorf("the communicator has the ranks %v, want %v (%w)", got, ranks, err)
			}
		}
		return nil
	})
}
