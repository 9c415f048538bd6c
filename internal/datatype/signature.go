package datatype

// A signature is a number that is equal for element types that may match in a message. It depends
// on kinds and offsets, never on names, and is part of the wire protocol.
//
//   - A basic type's signature is its index in basics.
//   - A type that only repeats another, as [3]T and struct{ X, Y T } do, has the signature of T.
//   - Any other struct's signature is a hash of its layout; see package signature.

import (
	"encoding/binary"
	"hash/fnv"
	"iter"
	"reflect"
	"slices"

	"github.com/gorun-mpi/mpi/internal/signature"
	"github.com/gorun-mpi/mpi/pml"
)

// basics lists the kinds of the basic types, by signature.
var basics = [...]reflect.Kind{
	pml.Untyped: reflect.Uint8,
	reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
	reflect.Uint16, reflect.Uint32, reflect.Uint64,
	reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128,
}

// Describe names the type that has a signature, for an error message. Any signature but a basic
// type's is just "struct".
func Describe(sig uint64) string {
	switch {
	case sig == pml.Untyped:
		return "byte"
	case sig < uint64(len(basics)):
		return basics[sig].String()
	}
	return "struct"
}

// Match reports whether elements of one type may be received as elements of another.
func Match(a, b *pml.Type) bool { return signature.Match(a.Signature, b.Signature) }

// BasicSize returns the size of the basic type that has a signature, or else zero.
func BasicSize(sig uint64) int {
	sizes := [len(basics)]int{1, 1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 8, 16}
	if sig < uint64(len(sizes)) {
		return sizes[sig]
	}
	return 0
}

// signatureOf returns the signature of t, which holds no pointers.
func signatureOf(t reflect.Type) uint64 {
	switch t.Kind() {
	case reflect.Array:
		return signatureOf(t.Elem())
	case reflect.Struct:
		if unit, ok := repeatedSignature(t); ok {
			return unit
		}
		return StructSignature(func(yield func(Run) bool) { visitRuns(t, 0, func(r Run) { yield(r) }) }, int(t.Size()))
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
		s := signatureOf(field.Type)
		if filled > 0 && s != unit {
			return 0, false
		}
		unit = s
		filled += field.Type.Size()
	}
	return unit, filled == t.Size()
}

// A Run is a stretch of values of one basic type, from byte Start to byte End of a struct. Its
// encoding is what StructSignature hashes.
type Run struct{ Signature, Start, End uint64 }

// StructSignature returns the signature of a struct, from its runs and its size. It merges adjacent
// runs of one type first, so the way in which fields are grouped makes no difference.
func StructSignature(runs iter.Seq[Run], size int) uint64 {
	h := fnv.New64a()
	var current Run
	var first uint64
	for next := range runs {
		if current.End == 0 {
			first = next.Signature
		}
		if next.Signature == current.Signature && next.Start == current.End {
			current.End = next.End
			continue
		}
		_ = binary.Write(h, binary.LittleEndian, current)
		current = next
	}
	_ = binary.Write(h, binary.LittleEndian, [...]Run{current, {End: uint64(size)}})
	return signature.OfStruct(first, h.Sum64())
}

// visitRuns calls visit for each run in t, in order, where t starts at offset in the outermost
// struct.
func visitRuns(t reflect.Type, offset uintptr, visit func(Run)) {
	switch {
	case t.Size() == 0:
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			visitRuns(field.Type, offset+field.Offset, visit)
		}
	case signature.IsBasic(signatureOf(t)):
		visit(Run{signatureOf(t), uint64(offset), uint64(offset + t.Size())})
	default: // an array of structs
		for i := range uintptr(t.Len()) {
			visitRuns(t.Elem(), offset+i*t.Elem().Size(), visit)
		}
	}
}
