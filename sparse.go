package mpi

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

// SparseExchange sends send[i] to each rank i that is a key of send, and returns the messages that
// were sent to the caller, by source. No rank needs to know who will send to it, or how much. An empty
// message arrives too, and one for [ProcNull] is dropped.
//
// It is a collective, whose cost is that of the caller's own messages and of a barrier, however many
// ranks there are. If the same ranks exchange data again and again, a [Graph] saves that barrier.
func SparseExchange[T any](ctx context.Context, c *Comm, send map[int][]T) (map[int][]T, error) {
	received := map[int][]T{}
	call := movementCall[T](coll.SparseExchange, nil, nil, 0)
	first := 0 // of the ranks that messages go to, as package coll numbers them
	if c.IsInter() {
		first = c.coll.RemoteStart()
	}
	call.Bytes = coll.AnyLength
	call.Sparse = &coll.Sparse{Allocate: func(source, bytes int) []byte {
		received[source-first] = make([]T, bytes/call.Type.Size)
		return datatype.Bytes(received[source-first])
	}}
	for _, rank := range slices.Sorted(maps.Keys(send)) {
		switch {
		case uint(rank) < uint(c.peers()):
			call.Sparse.Messages = append(call.Sparse.Messages, coll.SparseMessage{Destination: first + rank, Data: datatype.Bytes(send[rank])})
		case rank != ProcNull:
			call.err = fmt.Errorf("send has a message for rank %d, but the ranks here are 0 to %d", rank, c.peers()-1)
		}
	}
	if err := c.runCollective(ctx, call); err != nil {
		return nil, err
	}
	return received, nil
}
