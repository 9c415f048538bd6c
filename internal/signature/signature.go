// Package signature says which element types may match in a message. A signature is a number that
// stands for a type, and is part of the wire protocol. Package datatype gives Go's types theirs.
package signature

// Untyped is the signature of plain bytes, which match any type. The other basic types have the small
// numbers that follow it.
const Untyped = 0

// The signature of a type with several basic types in it is:
//
//	| structBit | sequenceBit | zero 6 | the first basic type 8 | a hash of the layout 48 |
const (
	structBit   = 1 << 63
	sequenceBit = 1 << 62
	hashBits    = 48
)

// OfStruct returns the signature of a Go struct, given its first basic type and a hash of its layout.
func OfStruct(first, hash uint64) uint64 { return structBit | first<<hashBits | hash&(1<<hashBits-1) }

// OfSequence returns the signature of an MPI datatype whose packed form is the struct s.
func OfSequence(s uint64) uint64 { return s | sequenceBit }

// IsBasic reports whether s is the signature of a basic type.
func IsBasic(s uint64) bool { return s&structBit == 0 }

// Match reports whether elements of one type may be received as elements of the other.
func Match(a, b uint64) bool {
	return a == b || a == Untyped || b == Untyped || (a|b)&sequenceBit != 0 && matchSequence(a, b)
}

// matchSequence is Match for an MPI datatype and another type. A Go struct travels with its padding, so
// it must have the very layout of the packed datatype. Otherwise MPI lets a message be any prefix of the
// receiver's sequence of basic types, of which a signature knows only the first.
func matchSequence(a, b uint64) bool {
	if isGoStruct(a) || isGoStruct(b) {
		return OfSequence(a) == OfSequence(b)
	}
	return Match(first(a), first(b))
}

func isGoStruct(s uint64) bool { return s&(structBit|sequenceBit) == structBit }

// first returns the first basic type in a type.
func first(s uint64) uint64 {
	if IsBasic(s) {
		return s
	}
	return uint64(uint8(s >> hashBits))
}
