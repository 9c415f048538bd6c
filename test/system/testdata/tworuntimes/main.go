// Tworuntimes is a Go rank in which C code calls the MPI_Init of a preloaded library. It does not
// import package libmpi, as it should.
package main

/*
#cgo LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>

static int start_mpi(void) {
	int (*init)(int *, char ***) = dlsym(RTLD_DEFAULT, "MPI_Init");
	return init(0, 0);
}
*/
import "C"

import (
	"context"
	"fmt"

	"github.com/gorun-mpi/mpi"
)

func main() {
	mpi.Main(func(context.Context, *mpi.Comm) error {
		fmt.Println("MPI_Init returned", C.start_mpi())
		return nil
	})
}
