package rma

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/internal/signature"
)

// A Remote is a handle through which the caller accesses one segment, which may belong to any rank,
// including the caller. [Open] and [Window.At] return one. It needs no closing. Once the segment
// has been deleted or unbound, operations give [ErrStale], even if its id is in use again.
type Remote[T any] struct {
	segmentName
	comm    *mpi.Comm // for requests
	runtime *rank.Runtime
	handle  *onesided.Handle
	length  int // in elements
}

// Open returns a handle to the segment with the given id that a rank of c owns. That rank must
// already have registered the segment with the caller, or Open gives [ErrNotRegistered]. Open
// involves no other rank. T must match the segment's element type, by the rules for messages in
// package mpi.
func Open[T any](c *mpi.Comm, rank int, id ID) (*Remote[T], error) {
	if err := checkComm("Open", c); err != nil {
		return nil, err
	}
	if id < 0 || id > MaxID {
		return nil, segmentName{rank, id}.wrap("Open", mpierr.Invalid("ids run from 0 to %d", MaxID))
	}
	return open[T](c, "Open", rank, id)
}

// open does the work of Open, for private ids too. Its errors name the call op.
func open[T any](c *mpi.Comm, op string, owner int, id ID) (*Remote[T], error) {
	rt, worldRanks := rank.Unwrap(c)
	n := segmentName{owner, id}
	t := datatype.Of[T]()
	switch {
	case t.Err != nil:
		return nil, n.wrap(op, mpierr.Invalid("%v", t.Err))
	case uint(owner) >= uint(len(worldRanks)):
		return nil, n.wrap(op, mpierr.Invalid("the ranks here are 0 to %d", len(worldRanks)-1))
	}
	h, err := rt.OneSided.Open(int(worldRanks[owner]), int(id))
	if err != nil {
		return nil, n.wrap(op, err)
	}
	if !signature.Match(h.Signature, t.Signature) {
		return nil, n.wrap(op, fmt.Errorf("%w: it holds %s, and is opened as %s",
			mpi.ErrTypeMismatch, datatype.Describe(h.Signature), datatype.Describe(t.Signature)))
	}
	return &Remote[T]{n, c, rt, h, h.Bytes / t.Size}, nil
}

// Len returns the number of elements in the segment.
func (r *Remote[T]) Len() int {
	if r == nil {
		return 0
	}
	return r.length
}

