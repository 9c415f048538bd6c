// Package abi has the numbers of MPICH's binary interface. constants.go is generated from mpi.table.
package abi

// A Class is the kind of value that a predefined datatype stands for.
type Class uint8

// The classes. Opaque values are only copied, and a Pair is an operand of MPI_MINLOC.
const (
	Opaque Class = iota
	Char
	Signed
	Unsigned
	Bool
	Float
	Complex
	Pair
)

// A Datatype is a predefined datatype.
type Datatype struct {
	Name   string
	Handle uint32
	Class  Class
}

// Size returns the bytes in a value of a datatype that is not a Pair.
func (d Datatype) Size() int { return int(uint8(d.Handle >> 8)) }
