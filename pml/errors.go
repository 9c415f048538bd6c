package pml

import (
	"errors"
	"fmt"
)

// The errors that end a request wrap one of these.
var (
	ErrTruncated    = errors.New("message truncated")
	ErrTypeMismatch = errors.New("element types differ")
	ErrPeerFailed   = errors.New("peer failed")
	ErrCancelled    = errors.New("cancelled")
	ErrDiscarded    = errors.New("the receiver discarded the message")
	ErrTooLong      = errors.New("message too long")
)

// A TruncationError reports a message that was longer than its buffer. The
// buffer holds the part that fits.
type TruncationError struct {
	Length, Room int // in bytes
	Wanted       Type
}

func (e *TruncationError) Error() string {
	return fmt.Sprintf("%v: it has %d elements and the buffer holds %d; receive it into a longer one",
		ErrTruncated, e.Length/e.Wanted.Size, e.Room/e.Wanted.Size)
}

func (e *TruncationError) Unwrap() error { return ErrTruncated }

// A TypeError reports a message that is not made of the receiver's elements.
// The buffer is untouched.
type TypeError struct {
	Sent   uint64 // the message's signature
	Length int    // in bytes
	Wanted Type
}

func (e *TypeError) Error() string { return ErrTypeMismatch.Error() }
func (e *TypeError) Unwrap() error { return ErrTypeMismatch }

// A LabelError reports a message that was meant for a different call: its [Label] is not the
// receive's, or it has a label and another element type. The buffer is untouched.
type LabelError struct {
	Label     Label // the message's
	Signature uint64
}

func (e *LabelError) Error() string { return "the message has another label" }
