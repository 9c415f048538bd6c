package datatype

import (
	"encoding/binary"
	"hash/fnv"
	"reflect"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// A signature is made of kinds and offsets, never names. A type that only
// repeats another, as [3]T and struct{ X, Y T } do, has that one's signature.
// A basic type's is its index here; any other's is a hash with the top bit set.
// These numbers are part of the wire protocol.
var basics = [...]reflect.Kind{
	pml.Untyped: reflect.Uint8,
	reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
	reflect.Uint16, reflect.Uint32, reflect.Uint64,
	reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128,
}

const compositeBit = 1 << 63

// Describe names the type that has a signature, as far as that can be done.
func Describe(signature uint64) string {
	switch {
	case signature == pml.Untyped:
		return "byte"
	case signature < uint64(len(basics)):
		return basics[signature].String()
	}
	return "struct"
}

// BasicSize returns the size of the basic type that has a signature, or else zero.
func BasicSize(signature uint64) int {
	sizes := [len(basics)]int{1, 1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 8, 16}
	if signature < uint64(len(sizes)) {
		return sizes[signature]
	}
	return 0
}

func signature(t reflect.Type) uint64 {
	switch t.Kind() {
	case reflect.Array:
		return signature(t.Elem())
	case reflect.Struct:
		if unit, ok := repeated(t); ok {
			return unit
		}
		return hashLayout(t)
	default:
		return uint64(slices.Index(basics[:], sizedKind(t)))
	}
}

// sizedKind replaces the kinds whose size depends on the machine.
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

// repeated returns the one signature of a struct's fields, if they fill it.
func repeated(t reflect.Type) (unit uint64, ok bool) {
	var filled uintptr
	for field := range t.Fields() {
		if field.Type.Size() == 0 {
			continue
		}
		s := signature(field.Type)
		if filled > 0 && s != unit {
			return 0, false
		}
		unit, filled = s, filled+field.Type.Size()
	}
	return unit, filled == t.Size()
}

// A run is a stretch of values of one basic type.
type run struct{ Signature, Start, End uint64 }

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
