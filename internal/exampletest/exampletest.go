// Package exampletest gives the examples in the documentation several ranks. A
// program would call mpi.Main, and a test mpitest.Run.
package exampletest

import (
	"context"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

// Run panics if the job fails.
func Run(ranks int, rank func(context.Context, *mpi.Comm) error) { mpitest.Run(noTest{}, ranks, rank) }

// noTest has what mpitest needs of a test, which an example lacks.
type noTest struct{ testing.TB }

func (noTest) Helper()                  {}
func (noTest) Context() context.Context { return context.Background() }
func (noTest) Fatal(args ...any)        { panic(args[0]) }
