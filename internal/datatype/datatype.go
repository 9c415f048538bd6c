// Package datatype checks that a Go type can travel as plain bytes, and gives
// it the signature by which sender and receiver compare types.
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
	Err error // why it cannot be sent, if so

	identity unsafe.Pointer
}

var (
	known  sync.Map                  // reflect.Type to *Type
	recent [256]atomic.Pointer[Type] // in front of known, which is too slow for every message
)

// Of describes T. After the first call for a type it allocates nothing.
func Of[T any]() *Type {
	if t := Recent[T](); t != nil {
		return t
	}
	identity := identityOf((*T)(nil))
	t := lookUp(reflect.TypeFor[T](), identity)
	if t.Err == nil {
		recentEntry(identity).Store(t)
	}
	return t
}

// Recent is Of for a valid type that has been described lately, and otherwise nil. Unlike
// Of it is inlined.
func Recent[T any]() *Type {
	identity := identityOf((*T)(nil))
	if t := recentEntry(identity).Load(); t != nil && t.identity == identity {
		return t
	}
	return nil
}

// identityOf returns an interface's first word, which is its type.
func identityOf(pointer any) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&pointer)) }

func recentEntry(identity unsafe.Pointer) *atomic.Pointer[Type] {
	return &recent[uint64(uintptr(identity))*0x9e3779b97f4a7c15>>56]
}

// SizeOf returns the bytes in n elements, or why there can be no such slice.
func (t *Type) SizeOf(n int) (int, error) {
	switch {
	case t.Err != nil:
		return 0, t.Err
	case n < 0 || n > math.MaxInt/t.Size:
		return 0, fmt.Errorf("no slice has %d elements of %d bytes", n, t.Size)
	}
	return n * t.Size, nil
}

func lookUp(goType reflect.Type, identity unsafe.Pointer) *Type {
	if t, ok := known.Load(goType); ok {
		return t.(*Type)
	}
	t := &Type{identity: identity, Err: check(goType)}
	if t.Err == nil {
		t.Type = pml.Type{Signature: signature(goType), Size: int(goType.Size())}
	}
	known.Store(goType, t)
	return t
}

func check(t reflect.Type) error {
	if path, culprit := findPointer(t); culprit != nil {
		const remedy = "send only numbers, bools, and arrays and structs of them, or use SendGob"
		if path == "" {
			return fmt.Errorf("element type %v holds a pointer: %s", t, remedy)
		}
		return fmt.Errorf("element type %v holds a pointer in %s, of type %v: %s", t, path, culprit, remedy)
	}
	if t.Size() == 0 {
		return fmt.Errorf("element type %v has size zero, so its elements cannot be counted: send an empty []byte", t)
	}
	return nil
}

// findPointer returns the first part of t that holds a pointer, and the way to it.
func findPointer(t reflect.Type) (path string, culprit reflect.Type) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if path, culprit := findPointer(field.Type); culprit != nil {
				return "." + field.Name + path, culprit
			}
		}
	case kind == reflect.Array:
		if path, culprit := findPointer(t.Elem()); culprit != nil && t.Len() > 0 {
			return "[i]" + path, culprit
		}
	case kind > reflect.Complex128:
		return "", t
	}
	return "", nil
}

// Bytes returns the memory of elements, whose type has no pointers.
func Bytes[T any](elements []T) []byte {
	first := unsafe.SliceData(elements)
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), uintptr(len(elements))*unsafe.Sizeof(*first))
}

// Buffer describes elements to the PML, given their valid type.
func Buffer[T any](elements []T, t *Type) pml.Buffer {
	first := unsafe.Pointer(unsafe.SliceData(elements))
	return pml.Buffer{Bytes: unsafe.Slice((*byte)(first), len(elements)*t.Size), Type: &t.Type}
}

// Elements is the inverse of Bytes. The memory must be aligned for T.
func Elements[T any](bytes []byte) []T {
	first := (*T)(unsafe.Pointer(unsafe.SliceData(bytes)))
	return unsafe.Slice(first, uintptr(len(bytes))/unsafe.Sizeof(*first))
}

// Overlap reports whether two slices share any memory.
func Overlap(a, b []byte) bool {
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	startA, startB := uintptr(unsafe.Pointer(&a[0])), uintptr(unsafe.Pointer(&b[0]))
	return startA < startB+uintptr(len(b)) && startB < startA+uintptr(len(a))
}

// Same reports whether two slices are the very same memory.
func Same(a, b []byte) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