// byteOffset checks that the segment has n elements at offset, and converts offset to bytes.
func (r *Remote[T]) byteOffset(offset, n int) (int, error) {
	if r.isNil() {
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

// Put starts to write src to the segment, at offset. Leave src unchanged until [Remote.FlushLocal]
// or [Remote.Flush] has succeeded. The data is visible at the target after Flush, or once a later
// notification is.
func Put[T any](r *Remote[T], src []T, offset int) error {
	at, err := r.byteOffset(offset, len(src))
	if err == nil {
		err = r.handle.Put(datatype.Bytes(src), at)
	}
	return r.wrap("Put", err)
}

// Get starts to fill dst from the segment, at offset. Do not use dst until [Remote.FlushLocal] or
// [Remote.Flush] has succeeded.
func Get[T any](r *Remote[T], dst []T, offset int) error {
	at, err := r.byteOffset(offset, len(dst))
	if err == nil {
		err = r.handle.Get(datatype.Bytes(dst), at)
	}
	return r.wrap("Get", err)
}

// Accumulate starts to combine src into the segment's elements at offset, atomically for each
// element. The operation must be built into package mpi, such as [mpi.Sum] or [mpi.Replace]. Leave
// src unchanged until [Remote.FlushLocal] or [Remote.Flush] has succeeded.
//
// An element that is longer than the transport's eager limit, which only Replace accepts, may
// travel in parts. Each part is then replaced atomically, but not the whole element.
func Accumulate[T any](r *Remote[T], src []T, offset int, op func() mpi.Op[T]) error {
	return r.wrap("Accumulate", accumulate(r, src, offset, op))
}

func accumulate[T any](r *Remote[T], src []T, offset int, op func() mpi.Op[T]) error {
	builtin := builtinOf(op)
	if builtin.ID <= reduce.User {
		return errNotBuiltin
	}
	at, err := r.byteOffset(offset, len(src))
	if err != nil {
		return err
	}
	return r.handle.Accumulate(datatype.Bytes(src), at, builtin, &datatype.Of[T]().Type)
}

var errNotBuiltin = mpierr.Invalid("the target can run only built-in operations, such as mpi.Sum")

// builtinOf returns the operation that op stands for. Unless its ID is above reduce.User, a target
// cannot run it.
func builtinOf[T any](op func() mpi.Op[T]) reduce.Op {
	if op == nil {
		return reduce.Op{}
	}
	return reduce.Sealed(op()).Open()
}

// FetchAdd atomically adds delta to the segment's element at offset, and returns the element's
// previous value.
//
// If ctx ends while FetchAdd is waiting for another rank to finish an atomic operation on the
// segment, FetchAdd has no effect. But once a request has been sent to the target, FetchAdd waits
// for the answer even if ctx ends.
func FetchAdd[T mpi.Integer](ctx context.Context, r *Remote[T], delta T, offset int) (previous T, err error) {
	var word uint64
	at, err := r.byteOffset(offset, 1)
	if err == nil {
		word, err = r.handle.FetchAdd(ctx, at, int(unsafe.Sizeof(delta)), uint64(delta))
	}
	return T(word), r.wrap("FetchAdd", err)
}

// CompareAndSwap atomically stores value in the segment's element at offset if that element equals
// expected. It returns the element's previous value, which equals expected if the swap was made. It
// treats the end of ctx as [FetchAdd] does.
func CompareAndSwap[T mpi.Integer](ctx context.Context, r *Remote[T], expected, value T, offset int) (previous T, err error) {
	var word uint64
	at, err := r.byteOffset(offset, 1)
	if err == nil {
		word, err = r.handle.CompareAndSwap(ctx, at, int(unsafe.Sizeof(value)), uint64(expected), uint64(value))
	}
	return T(word), r.wrap("CompareAndSwap", err)
}

// PutNotify is a [Put] of src at offset, followed by a [Remote.Notify] that sets the given
// notification to value. When the owner sees the notification, the data has arrived.
func PutNotify[T any](r *Remote[T], src []T, offset, notification int, value uint64) error {
	if err := checkNotify(notification, value); err != nil {
		return r.wrap("PutNotify", err)
	}
	at, err := r.byteOffset(offset, len(src))
	if err == nil {
		err = r.handle.Put(datatype.Bytes(src), at)
	}
	if err == nil {
		err = r.handle.Notify(notification, value)
	}
	return r.wrap("PutNotify", err)
}

// Notify sets one of the segment's notifications to value, which must not be zero. The notification
// is set only after everything that the caller has written to the segment has arrived. It replaces
// any value that the owner has not yet taken with [Segment.WaitNotify].
func (r *Remote[T]) Notify(notification int, value uint64) error {
	if r.isNil() {
		return r.wrap("Notify", errNoHandle)
	}
	err := checkNotify(notification, value)
	if err == nil {
		err = r.handle.Notify(notification, value)
	}
	return r.wrap("Notify", err)
}

// checkNotify checks the arguments for setting one notification.
func checkNotify(notification int, value uint64) error {
	if value == 0 {
		return mpierr.Invalid("a notification's value must not be 0, which means that it is not set")
	}
	return checkNotifications(notification, 1)
}

// FlushLocal waits until the caller's operations on the segment have finished with their buffers:
// the source of a [Put] or [Accumulate] may be changed, and the data of a [Get] has arrived. If ctx
// ends first, FlushLocal only stops waiting, and the buffers stay in use.
func (r *Remote[T]) FlushLocal(ctx context.Context) error {
	return r.wrap("FlushLocal", r.flush(ctx, "FlushLocal", true))
}

// Flush is like [Remote.FlushLocal], and also waits until the operations are visible at the target.
// It returns an error if the target refused any of them.
func (r *Remote[T]) Flush(ctx context.Context) error {
	return r.wrap("Flush", r.flush(ctx, "Flush", false))
}

// flush does the work of Flush and FlushLocal. If it has to wait, it records the time under the
// name span.
func (r *Remote[T]) flush(ctx context.Context, span string, local bool) error {
	if r.isNil() {
		return errNoHandle
	}
	if r.handle.NothingToFlush() {
		return nil
	}
	defer r.runtime.Recorder.Begin(span).End()
	return r.handle.Flush(ctx, local)
}
