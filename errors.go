package mpi

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// The kinds of failure.
var (
	// ErrTruncated means that a message was longer than its buffer. The message
	// is consumed, and the buffer holds the part that fits.
	ErrTruncated = pml.ErrTruncated
	// ErrTypeMismatch means that a message was not made of the buffer's element
	// type. The message is consumed, and the buffer is untouched.
	ErrTypeMismatch = pml.ErrTypeMismatch
	// ErrPeerFailed means that a rank died or cannot be reached.
	ErrPeerFailed = pml.ErrPeerFailed
	// ErrCancelled means that an operation was withdrawn before it matched. If
	// the end of a context caused that, the error wraps the context's too.
	ErrCancelled = pml.ErrCancelled
	// ErrInvalidArgument means a rank, tag, buffer or element type that the call
	// cannot take. Nothing was sent or received.
	ErrInvalidArgument = errors.New("invalid argument")
	// ErrInvalidRequest means a request that was used after it had been
	// consumed, or while another goroutine was waiting for it.
	ErrInvalidRequest = progress.ErrInvalidRequest
	// ErrBroken means that a collective on the communicator was cancelled, or
	// failed, or could not start on some ranks, which left them out of step.
	ErrBroken = coll.ErrBroken
	// ErrMismatch means that ranks called different collectives, or one with
	// different arguments. It breaks the communicator.
	ErrMismatch = coll.ErrMismatch
	// ErrRevoked means that some rank called [Comm.Revoke].
	ErrRevoked = coll.ErrRevoked
	// ErrTooLong means that a message was over a limit. It is not consumed.
	ErrTooLong = pml.ErrTooLong
	// ErrDiscarded means that a tracked message was claimed and then discarded.
	ErrDiscarded = pml.ErrDiscarded
	// ErrFinalized means that this rank has left the job.
	ErrFinalized = rank.ErrFinalized
)

// An Error says which operation failed.
type Error struct {
	Op   string // the call that started it, such as "Isend"
	Peer int    // its source, destination or root; ProcNull if it has none
	Tag  int    // AnyTag if it has none
	Err  error

	preposition string // that goes with Peer
}

func (e *Error) Error() string {
	switch e.preposition {
	case "":
		return fmt.Sprintf("mpi: %s: %v", e.Op, e.Err)
	case withRoot:
		return fmt.Sprintf("mpi: %s with root %d: %v", e.Op, e.Peer, e.Err)
	}
	return fmt.Sprintf("mpi: %s %s %s, %s: %v", e.Op, e.preposition, name("rank", e.Peer), name("tag", e.Tag), e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

const (
	toRank   = "to"
	fromRank = "from"
	withRoot = "with root"
)

func name(what string, value int) string {
	switch value {
	case AnySource:
		return "AnySource"
	case AnyTag:
		return "AnyTag"
	case ProcNull:
		return "ProcNull"
	}
	return what + " " + strconv.Itoa(value)
}

// callError wraps the error, if any, of a call that has no peer.
func callError(op string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Op: op, Peer: ProcNull, Tag: AnyTag, Err: explain(err)}
}

// rootError wraps the error, if any, of a collective that has a root.
func rootError(op string, root int, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Op: op, Peer: root, Tag: AnyTag, Err: explain(err), preposition: withRoot}
}

// attribute makes op the source of the error, if any, of a call that op is built on.
func attribute(op string, err error) error {
	inner, ok := errors.AsType[*Error](err)
	if !ok {
		return callError(op, err)
	}
	outer := *inner
	outer.Op = op
	return &outer
}

// explain adds what the layers below cannot know: the names of types, and
// that to use a freed communicator is an invalid argument.
func explain(err error) error {
	if errors.Is(err, coll.ErrFreed) {
		return errFreed
	}
	mismatch, ok := errors.AsType[*pml.TypeError](err)
	if !ok {
		return err
	}
	sent, wanted := datatype.Describe(mismatch.Sent), datatype.Describe(mismatch.Wanted.Signature)
	switch {
	case mismatch.Sent == mismatch.Wanted.Signature || mismatch.Sent == pml.Untyped:
		return fmt.Errorf("%w: the message's %d bytes do not make whole elements of %d bytes", err, mismatch.Length, mismatch.Wanted.Size)
	case sent == wanted:
		return fmt.Errorf("%w: the message's struct and the buffer's differ in the kinds or order of their fields", err)
	}
	return fmt.Errorf("%w: the message is of %s and the buffer of %s; use one type on both sides", err, sent, wanted)
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalidArgument, fmt.Sprintf(format, args...))
}
