// Empty is a job that only starts and ends, for the comparison to time.
package main

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

func main() {
	mpi.Main(func(context.Context, *mpi.Comm) error { return nil })
}
