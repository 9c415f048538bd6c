package coll

import (
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// A Kind is a collective operation. These numbers are part of the wire protocol.
type Kind uint8

// The kinds of call. In the v-forms, such as Gatherv, each rank's block has a length of its own.
// A w-form is a v-form whose blocks are views, each with a type of its own.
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
	Split // moves data as Allgather does
	Agree
	Shrink
	rejected // the placeholder for a call that could not start; see [Comm.Reject]
	Gatherw
	Scatterw
	Allgatherw
	Alltoallw
	NeighborAllgatherv
	NeighborAlltoallv
	NeighborAlltoallw
	SparseExchange
	Merge // moves data as Allgather does

	kindCount
)

// traits are the fixed properties of a Kind.
type traits struct {
	name       string
	rooted     bool // the call names a root
	sameLength bool // all ranks give the same length
	// synchronizing means that no rank finishes the call until every rank's label has been
	// compared with its own, directly or through other ranks.
	synchronizing bool
	// undivided means that the call treats the two groups of an intercommunicator as one.
	undivided bool
}

var traitsOf = [kindCount]traits{
	Barrier:            {name: "Barrier", synchronizing: true, undivided: true},
	Bcast:              {name: "Bcast", sameLength: true, rooted: true},
	Gather:             {name: "Gather", sameLength: true, rooted: true},
	Gatherv:            {name: "Gatherv", rooted: true},
	Scatter:            {name: "Scatter", sameLength: true, rooted: true},
	Scatterv:           {name: "Scatterv", rooted: true},
	Allgather:          {name: "Allgather", sameLength: true, synchronizing: true},
	Allgatherv:         {name: "Allgatherv", sameLength: true, synchronizing: true},
	Alltoall:           {name: "Alltoall", sameLength: true, synchronizing: true},
	Alltoallv:          {name: "Alltoallv", synchronizing: true},
	Reduce:             {name: "Reduce", sameLength: true, rooted: true},
	Allreduce:          {name: "Allreduce", sameLength: true, synchronizing: true},
	ReduceScatter:      {name: "ReduceScatter", sameLength: true, synchronizing: true},
	ReduceScatterv:     {name: "ReduceScatterv", sameLength: true, synchronizing: true},
	Scan:               {name: "Scan", sameLength: true},
	Exscan:             {name: "Exscan", sameLength: true},
	NeighborAllgather:  {name: "NeighborAllgather", sameLength: true},
	NeighborAlltoall:   {name: "NeighborAlltoall", sameLength: true},
	Dup:                {name: "Dup", synchronizing: true, undivided: true},
	Split:              {name: "Split", synchronizing: true, undivided: true},
	Agree:              {name: "Agree"},
	Shrink:             {name: "Shrink"},
	rejected:           {name: "a collective that failed its checks", synchronizing: true, undivided: true},
	Gatherw:            {name: "Gatherw", rooted: true},
	Scatterw:           {name: "Scatterw", rooted: true},
	Allgatherw:         {name: "Allgatherw", sameLength: true, synchronizing: true},
	Alltoallw:          {name: "Alltoallw", synchronizing: true},
	NeighborAllgatherv: {name: "NeighborAllgatherv"},
	NeighborAlltoallv:  {name: "NeighborAlltoallv"},
	NeighborAlltoallw:  {name: "NeighborAlltoallw"},
	SparseExchange:     {name: "SparseExchange", synchronizing: true},
	Merge:              {name: "Merge", synchronizing: true, undivided: true},
}

// traits returns the kind's properties. They are all zero for an unknown kind, which a peer's
// label may contain.
func (k Kind) traits() *traits {
	if k >= kindCount {
		k = 0
	}
	return &traitsOf[k]
}

// String returns the name of the call, or "" for an unknown kind.
func (k Kind) String() string { return k.traits().name }

// Rooted reports whether calls of this kind name a root.
func (k Kind) Rooted() bool { return k.traits().rooted }

// A Call is one rank's arguments to a collective, which the caller has already checked. The
// communicator borrows all the slices until the call has ended.
type Call struct {
	Kind Kind
	// Serial numbers the communicator's persistent collectives, and is zero for any other call. Two
	// that look alike are then not taken for each other, if ranks start them in different orders.
	Serial uint16
	// Root is a rank of the communicator, or NoRoot, if the Kind is rooted. For Split it is a hash of
	// any other arguments that the ranks must agree on. Otherwise it is zero.
	Root int
	Type *pml.Type // of the elements; never nil
	Op   reduce.Op // zero unless the call is a reduction

	// Bytes is the length that all ranks must agree on: that of a block where there is one for
	// each rank, and otherwise that of a buffer. It is AnyLength if they need not agree.
	Bytes int

	// Send and Recv do not overlap, unless the call is in place. Then they are the same slice, or
	// one is this rank's block of the other, or in a ReduceScatter the start of it. Bcast uses only
	// Recv, even at the root.
	Send, Recv Blocks

	// Views is nil unless the Data of Send and Recv are its placeholders; see views.go.
	Views *datatype.Joined

	Neighbors *Neighborhood // of a neighborhood collective
	Sparse    *Sparse       // of a SparseExchange

	// Then, unless nil, continues a nonblocking call that has succeeded. It returns a further call,
	// which runs before any that is queued, or nil and the result of the request. It runs on any
	// goroutine, with the engine unlocked, and must not wait.
	Then func() (*Call, error)
}

const (
	// NoRoot is the Root of a rank of an intercommunicator that is in the root's group, and is not
	// the root. Such a rank takes no part in the call.
	NoRoot = -1
	// AnyLength is the Bytes of a call in which only the two ends of each message know its length.
	AnyLength = -1
)

// Untyped is the Type of a call that has no elements.
var Untyped = pml.Type{Signature: pml.Untyped, Size: 1}

// Blocks are a buffer and, in the v-forms, how it is divided among the ranks.
type Blocks struct {
	Data           []byte
	Counts, Displs []int // in elements; with nil Displs the blocks are packed in order
}

// label returns the two words of the call's [pml.Label], which sum up the arguments that must be
// the same on every rank:
//
//	word 0: | kind 8 | op 8 | hash of the type 16 | root, or a hash of the counts 32 |
//	word 1: | bytes 48 | serial 16 |
//
// Only a reduction has the hash of its type. The PML compares types too, but lets plain bytes
// match any type, and bytes cannot be added to numbers.
func (c *Call) label() (first, second uint64) {
	low := uint64(c.Kind) | uint64(c.Op.ID)<<8
	high := uint32(c.Root)
	if c.Op.ID != 0 {
		low |= uint64(uint16(c.Type.Signature)^uint16(c.Type.Size)<<5) << 16
	}
	switch {
	case c.Bytes == AnyLength:
	case c.Kind == Allgatherv, c.Kind == Allgatherw:
		high = hashCounts(c.Recv.Counts, c.Type.Size)
	case c.Kind == ReduceScatterv:
		high = hashCounts(c.Send.Counts, c.Type.Size)
	}
	return low | uint64(high)<<32, uint64(c.Bytes)&lengthMask | uint64(c.Serial)<<lengthBits
}

// The part of a label's second word that holds the bytes. For AnyLength all those bits are set.
const (
	lengthBits = 48
	lengthMask = 1<<lengthBits - 1
)

// hashCounts hashes the lengths in bytes of blocks that have counts[i] elements each.
func hashCounts(counts []int, elementSize int) uint32 {
	var h uint64
	for _, count := range counts {
		h = (h ^ h>>29 + uint64(count*elementSize) + 1) * 0x9e3779b97f4a7c15
	}
	return uint32(h >> 32)
}
