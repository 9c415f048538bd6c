package rma

import (
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/onesided"
)

// The kinds of failure that this package adds to those of package mpi. An [*mpi.Error] wraps them,
// so test for them with errors.Is.
var (
	// ErrStale means that the segment has been deleted or unbound. The operation did nothing to
	// that segment, or to any later segment with the same id.
	ErrStale = onesided.ErrStale
	// ErrNotRegistered means that the rank given to [Open] has not registered a segment with that
	// id with the caller.
	ErrNotRegistered = onesided.ErrNotRegistered
	// ErrOutOfRange means that a call named elements or notifications that the segment does not
	// have, or a rank that the window does not have.
	ErrOutOfRange = onesided.ErrOutOfRange
	// ErrIDInUse means that the caller already has a segment with that id.
	ErrIDInUse = onesided.ErrIDInUse
)

// A segmentName says which segment an error is about.
type segmentName struct {
	rank int // the owner, as the program's communicator numbers it
	id   ID
}

// wrap wraps the error of the call op in an mpi.Error that names the segment. It returns nil if err
// is nil, and is kept small so that this case is inlined.
func (n segmentName) wrap(op string, err error) error {
	if err == nil {
		return nil
	}
	return n.newError(op, err)
}

// newError is wrap for an error that is not nil.
func (n segmentName) newError(op string, err error) error {
	what := fmt.Sprintf("segment %d", n.id)
	if n.id > MaxID || n.id == onesided.PrivateID {
		what = "the window"
	} else if n.id < 0 {
		what = "a new segment"
	}
	return &mpi.Error{Op: "rma." + op, Peer: n.rank, Tag: mpi.AnyTag, Err: fmt.Errorf("%s of rank %d: %w", what, n.rank, err)}
}

// checkNotifications checks a range of count notifications that starts at first.
func checkNotifications(first, count int) error {
	if first < 0 || count < 1 || first > Notifications-count {
		return fmt.Errorf("%w: %d notifications from %d on, of %d", ErrOutOfRange, count, first, Notifications)
	}
	return nil
}
