package rma

import (
	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// Every call refuses a handle that is nil or zero, and one whose rank has finalized.

var errNoHandle = invalid("the communicator, segment, window, handle or lock is nil; check the error of the call that made it")

func handleError(op string, err error) error {
	return &mpi.Error{Op: "rma." + op, Peer: mpi.ProcNull, Tag: mpi.AnyTag, Err: err}
}

func checkMember(op string, m *rank.Runtime) error {
	switch {
	case m == nil:
		return handleError(op, errNoHandle)
	case m.Finalized():
		return handleError(op, mpi.ErrFinalized)
	}
	return nil
}

func checkComm(op string, c *mpi.Comm) error {
	member, _ := rank.Unwrap(c)
	return checkMember(op, member)
}

func (s *Segment[T]) check(op string) error {
	if s == nil {
		return checkMember(op, nil)
	}
	return checkMember(op, s.member)
}

func (w *Window[T]) check(op string) error {
	if w == nil {
		return checkMember(op, nil)
	}
	return w.local.check(op)
}

func (l *Lock) check(op string) error {
	if l == nil {
		return checkMember(op, nil)
	}
	return checkMember(op, l.member)
}

func (r *Remote[T]) missing() bool { return r == nil || r.member == nil }

// wrap describes the error, if any, of an operation through r. Those all fail after
// Finalize, so only one that has failed need ask whether that is why.
func (r *Remote[T]) wrap(op string, err error) error {
	if err == nil {
		return nil
	}
	return r.explain(op, err)
}

func (r *Remote[T]) explain(op string, err error) error {
	switch {
	case r.missing():
		return handleError(op, errNoHandle)
	case r.member.Finalized():
		err = mpi.ErrFinalized
	}
	return r.describe(op, r.member.Cause(err))
}
