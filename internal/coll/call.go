// Package coll implements the collective operations, on bytes, and keeps track
// of which communicators are whole.
//
// Each algorithm is straight-line code over a [group], which appends this rank's steps to
// a [schedule]. An [executor] runs them: for a blocking call on the caller's goroutine,
// and for a nonblocking one on whichever goroutine polls the engine.
package coll

import (
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// A Kind is a collective operation. These numbers are part of the wire protocol.
type Kind uint8

// In the v-forms each rank's block has a length of its own.
const (
	Barrier Kind = iota + 1
	Bcast
	Gather
	Gatherv
	Scatter
	Scatterv
	Allgather
	Allgatherv
	Alltoall
	Alltoallv
	Reduce
	Allreduce
	ReduceScatter
	ReduceScatterv
	Scan
	Exscan
	NeighborAllgather
	NeighborAlltoall
	Dup   // moves data as Allreduce does
	Split // as Allgather does
	Agree
	Shrink
	rejected // stands in for a call that could not start; see [Comm.Reject]

	kinds
)

type traits struct {
	name    string
	rooted  bool
	counted bool // all ranks give the same length
	// settles means that no rank finishes until every rank's label has been
	// compared with its own, directly or through others.
	settles bool
}

var traitsOf = [kinds]traits{
	Barrier:           {name: "Barrier", settles: true},
	Bcast:             {name: "Bcast", counted: true, rooted: true},
	Gather:            {name: "Gather", counted: true, rooted: true},
	Gatherv:           {name: "Gatherv", rooted: true},
	Scatter:           {name: "Scatter", counted: true, rooted: true},
	Scatterv:          {name: "Scatterv", rooted: true},
	Allgather:         {name: "Allgather", counted: true, settles: true},
	Allgatherv:        {name: "Allgatherv", counted: true, settles: true},
	Alltoall:          {name: "Alltoall", counted: true, settles: true},
	Alltoallv:         {name: "Alltoallv", settles: true},
	Reduce:            {name: "Reduce", counted: true, rooted: true},
	Allreduce:         {name: "Allreduce", counted: true, settles: true},
	ReduceScatter:     {name: "ReduceScatter", counted: true, settles: true},
	ReduceScatterv:    {name: "ReduceScatterv", counted: true, settles: true},
	Scan:              {name: "Scan", counted: true},
	Exscan:            {name: "Exscan", counted: true},
	NeighborAllgather: {name: "NeighborAllgather", counted: true},
	NeighborAlltoall:  {name: "NeighborAlltoall", counted: true},
	Dup:               {name: "Dup", settles: true},
	Split:             {name: "Split", settles: true},
	Agree:             {name: "Agree"},
	Shrink:            {name: "Shrink"},
	rejected:          {name: "a collective that failed its checks", settles: true},
}

func (k Kind) traits() *traits {
	if k >= kinds {
		k = 0
	}
	return &traitsOf[k]
}

func (k Kind) String() string { return k.traits().name }

// Rooted reports whether calls of this kind name a root.
func (k Kind) Rooted() bool { return k.traits().rooted }

// A Call is one rank's arguments to a collective, already checked. The team
// borrows all its slices until the call has ended.
type Call struct {
	Kind Kind
	Root int
	Type *pml.Type
	Op   reduce.Op

	// Bytes is the length that all ranks must agree on: that of a block where
	// there is one for each rank, and otherwise that of a buffer.
	Bytes int

	// Send is either apart from Recv, or the whole of it, or this rank's block of it.
	Send, Recv Blocks

	Neighbors []int // in pairs, lower and upper; negative for none
}

// Untyped is the Type of a call that has no elements.
var Untyped = pml.Type{Signature: pml.Untyped, Size: 1}

// Blocks are a buffer and, in the v-forms, how it is divided among the ranks.
type Blocks struct {
	Data           []byte
	Counts, Displs []int // in elements; with nil Displs the blocks are packed in order
}

// A label is laid out as:
//
//	word 0: | kind 8 | op 8 | strict type 16 | root, or a hash of the counts 32 |
//	word 1: | bytes 64 |
func (c *Call) label() (first, second uint64) {
	word, high := uint64(c.Kind)|uint64(c.Op.ID)<<8, uint32(c.Root)
	if c.Op.ID != 0 { // bytes match any type, but cannot be added to one
		word |= uint64(uint16(c.Type.Signature)^uint16(c.Type.Size)<<5) << 16
	}
	switch c.Kind {
	case Allgatherv:
		high = hashCounts(c.Recv.Counts, c.Type.Size)
	case ReduceScatterv:
		high = hashCounts(c.Send.Counts, c.Type.Size)
	default:
	}
	return word | uint64(high)<<32, uint64(c.Bytes)
}

func hashCounts(counts []int, size int) uint32 {
	var h uint64
	for _, count := range counts {
		h = (h ^ h>>29 + uint64(count*size) + 1) * 0x9e3779b97f4a7c15
	}
	return uint32(h >> 32)
}
