// Package exampletest runs the examples in the documentation as jobs of several ranks. An example
// has no testing.T to pass to mpitest.Run, and mpi.Main would give it only one rank.
package exampletest

import (
	"context"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

// Run runs program as a job with the given number of ranks, and panics if the job fails.
func Run(ranks int, program func(context.Context, *mpi.Comm) error) {
	mpitest.Run(noTest{}, ranks, program)
}

// noTest stands in for a test. It implements only the methods of testing.TB that mpitest.Run calls.
type noTest struct{ testing.TB }

func (noTest) Helper()                  {}
func (noTest) Context() context.Context { return context.Background() }
func (noTest) Fatal(args ...any)        { panic(args[0]) }
