package rma

import (
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/onesided"
)

// The kinds of failure that this package adds to those of package mpi. As there,
// an [*mpi.Error] wraps them.
var (
	// ErrStale means that the segment has been deleted or unbound. Nothing was
	// done to it, or to a later segment with its id.
	ErrStale = onesided.ErrStale
	// ErrNotRegistered means that the rank has not registered a segment with that
	// id with the caller.
	ErrNotRegistered = onesided.ErrNotRegistered
	// ErrOutOfRange means elements or notifications that the segment does not have.
	ErrOutOfRange = onesided.ErrOutOfRange
	// ErrIDInUse means that this rank has a segment with that id.
	ErrIDInUse = onesided.ErrIDInUse
)

// A name says which segment an error is about.
type name struct {
	rank int
	id   ID
}

func (n name) wrap(op string, err error) error {
	if err == nil {
		return nil
	}
	return n.describe(op, err)
}

func (n name) describe(op string, err error) error {
	what := fmt.Sprintf("segment %d", n.id)
	if n.id > MaxID || n.id == onesided.PrivateID {
		what = "the window"
	} else if n.id < 0 {
		what = "a new segment"
	}
	return &mpi.Error{Op: "rma." + op, Peer: n.rank, Tag: mpi.AnyTag, Err: fmt.Errorf("%s of rank %d: %w", what, n.rank, err)}
}

// cause returns why a call of package mpi failed, without that call's name: the
// error is reported as that of the call of this package that was built on it.
func cause(err error) error {
	if e, ok := errors.AsType[*mpi.Error](err); ok {
		return e.Err
	}
	return err
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", mpi.ErrInvalidArgument, fmt.Sprintf(format, args...))
}

func checkNotifications(first, count int) error {
	if first < 0 || count < 1 || first > Notifications-count {
		return fmt.Errorf("%w: %d notifications from %d on, of %d", ErrOutOfRange, count, first, Notifications)
	}
	return nil
}
