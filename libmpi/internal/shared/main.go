//go:build linux && cgo

// Shared is libgorun.so, the Go half of the library that C programs load. Build it with
// -buildmode=c-shared.
package main

// #include <stdint.h>
import "C"

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/libmpi/internal/bridge"
)

// gorun_connect is what libmpi.so.12 calls first, with its struct gorun_state.
//
//export gorun_connect
func gorun_connect(state unsafe.Pointer) { bridge.Connect(state) }

func main() {}
