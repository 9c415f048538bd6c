package rma

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// A Remote is a handle to one segment of some rank, which may be the caller. It
// needs no closing. Once that segment has ended it gives [ErrStale], even if the
// id is in use again.
type Remote[T any] struct {
	name
	member *rank.Runtime
	handle *onesided.Handle
	length int
}

// Open returns a handle to a segment that has been registered with the caller. It
// involves no other rank. T must match the segment's type, as in a message.
func Open[T any](c *mpi.Comm, rank int, id ID) (*Remote[T], error) {
	if err := checkComm("Open", c); err != nil {
		return nil, err
	}
	if id < 0 || id > MaxID {
		return nil, name{rank, id}.wrap("Open", invalid("ids run from 0 to %d", MaxID))
	}
	return open[T](c, "Open", rank, id)
}

func open[T any](c *mpi.Comm, op string, owner int, id ID) (*Remote[T], error) {
	member, peers := rank.Unwrap(c)
	n, t := name{owner, id}, datatype.Of[T]()
	switch {
	case t.Err != nil:
		return nil, n.wrap(op, invalid("%v", t.Err))
	case uint(owner) >= uint(len(peers)):
		return nil, n.wrap(op, invalid("the ranks here are 0 to %d", len(peers)-1))
	}
	h, err := member.OneSided.Open(int(peers[owner]), int(id))
	if err != nil {
		return nil, n.wrap(op, err)
	}
	if h.Signature != t.Signature && h.Signature != pml.Untyped && t.Signature != pml.Untyped {
		return nil, n.wrap(op, fmt.Errorf("%w: it holds %s, and is opened as %s",
			mpi.ErrTypeMismatch, datatype.Describe(h.Signature), datatype.Describe(t.Signature)))
	}
	return &Remote[T]{n, member, h, h.Bytes / t.Size}, nil
}

// Len returns the number of elements in the segment.
func (r *Remote[T]) Len() int {
	if r == nil {
		return 0
	}
	return r.length
}

// locate returns the offset in bytes of n elements.
func (r *Remote[T]) locate(offset, n int) (int, error) {
	if r.missing() {
		return 0, errNoHandle
	}
	if offset < 0 || offset > r.length-n {
		return 0, r.outOfRange(offset, n)
	}
	var element T
	return offset * int(unsafe.Sizeof(element)), nil
}

func (r *Remote[T]) outOfRange(offset, n int) error {
	return fmt.Errorf("%w: %d elements at %d, of %d", ErrOutOfRange, n, offset, r.length)
}

// Put starts to write src at an offset in the segment.
func Put[T any](r *Remote[T], src []T, offset int) error {
	at, err := r.locate(offset, len(src))
	if err == nil {
		err = r.handle.Put(datatype.Bytes(src), at)
	}
	return r.wrap("Put", err)
}

// Get starts to fill dst from an offset in the segment.
func Get[T any](r *Remote[T], dst []T, offset int) error {
	at, err := r.locate(offset, len(dst))
	if err == nil {
		err = r.handle.Get(datatype.Bytes(dst), at)
	}
	return r.wrap("Get", err)
}

// Accumulate starts to combine src into the elements at an offset in the segment.
// The operation is one of package mpi's own, such as [mpi.Sum] or [mpi.Replace].
func Accumulate[T any](r *Remote[T], src []T, offset int, op func() mpi.Op[T]) error {
	var core reduce.Op
	if op != nil {
		core = reduce.Sealed(op()).Open()
	}
	at, err := r.locate(offset, len(src))
	if core.ID <= reduce.User {
		err = invalid("the target can run only built-in operations, such as mpi.Sum")
	} else if err == nil {
		err = r.handle.Accumulate(datatype.Bytes(src), at, core, &datatype.Of[T]().Type)
	}
	return r.wrap("Accumulate", err)
}

// FetchAdd adds delta to an element, and returns what that held before. If ctx ends
// while another rank is in the middle of an atomic operation on the segment, it has
// no effect. Once the target has been asked, it waits for the answer even so.
func FetchAdd[T mpi.Integer](ctx context.Context, r *Remote[T], delta T, offset int) (previous T, err error) {
	var word uint64
	at, err := r.locate(offset, 1)
	if err == nil {
		word, err = r.handle.FetchAdd(ctx, at, int(unsafe.Sizeof(delta)), uint64(delta))
	}
	return T(word), r.wrap("FetchAdd", err)
}

// CompareAndSwap stores value in an element if that holds expected, and returns
// what it held before. It obeys ctx as [FetchAdd] does.
func CompareAndSwap[T mpi.Integer](ctx context.Context, r *Remote[T], expected, value T, offset int) (previous T, err error) {
	var word uint64
	at, err := r.locate(offset, 1)
	if err == nil {
		word, err = r.handle.CompareAndSwap(ctx, at, int(unsafe.Sizeof(value)), uint64(expected), uint64(value))
	}
	return T(word), r.wrap("CompareAndSwap", err)
}

// PutNotify is a [Put] and then a [Remote.Notify].
func PutNotify[T any](r *Remote[T], src []T, offset, notification int, value uint64) error {
	if err := checkNotify(notification, value); err != nil {
		return r.wrap("PutNotify", err)
	}
	at, err := r.locate(offset, len(src))
	if err == nil {
		err = r.handle.Put(datatype.Bytes(src), at)
	}
	if err == nil {
		err = r.handle.Notify(notification, value)
	}
	return r.wrap("PutNotify", err)
}

// Notify sets one of the segment's notifications to a value other than zero, once
// all that the caller has written to the segment has arrived. It replaces a value
// that has not been taken yet. See [Segment.WaitNotify].
func (r *Remote[T]) Notify(notification int, value uint64) error {
	if r.missing() {
		return r.wrap("Notify", errNoHandle)
	}
	err := checkNotify(notification, value)
	if err == nil {
		err = r.handle.Notify(notification, value)
	}
	return r.wrap("Notify", err)
}

func checkNotify(notification int, value uint64) error {
	if value == 0 {
		return invalid("a notification's value must not be 0, which means that it is not set")
	}
	return checkNotifications(notification, 1)
}

// FlushLocal waits until the operations started on the segment are done with their
// buffers: sources may be changed, and a Get's data has arrived. If ctx ends first
// it only stops waiting, and the buffers stay in use.
func (r *Remote[T]) FlushLocal(ctx context.Context) error {
	return r.wrap("FlushLocal", r.flush(ctx, "FlushLocal", true))
}

// Flush is like FlushLocal, and also waits until they are visible at the target.
// It reports any that the target refused.
func (r *Remote[T]) Flush(ctx context.Context) error {
	return r.wrap("Flush", r.flush(ctx, "Flush", false))
}

// flush is timed under the name span, if it has to wait.
func (r *Remote[T]) flush(ctx context.Context, span string, local bool) error {
	if r.missing() {
		return errNoHandle
	}
	if r.handle.Settled() {
		return nil
	}
	defer r.member.Recorder.Begin(span).End()
	return r.handle.Flush(ctx, local)
}
