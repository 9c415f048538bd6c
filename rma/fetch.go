package rma

import (
	"context"
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/reduce"
)

// NoOp is the operation that leaves the target as it is. With [GetAccumulate] or [FetchAndOp] it makes
// an atomic read.
func NoOp[T any]() mpi.Op[T] {
	op, _ := reduce.Builtin(reduce.NoOp, 0)
	return mpi.Op[T](op.Seal())
}

// GetAccumulate is an [Accumulate] that also stores in result what the segment's elements held before,
// atomically for each element. The two slices must be equally long and must not overlap, except that
// with [NoOp] src is ignored. Do not use either until [Remote.FlushLocal] or [Remote.Flush] has
// succeeded.
func GetAccumulate[T any](r *Remote[T], src, result []T, offset int, op func() mpi.Op[T]) error {
	return r.wrap("GetAccumulate", getAccumulate(r, src, result, offset, op, nil))
}

// getAccumulate starts a GetAccumulate. Outcome is that of [onesided.Access].
func getAccumulate[T any](r *Remote[T], src, result []T, offset int, op func() mpi.Op[T], outcome *error) error {
	builtin := builtinOf(op)
	if builtin.ID <= reduce.User {
		return errNotBuiltin
	}
	at, err := r.byteOffset(offset, len(result))
	if err != nil {
		return err
	}
	t := datatype.Of[T]()
	a := onesided.Access{Result: datatype.Buffer(result, t), Bytes: len(result) * t.Size, Offset: at, Type: &t.Type, Op: builtin, Outcome: outcome}
	if builtin.ID != reduce.NoOp {
		a.Source = datatype.Buffer(src, t)
		if len(src) != len(result) {
			return mpierr.Invalid("src has %d elements and result %d; they must have as many", len(src), len(result))
		}
		if datatype.Overlap(a.Source.Bytes, a.Result.Bytes) {
			return mpierr.Invalid("src and result overlap")
		}
	}
	return r.handle.Access(&a)
}

// A fetchRoom is the memory that a FetchAndOp lends to its access. It is pooled, to spare an allocation.
type fetchRoom struct {
	operands []uint64
	outcome  error
}

var fetchRooms = sync.Pool{New: func() any { return new(fetchRoom) }}

// FetchAndOp atomically combines value into the segment's element at offset, and returns the element's
// previous value. The operation may be any that [Accumulate] takes, or [NoOp]. FetchAndOp waits as
// [Remote.FlushLocal] does; if ctx ends first, the operation may still take effect. To add to an
// integer, [FetchAdd] is quicker.
func FetchAndOp[T any](ctx context.Context, r *Remote[T], value T, offset int, op func() mpi.Op[T]) (previous T, err error) {
	if r.isNil() {
		return previous, r.wrap("FetchAndOp", errNoHandle)
	}
	words := (2*datatype.Of[T]().Size + 7) / 8
	room := fetchRooms.Get().(*fetchRoom)
	room.operands = slices.Grow(room.operands[:0], words)[:words]
	operands := datatype.Elements[T](datatype.Bytes(room.operands))
	operands[0] = value
	err = getAccumulate(r, operands[:1], operands[1:2], offset, op, &room.outcome)
	if err == nil && !r.handle.NothingToFlush() {
		span := r.runtime.Recorder.Begin("FetchAndOp")
		err = r.handle.Wait(ctx, true)
		span.End()
	}
	if err == nil {
		err = room.outcome
	}
	if err != nil { // the room may still be in use
		return previous, r.wrap("FetchAndOp", err)
	}
	previous = operands[1]
	fetchRooms.Put(room)
	return previous, nil
}
