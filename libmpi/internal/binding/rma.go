package binding

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// A target is the arguments of a one-sided call that say where it acts, not yet checked.
type target struct {
	rank, displacement, count int
	datatype                  handle
}

// An access is a one-sided operation that is being put together.
type access struct {
	onesided.Access
	handle     *onesided.Handle // nil if there is nothing to do
	packing    typemap.Packing
	targetType *pml.Type // of an accumulation, for comparison with the origin's
	room       int       // the bytes in the target
}

// aim checks the target and the operation, which is MPI_OP_NULL for a put or get.
func (a *access) aim(w *window, at target, operation handle) error {
	if at.rank == abi.PROC_NULL {
		return nil
	}
	t, err := checkCount(at.count, at.datatype)
	if err = cmp.Or(w.checkRank(at.rank), err); err != nil || at.count == 0 || t.Size == 0 {
		return err
	}
	a.Type = &coll.Untyped
	if operation != abi.OP_NULL {
		if err := a.setOperation(t, operation); err != nil {
			return err
		}
	}
	low, high := 0, at.count*t.Size
	if a.room = high; !t.plain {
		if a.Target, low, err = t.Layout(at.count, a.packing); err != nil {
			return err
		}
		_, high = a.Target.Bounds()
		a.TargetInBytes, a.room = true, a.Target.Len()
	}
	a.handle, a.Offset = w.handles[at.rank], at.displacement*w.parts[at.rank].unit+low
	size := a.handle.Bytes
	if w.flavor == abi.WIN_FLAVOR_DYNAMIC { // whose owner checks the rest
		a.Offset, size = a.Offset-onesided.LowestAddress, math.MaxInt
	}
	if !typemap.Fits(at.displacement, w.parts[at.rank].unit) || a.Offset < 0 || a.Offset > size-high {
		return errorf(abi.ERR_RMA_RANGE, "the target has %d bytes at the displacement %d, but rank %d has %d bytes in the window, in units of %d",
			high, at.displacement, at.rank, a.handle.Bytes, w.parts[at.rank].unit)
	}
	if a.Target != nil {
		a.Target, err = a.Target.Shift(a.Offset)
	}
	return err
}

func (a *access) setOperation(t *typeObject, operation handle) error {
	o, err := ops.find(operation)
	if err != nil {
		return err
	}
	if o.id == reduce.User {
		return errorf(abi.ERR_OP, "a one-sided call takes only a predefined operation")
	}
	builtin, err := t.builtin(o.id)
	if err == nil {
		a.Op, a.Type, a.packing, a.targetType = builtin.Op, &builtin.element, typemap.WholeElements, &t.wire
	}
	return err
}

// open returns a buffer at the origin.
func (a *access) open(d data) (pml.Buffer, error) {
	t, err := d.check()
	if err != nil {
		return pml.Buffer{}, err
	}
	if a.targetType != nil && d.count > 0 && !datatype.Match(&t.wire, a.targetType) {
		return pml.Buffer{}, &pml.TypeError{Sent: t.wire.Signature, Wanted: *a.targetType}
	}
	return t.View(d.address, d.count, &t.wire, a.packing)
}

// from makes d what is written to the target, which may be longer.
func (a *access) from(d data) (err error) {
	a.Source, err = a.open(d)
	a.Bytes = len(a.Source.Bytes)
	if a.Bytes > a.room {
		return errorf(abi.ERR_TRUNCATE, "the origin has %d bytes, but the target only %d", a.Bytes, a.room)
	}
	return err
}

// into makes d, which may be longer, take what the target holds.
func (a *access) into(d data) (err error) {
	if a.Result, err = a.open(d); err == nil && len(a.Result.Bytes) < a.room {
		return errorf(abi.ERR_TRUNCATE, "the target has %d bytes, but the buffer for them only %d", a.room, len(a.Result.Bytes))
	}
	if a.Source.Type != nil && a.Bytes != a.room {
		return errorf(abi.ERR_COUNT, "the origin has %d bytes and the target %d; they must have as many", a.Bytes, a.room)
	}
	a.Bytes = a.room
	return err
}

