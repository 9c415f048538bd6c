// Package reduce holds the operations of reductions, as functions on bytes, so
// that the collectives and remote accumulation need no type parameters.
package reduce

import (
	"fmt"

	"github.com/gorun-mpi/mpi/internal/datatype"
)

// An ID tells other ranks which operation is meant. These numbers are part of
// the wire protocol.
type ID uint8

// All but User are built in.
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
)

var names = [...]string{
	User: "a user's operation",
	Sum:  "Sum", Prod: "Prod", Min: "Min", Max: "Max",
	LogicalAnd: "LogicalAnd", LogicalOr: "LogicalOr", LogicalXor: "LogicalXor",
	BitAnd: "BitAnd", BitOr: "BitOr", BitXor: "BitXor",
	MinLoc: "MinLoc", MaxLoc: "MaxLoc", Replace: "Replace",
}

func (id ID) String() string {
	if id < User || id > Replace {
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

// Sealed is an Op as programs hold it: only this module can look inside.
type Sealed struct{ op Op }

// Seal is the inverse of Open.
func (op Op) Seal() Sealed { return Sealed{op} }

// Open returns the operation.
func (s Sealed) Open() Op { return s.op }

// New makes an operation of a function on single elements.
func New[T any](f func(low, high T) T, commutative bool) Op {
	return Op{ID: User, Commutative: commutative, Combine: func(dst, low, high []byte) {
		d, a, b := elements[T](dst, low, high)
		for i := range d {
			d[i] = f(a[i], b[i])
		}
	}}
}

// elements gives its results one length, which spares loops their bounds checks.
func elements[T any](dst, low, high []byte) (d, a, b []T) {
	d = datatype.Elements[T](dst)
	return d, datatype.Elements[T](low)[:len(d)], datatype.Elements[T](high)[:len(d)]
}
