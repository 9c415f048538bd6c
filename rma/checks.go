package rma

import (
	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// Every call refuses a communicator, segment, window, remote or lock that is nil or zero, or whose
// rank has finalized. Most calls begin with one of the checks in this file; op is the call's name.

var errNoHandle = mpierr.Invalid("the communicator, segment, window, handle or lock is nil; check the error of the call that made it")

// handleError wraps the error of a call that has no segment to name.
func handleError(op string, err error) error {
	return &mpi.Error{Op: "rma." + op, Peer: mpi.ProcNull, Tag: mpi.AnyTag, Err: err}
}

// checkRuntime returns an error if rt is nil or has finalized.
func checkRuntime(op string, rt *rank.Runtime) error {
	switch {
	case rt == nil:
		return handleError(op, errNoHandle)
	case rt.Finalized():
		return handleError(op, mpi.ErrFinalized)
	}
	return nil
}

func checkComm(op string, c *mpi.Comm) error {
	rt, _ := rank.Unwrap(c)
	return checkRuntime(op, rt)
}

func (s *Segment[T]) check(op string) error {
	if s == nil {
		return checkRuntime(op, nil)
	}
	return checkRuntime(op, s.runtime)
}

func (w *Window[T]) check(op string) error {
	if w == nil {
		return checkRuntime(op, nil)
	}
	return w.local.check(op)
}

// checkLive is like check, and also refuses a window that has been freed.
func (w *Window[T]) checkLive(op string) error {
	err := w.check(op)
	if err == nil && w.freed.Load() {
		return w.local.wrap(op, ErrStale)
	}
	return err
}

func (l *Lock) check(op string) error {
	if l == nil {
		return checkRuntime(op, nil)
	}
	return checkRuntime(op, l.runtime)
}

// isNil reports whether r is nil or points to the zero Remote.
func (r *Remote[T]) isNil() bool { return r == nil || r.runtime == nil }

// wrap wraps the error of an operation through r, and returns nil if err is nil. To keep them fast,
// these operations do not check for Finalize beforehand. They all fail after it anyway, so it is
// enough to ask after a failure whether Finalize was the cause.
func (r *Remote[T]) wrap(op string, err error) error {
	if err == nil {
		return nil
	}
	return r.newOpError(op, err)
}

// newOpError is wrap for an error that is not nil.
func (r *Remote[T]) newOpError(op string, err error) error {
	switch {
	case r.isNil():
		return handleError(op, errNoHandle)
	case r.runtime.Finalized():
		err = mpi.ErrFinalized
	}
	return r.newError(op, r.runtime.Cause(err))
}
