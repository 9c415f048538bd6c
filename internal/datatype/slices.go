package datatype

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/pml"
)

// Bytes returns the memory of elements, without copying it. T must hold no pointers.
func Bytes[T any](elements []T) []byte {
	first := unsafe.SliceData(elements)
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), uintptr(len(elements))*unsafe.Sizeof(*first))
}

// Buffer returns the memory of elements as a buffer for the PML. t must be T's description, with no
// Err.
func Buffer[T any](elements []T, t *Type) pml.Buffer {
	first := unsafe.Pointer(unsafe.SliceData(elements))
	return pml.Buffer{Bytes: unsafe.Slice((*byte)(first), len(elements)*t.Size), Type: &t.Type}
}

// Elements is the inverse of Bytes: it views bytes as a slice of T. The memory must be aligned for
// T.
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