// start starts the operation. Without gaps, a device can do a put or get.
func (a *access) start() error {
	hasGaps := a.Target != nil && !a.Target.Contiguous() || cmp.Or(a.Source.Type, a.Result.Type).Layout != nil
	switch {
	case a.Bytes%a.Type.Size != 0:
		return errorf(abi.ERR_TYPE, "the origin and the target are not made of the same predefined type")
	case hasGaps || a.Op.ID != 0 && a.Result.Type != nil:
		return a.handle.Access(&a.Access)
	case a.Op.ID != 0:
		return a.handle.Accumulate(a.Source.Bytes, a.Offset, a.Op, a.Type)
	case a.Source.Type != nil:
		return a.handle.Put(a.Source.Bytes, a.Offset)
	}
	return a.handle.Get(a.Result.Bytes[:a.Bytes], a.Offset)
}

// access carries out any one-sided call but MPI_Compare_and_swap. Source, result and request may each be nil.
func (w *window) access(source, result *data, at target, operation handle, request *handle) error {
	var a access
	err := a.aim(w, at, operation)
	if err == nil && a.handle != nil && source != nil && a.Op.ID != reduce.NoOp {
		err = a.from(*source)
	}
	if err == nil && a.handle != nil && result != nil {
		err = a.into(*result)
	}
	var id pml.ID
	if err == nil && a.Bytes > 0 {
		failures := a.handle.Failures()
		if err = a.start(); err == nil && request != nil {
			id, err = a.handle.Request(failures)
		}
		if !a.handle.NothingToFlush() {
			w.parts[at.rank].inGo.Store(true)
		}
	}
	if err == nil && request != nil {
		*request = newRequestOn(&w.errorTarget, id).handle
	}
	return err
}

// accumulation is access for a call that needs an operation.
func (w *window) accumulation(source, result *data, at target, operation handle, request *handle) error {
	if operation == abi.OP_NULL {
		return ops.invalid(operation)
	}
	return w.access(source, result, at, operation, request)
}

func put(d data, at target, w *window) error { return rput(d, at, w, nil) }
func get(d data, at target, w *window) error { return rget(d, at, w, nil) }

func rput(d data, at target, w *window, r *handle) error {
	return w.access(&d, nil, at, abi.OP_NULL, r)
}
func rget(d data, at target, w *window, r *handle) error {
	return w.access(nil, &d, at, abi.OP_NULL, r)
}

func accumulate(d data, at target, op handle, w *window) error { return raccumulate(d, at, op, w, nil) }

func raccumulate(d data, at target, op handle, w *window, r *handle) error {
	return w.accumulation(&d, nil, at, op, r)
}

func getAccumulate(source, result data, at target, op handle, w *window) error {
	return rgetAccumulate(source, result, at, op, w, nil)
}

func rgetAccumulate(source, result data, at target, op handle, w *window, r *handle) error {
	return w.accumulation(&source, &result, at, op, r)
}

func fetchAndOp(source, result uintptr, t *typeObject, rank, displacement int, op handle, w *window) error {
	return getAccumulate(data{source, 1, t.handle}, data{result, 1, t.handle}, target{rank, displacement, 1, t.handle}, op, w)
}

func compareAndSwap(value, expected, result uintptr, t *typeObject, rank, displacement int, w *window) error {
	if class := t.Predefined.Class; !t.handle.isPredefined() || class >= abi.Float || t.Size > 8 || t.Size == 0 {
		return errorf(abi.ERR_TYPE, "this call takes only a predefined type of integers, bytes or truth values")
	}
	var a access
	if err := a.aim(w, target{rank, displacement, 1, t.handle}, abi.OP_NULL); err != nil || a.handle == nil {
		return err
	}
	if min(value, expected, result) < lowestAddress {
		return errorf(abi.ERR_BUFFER, "a buffer is NULL")
	}
	var word [8]byte
	load := func(address uintptr) uint64 {
		copy(word[:], typemap.Bytes(address, t.Size))
		return binary.LittleEndian.Uint64(word[:])
	}
	previous, err := a.handle.CompareAndSwap(ctx, a.Offset, t.Size, load(expected), load(value))
	binary.LittleEndian.PutUint64(word[:], previous)
	copy(typemap.Bytes(result, t.Size), word[:])
	return err
}
