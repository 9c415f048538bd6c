//go:build linux && cgo

// Package bridge has the calls between C and Go: the one function through which C enters, and those
// through which Go calls the program's callbacks. It keeps package binding free of cgo.
package bridge

// #include "callbacks.h"
// extern void gorun_enter(void *call);
import "C"

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/libmpi/internal/binding"
)

//export gorun_enter
func gorun_enter(call unsafe.Pointer) { binding.Enter((*binding.Call)(call)) }

// Connect opens the way from the C functions into Go, given their struct gorun_state.
func Connect(state unsafe.Pointer) {
	binding.Connect((*binding.State)(state), uintptr(C.gorun_enter), callbacks{})
}

// callbacks implements binding.Callbacks.
type callbacks struct{}

func (callbacks) Reduce(function uintptr, large bool, in, inout uintptr, count int, datatype uint32) {
	C.gorun_reduce(C.uintptr_t(function), C.bool(large), C.uintptr_t(in), C.uintptr_t(inout), C.longlong(count), C.int(datatype))
}

func (callbacks) CopyAttribute(function uintptr, object, keyval uint32, extra, value uintptr) (copied uintptr, keep bool, code int) {
	r := C.gorun_copy_attribute(C.uintptr_t(function), C.int(object), C.int(keyval), C.uintptr_t(extra), C.uintptr_t(value))
	return uintptr(r.value), r.keep != 0, int(r.code)
}

func (callbacks) DeleteAttribute(function uintptr, object, keyval uint32, extra, value uintptr) int {
	return int(C.gorun_delete_attribute(C.uintptr_t(function), C.int(object), C.int(keyval), C.uintptr_t(extra), C.uintptr_t(value)))
}

func (callbacks) QueryRequest(function, extra uintptr, status unsafe.Pointer) int {
	return int(C.gorun_query_request(C.uintptr_t(function), C.uintptr_t(extra), status))
}

func (callbacks) FreeRequest(function, extra uintptr) int {
	return int(C.gorun_free_request(C.uintptr_t(function), C.uintptr_t(extra)))
}

func (callbacks) CancelRequest(function, extra uintptr, complete bool) int {
	return int(C.gorun_cancel_request(C.uintptr_t(function), C.uintptr_t(extra), C.bool(complete)))
}

func (callbacks) LongDouble(op uint32, size int, dst, low, high unsafe.Pointer, count int) {
	C.gorun_long_double(C.int(op), C.size_t(size), dst, low, high, C.size_t(count))
}

func (callbacks) FlushOutput() { C.gorun_flush_output(false) }

func (callbacks) FlushBeforeExit() { C.gorun_flush_output(true) }

func (callbacks) Thread() uintptr { return uintptr(C.gorun_thread_id()) }

func (callbacks) Environment() (variables []string) {
	for p := C.gorun_environment(); p != nil && *p != nil; p = (**C.char)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(p))) {
		variables = append(variables, C.GoString(*p))
	}
	return variables
}
