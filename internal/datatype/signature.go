package datatype

// A signature is a number that is equal for element types that may match in a message. It depends
// on kinds and offsets, never on names, and is part of the wire protocol.
//
//   - A basic type's signature is its index in basics.
//   - A type that only repeats another, as [3]T and struct{ X, Y T } do, has the signature of T.
//   - Any other struct's signature is a hash of its layout, with compositeBit set.

import (
	"encoding/binary"
	"hash/fnv"
	"reflect"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// basics lists the kinds of the basic types, by signature.
var basics = [...]reflect.Kind{
	pml.Untyped: reflect.Uint8,
	reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
	reflect.Uint16, reflect.Uint32, reflect.Uint64,
	reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128,
}

// compositeBit keeps a struct's hash apart from the signatures of the basic types.
const compositeBit = 1 << 63

// Describe names the type that has a signature, for an error message. Any signature but a basic
// type's is just "struct".
func Describe(signature uint64) string {
	switch {
	case signature == pml.Untyped:
		return "byte"
	case signature < uint64(len(basics)):
		return basics[signature].String()
	}
	return "struct"
}

// Match reports whether elements of one type may be received as elements of another.
func Match(a, b *pml.Type) bool {
	return a.Signature == b.Signature || a.Signature == pml.Untyped || b.Signature == pml.Untyped
}

// BasicSize returns the size of the basic type that has a signature, or else zero.
func BasicSize(signature uint64) int {
	sizes := [len(basics)]int{1, 1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 8, 16}
	if signature < uint64(len(sizes)) {
		return sizes[signature]
	}
	return 0
}

// signature returns the signature of t, which holds no pointers.
func signature(t reflect.Type) uint64 {
	switch t.Kind() {
	case reflect.Array:
		return signature(t.Elem())
	case reflect.Struct:
		if unit, ok := repeatedSignature(t); ok {
			return unit
		}
		return hashLayout(t)
	default:
		return uint64(slices.Index(basics[:], sizedKind(t)))
	}
}

// sizedKind returns t's kind, but for int, uint and uintptr the kind of the same size on this
// machine, such as int64.
func sizedKind(t reflect.Type) reflect.Kind {
	wide := reflect.Kind(t.Size() / 8) // each 64-bit kind follows its 32-bit one
	switch kind := t.Kind(); kind {
	case reflect.Int:
		return reflect.Int32 + wide
	case reflect.Uint, reflect.Uintptr:
		return reflect.Uint32 + wide
	default:
		return kind
	}
}

// repeatedSignature returns the signature of a struct's fields, and true, if they all have the same
// one and leave no padding.
func repeatedSignature(t reflect.Type) (unit uint64, ok bool) {
	var filled uintptr
	for field := range t.Fields() {
		if field.Type.Size() == 0 {
			continue
		}
		s := signature(field.Type)
		if filled > 0 && s != unit {
			return 0, false
		}
		unit = s
		filled += field.Type.Size()
	}
	return unit, filled == t.Size()
}

// A run is a stretch of values of one basic type, from byte Start to byte End of a struct. Its
// encoding is what hashLayout hashes.
type run struct{ Signature, Start, End uint64 }

// hashLayout returns the signature of a struct: a hash of its runs and its size. It merges adjacent
// runs of one type first, so the way in which fields are grouped makes no difference.
func hashLayout(t reflect.Type) uint64 {
	h := fnv.New64a()
	var current run
	visitRuns(t, 0, func(next run) {
		if next.Signature == current.Signature && next.Start == current.End {
			current.End = next.End
			return
		}
		_ = binary.Write(h, binary.LittleEndian, current)
		current = next
	})
	_ = binary.Write(h, binary.LittleEndian, [...]run{current, {End: uint64(t.Size())}})
	return h.Sum64() | compositeBit
}

// visitRuns calls visit for each run in t, in order, where t starts at offset in the outermost
// struct.
func visitRuns(t reflect.Type, offset uintptr, visit func(run)) {
	switch {
	case t.Size() == 0:
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			visitRuns(field.Type, offset+field.Offset, visit)
		}
	case signature(t)&compositeBit == 0:
		visit(run{signature(t), uint64(offset), uint64(offset + t.Size())})
	default: // an array of structs
		for i := range uintptr(t.Len()) {
			visitRuns(t.Elem(), offset+i*t.Elem().Size(), visit)
		}
	}
}
