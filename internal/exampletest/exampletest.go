// Package exampletest runs the examples in the documentation as jobs of several ranks. An example
// has no testing.T to pass to mpitest.Run, and mpi.Main would give it only one rank.
package exampletest

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

// Run runs program as a job with the given number of ranks, and panics if the job fails.
func Run(ranks int, program func(context.Context, *mpi.Comm) error, options ...mpitest.Option) {
	mpitest.Run(noTest{}, ranks, program, options...)
}

// TempFile returns a path with the given name in a new directory, and a function that removes the
// directory.
func TempFile(name string) (path string, remove func()) {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	return filepath.Join(dir, name), func() { _ = os.RemoveAll(dir) }
}

// noTest stands in for a test. It implements only the methods of testing.TB that mpitest.Run calls.
type noTest struct{ testing.TB }

func (noTest) Helper()                  {}
func (noTest) Context() context.Context { return context.Background() }
func (noTest) Fatal(args ...any)        { panic(args[0]) }
