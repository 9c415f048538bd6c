package mpi

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/gorun-mpi/mpi/internal/buffered"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// The kinds of failure. An [*Error] wraps them, so test for them with errors.Is.
var (
	// ErrTruncated means that a message was longer than its buffer. The message
	// is consumed, and the buffer holds the part that fits.
	ErrTruncated = pml.ErrTruncated
	// ErrTypeMismatch means that a message was not made of the buffer's element
	// type. The message is consumed, and the buffer is untouched.
	ErrTypeMismatch = pml.ErrTypeMismatch
	// ErrPeerFailed means that a rank died or cannot be reached.
	ErrPeerFailed = pml.ErrPeerFailed
	// ErrCancelled means that an operation was withdrawn before it matched. If the end of a context
	// was the cause, the error also wraps the context's error.
	ErrCancelled = pml.ErrCancelled
	// ErrInvalidArgument means that a call was given a rank, tag, buffer or element type that it
	// cannot take. Nothing was sent or received.
	ErrInvalidArgument = errors.New("invalid argument")
	// ErrInvalidRequest means that a request was used after it had been consumed, or while another
	// goroutine was waiting for it.
	ErrInvalidRequest = progress.ErrInvalidRequest
	// ErrBroken means that a collective on the communicator was cancelled, or failed, or could not
	// start on some ranks, which left the ranks out of step.
	ErrBroken = coll.ErrBroken
	// ErrMismatch means that ranks called different collectives, or the same collective with
	// arguments that disagree. It breaks the communicator.
	ErrMismatch = coll.ErrMismatch
	// ErrRevoked means that some rank called [Comm.Revoke].
	ErrRevoked = coll.ErrRevoked
	// ErrTooLong means that a message was longer than [RecvAlloc] or [RecvMany] could take. The
	// message is not consumed.
	ErrTooLong = pml.ErrTooLong
	// ErrDiscarded means that the receiver dropped a message of [IsendTracked] with
	// [Message.Discard].
	ErrDiscarded = pml.ErrDiscarded
	// ErrBufferFull means that [Bsend] has no room for a copy of the message. Nothing was sent.
	ErrBufferFull = buffered.ErrFull
	// ErrFinalized means that this rank has left the job; see [Comm.Finalize].
	ErrFinalized = rank.ErrFinalized
)

// An Error says which operation failed, and why. Use errors.Is to test it for a kind of failure
// such as [ErrPeerFailed].
type Error struct {
	Op   string // the call that started the operation, such as "Isend"
	Peer int    // the operation's source, destination or root; ProcNull if it has none
	Tag  int    // the operation's tag; AnyTag if it has none
	Err  error  // the cause

	preposition string // what comes before Peer in the message; empty to leave Peer and Tag out
}

// Error returns a message with the call's name, its peer and tag if it has them, and the cause.
func (e *Error) Error() string {
	switch e.preposition {
	case "":
		return fmt.Sprintf("mpi: %s: %v", e.Op, e.Err)
	case withRoot:
		return fmt.Sprintf("mpi: %s with %s: %v", e.Op, formatRankOrTag("root", e.Peer), e.Err)
	}
	return fmt.Sprintf("mpi: %s %s %s, %s: %v", e.Op, e.preposition, formatRankOrTag("rank", e.Peer), formatRankOrTag("tag", e.Tag), e.Err)
}

// Unwrap returns the cause, e.Err.
func (e *Error) Unwrap() error { return e.Err }

// The values of Error.preposition.
const (
	toRank   = "to"
	fromRank = "from"
	withRoot = "with root"
)

// formatRankOrTag returns text such as "rank 3" or "tag 7", or the name of a special value.
func formatRankOrTag(what string, value int) string {
	switch value {
	case AnySource:
		return "AnySource"
	case AnyTag:
		return "AnyTag"
	case ProcNull:
		return "ProcNull"
	case Root:
		return "Root"
	}
	return what + " " + strconv.Itoa(value)
}

// callError wraps the error of a call that has no peer in an Error. It returns nil if err is nil.
func callError(op string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Op: op, Peer: ProcNull, Tag: AnyTag, Err: explain(err)}
}

// rootError wraps the error of a rooted collective in an Error. It returns nil if err is nil.
func rootError(op string, root int, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Op: op, Peer: root, Tag: AnyTag, Err: explain(err), preposition: withRoot}
}

// relabelError is for a call, op, that is built on other calls of this package. It returns the
// inner call's error under the name op, which is the call that the program made. It returns nil if
// err is nil.
func relabelError(op string, err error) error {
	inner, ok := errors.AsType[*Error](err)
	if !ok {
		return callError(op, err)
	}
	outer := *inner
	outer.Op = op
	return &outer
}

// explain adds to err what the layers below cannot know: the Go names of mismatched types, and that
// using a freed communicator counts as an invalid argument.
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

// invalid returns an ErrInvalidArgument with a formatted explanation.
func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalidArgument, fmt.Sprintf(format, args...))
}

// asInvalid returns an ErrInvalidArgument that err explains, or nil if err is nil.
func asInvalid(err error) error {
	if err == nil {
		return nil
	}
	return invalid("%v", err)
}
