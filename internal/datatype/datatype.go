// Package datatype does for Go types what MPI's datatypes do. It checks that a type can travel as
// plain bytes, gives it the signature by which sender and receiver compare types, and describes
// buffers that have gaps.
//
// A typed call gets its element's [Type] from [Of], checks Type.Err, and turns its slice into bytes
// with [Buffer] or [Bytes].
//
// The files:
//
//	datatype.go       the check, and the cache of types
//	slices.go         conversions between slices and bytes
//	signature.go      signatures
//	layout.go         a flattened list of positions, and how to walk it
//	layout_build.go   the ways to make one
//	layout_order.go   layouts whose positions do not ascend
//	view.go           a layout applied to memory
//	reorder.go        a view in another order
//	pack.go           the loops that copy to and from a view
//	joined.go         views that stand in for a slice
//	sealed.go         how the public packages hold views and layouts
package datatype

import (
	"fmt"
	"math"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/pml"
)

// A Type is what the runtime knows of an element type.
type Type struct {
	pml.Type
	Err error // why the type cannot be sent, or nil if it can

	typeWord unsafe.Pointer // identifies the Go type in recent; see typeWordOf
}

// known holds every type that Of has described. It is too slow to consult for every message, so
// recent, a direct-mapped cache of valid types, stands in front of it.
var (
	known  sync.Map                  // reflect.Type to *Type
	recent [256]atomic.Pointer[Type] // by a hash of typeWord
)

// Of returns the description of T, whose Err says whether T can be sent. After the first call for a
// type it allocates nothing.
func Of[T any]() *Type {
	if t := Recent[T](); t != nil {
		return t
	}
	typeWord := typeWordOf((*T)(nil))
	t := lookUp(reflect.TypeFor[T](), typeWord)
	if t.Err == nil {
		recentEntry(typeWord).Store(t)
	}
	return t
}

// Recent is the fast path of Of, small enough to be inlined. It returns T's description if that is
// in the cache, which holds only valid types. Otherwise it returns nil, and the caller must use Of.
func Recent[T any]() *Type {
	typeWord := typeWordOf((*T)(nil))
	if t := recentEntry(typeWord).Load(); t != nil && t.typeWord == typeWord {
		return t
	}
	return nil
}

// typeWordOf returns the first word of an interface value, which points to the runtime's descriptor
// of its dynamic type. For a nil *T, that identifies T without reflection.
func typeWordOf(pointer any) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&pointer)) }

// recentEntry returns a type's entry in recent, by Fibonacci hashing.
func recentEntry(typeWord unsafe.Pointer) *atomic.Pointer[Type] {
	return &recent[uint64(uintptr(typeWord))*0x9e3779b97f4a7c15>>56]
}

// SizeOf returns the bytes in n elements. It fails if the type cannot be sent, or if n is negative
// or too large for a slice.
func (t *Type) SizeOf(n int) (int, error) {
	switch {
	case t.Err != nil:
		return 0, t.Err
	case n < 0 || n > math.MaxInt/t.Size:
		return 0, fmt.Errorf("no slice has %d elements of %d bytes", n, t.Size)
	}
	return n * t.Size, nil
}

// lookUp returns a type's description from known, and adds it there on first use.
func lookUp(goType reflect.Type, typeWord unsafe.Pointer) *Type {
	if t, ok := known.Load(goType); ok {
		return t.(*Type)
	}
	t := &Type{typeWord: typeWord, Err: check(goType)}
	if t.Err == nil {
		t.Type = pml.Type{Signature: signatureOf(goType), Size: int(goType.Size())}
	}
	known.Store(goType, t)
	return t
}

// check returns why t cannot be an element type, or nil if it can.
func check(t reflect.Type) error {
	if path, pointerType := findPointer(t); pointerType != nil {
		const remedy = "send only numbers, bools, and arrays and structs of them, or use SendGob"
		if path == "" {
			return fmt.Errorf("element type %v holds a pointer: %s", t, remedy)
		}
		return fmt.Errorf("element type %v holds a pointer in %s, of type %v: %s", t, path, pointerType, remedy)
	}
	if t.Size() == 0 {
		return fmt.Errorf("element type %v has size zero, so its elements cannot be counted: send an empty []byte", t)
	}
	return nil
}

// findPointer returns the type of the first part of t that holds a pointer, and the path to that
// part, such as ".Items[i].Name". The type is nil if t holds no pointer.
func findPointer(t reflect.Type) (path string, pointerType reflect.Type) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if path, pointerType := findPointer(field.Type); pointerType != nil {
				return "." + field.Name + path, pointerType
			}
		}
	case kind == reflect.Array:
		if path, pointerType := findPointer(t.Elem()); pointerType != nil && t.Len() > 0 {
			return "[i]" + path, pointerType
		}
	case kind > reflect.Complex128: // every other kind after the numbers holds a pointer
		return "", t
	}
	return "", nil
}
