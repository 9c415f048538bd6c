// Package mpierr makes and takes apart the errors of package mpi, for the packages that are built on it.
package mpierr

import (
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi"
)

// ErrIntercomm refuses an intercommunicator.
var ErrIntercomm = Invalid("the communicator is an intercommunicator; Merge makes an ordinary one of it")

// Invalid returns an mpi.ErrInvalidArgument with a formatted explanation.
func Invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", mpi.ErrInvalidArgument, fmt.Sprintf(format, args...))
}

// Cause returns why a call of package mpi failed, without that call's name. The caller then reports it
// under the name of the call that the program made.
func Cause(err error) error {
	if e, ok := errors.AsType[*mpi.Error](err); ok {
		return e.Err
	}
	return err
}
