//go:build linux && cgo

package libmpi

/*
// Libraries that the program loads later must find the MPI functions too.
#cgo LDFLAGS: -rdynamic
#include "front.h"

void gorun_load(void) {} // Go is running already

static void *state(void) { return &gorun_state; }
*/
import "C"

import (
	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/libmpi/internal/binding"
	"github.com/gorun-mpi/mpi/libmpi/internal/bridge"
)

func init() {
	bridge.Connect(C.state())
	C.gorun_prepare_process()
}

// Handle returns the MPI_Comm that stands for c, which is MPI_COMM_NULL if c is nil. It is the same
// communicator, so messages and collectives in C match those in Go. It has no topology.
//
// Freeing c ends the handle, and deletes the attributes that a library has put on it. MPI_Comm_free does
// only that, and leaves c as it is.
func Handle(c *mpi.Comm) (int32, error) {
	handle, err := binding.HandleOf(c)
	if err != nil {
		err = &mpi.Error{Op: "libmpi.Handle", Peer: mpi.ProcNull, Tag: mpi.AnyTag, Err: err}
	}
	return int32(handle), err
}
