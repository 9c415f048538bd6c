// Package reduce holds the operations of reductions (MPI_Op), as functions on bytes, so that the
// collectives and remote accumulation need no type parameters.
//
// [Builtin] finds a predefined operation by its [ID] and the signature of the element type, both of
// which can travel between ranks. [New] wraps a user's function.
//
// builtin.go has the table of predefined operations, loops.go their loops in Go, and vector.go puts
// package cpu's vector kernels in front of those loops. foreign.go has the operations on C's own types.
package reduce

import (
	"fmt"

	"github.com/gorun-mpi/mpi/internal/datatype"
)

// An ID tells other ranks which operation is meant. These numbers are part of
// the wire protocol.
type ID uint8

// The operations. User stands for any operation made by [New]; the others are built in.
const (
	User ID = iota + 1
	Sum
	Prod
	Min
	Max
	LogicalAnd
	LogicalOr
	LogicalXor
	BitAnd
	BitOr
	BitXor
	MinLoc
	MaxLoc
	Replace
	NoOp
)

var names = [...]string{
	User: "a user's operation",
	Sum:  "Sum", Prod: "Prod", Min: "Min", Max: "Max",
	LogicalAnd: "LogicalAnd", LogicalOr: "LogicalOr", LogicalXor: "LogicalXor",
	BitAnd: "BitAnd", BitOr: "BitOr", BitXor: "BitXor",
	MinLoc: "MinLoc", MaxLoc: "MaxLoc", Replace: "Replace", NoOp: "NoOp",
}

// String names the operation for an error message. It accepts any number.
func (id ID) String() string {
	if id < User || id > NoOp {
		return fmt.Sprintf("operation %d", uint8(id))
	}
	return names[id]
}

// An Op is an associative operation on elements of one type.
type Op struct {
	ID          ID
	Commutative bool

	// Combine stores low op high in dst, element by element, where low comes
	// from the lower ranks. All three hold the same whole number of elements.
	// dst may be exactly low or high, and otherwise overlaps neither.
	Combine func(dst, low, high []byte)
}

// Sealed is an Op with its fields hidden. The public mpi.Op is defined as a Sealed, and so has
// neither fields nor methods that a program can use.
type Sealed struct{ op Op }

// Seal hides op's fields; [Sealed.Open] gets op back.
func (op Op) Seal() Sealed { return Sealed{op} }

// Open returns the operation that was sealed.
func (s Sealed) Open() Op { return s.op }

// New returns a user's operation, which applies f to each pair of elements.
func New[T any](f func(low, high T) T, commutative bool) Op {
	return Op{ID: User, Commutative: commutative, Combine: func(dst, low, high []byte) {
		d, a, b := elements[T](dst, low, high)
		for i := range d {
			d[i] = f(a[i], b[i])
		}
	}}
}

// elements views the three operands of a Combine as slices of T. It gives them one length, which
// lets the compiler drop the bounds checks in the caller's loop.
func elements[T any](dst, low, high []byte) (d, a, b []T) {
	d = datatype.Elements[T](dst)
	return d, datatype.Elements[T](low)[:len(d)], datatype.Elements[T](high)[:len(d)]
}
