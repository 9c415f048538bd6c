package onesided

import (
	"context"
	"errors"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// Put starts to write src at offset. On the direct path the write is complete when Put returns.
func (h *Handle) Put(src []byte, offset int) error {
	if h.grant == nil {
		return h.enqueue(frame{kind: framePut, offset: offset}, src)
	}
	err := h.beginDirect()
	if err == nil {
		h.copy(h.data[offset:], src)
		h.grant.leave()
	}
	return err
}

// Get starts to fill dst from offset. On the direct path dst is full when Get returns.
func (h *Handle) Get(dst []byte, offset int) error {
	if h.grant == nil {
		return h.enqueue(frame{kind: frameGet, offset: offset}, dst)
	}
	err := h.beginDirect()
	if err == nil {
		h.copy(dst, h.data[offset:][:len(dst)])
		h.grant.leave()
	}
	return err
}

// copyStep is how many bytes a direct copy moves between reports of activity, which keep a long
// copy from being taken for a stall.
const copyStep = 16 << 20

// copy does the copying of a direct Put or Get.
func (h *Handle) copy(dst, src []byte) {
	engine := h.service.Engine
	engine.RecordActivity()
	if h.owner == h.service.Rank { // dst and src may overlap, which the built-in copy allows
		copy(dst, src)
		return
	}
	for ; len(src) > copyStep; dst, src = dst[copyStep:], src[copyStep:] {
		cpu.Copy(dst, src[:copyStep])
		engine.RecordActivity()
	}
	cpu.Copy(dst, src)
}

// Accumulate starts to combine src, whose elements are of type t, into the segment at offset. The
// operation must be a built-in one. If the direct path cannot get the atomic lock in time, the rest
// of src is diverted to the owner as messages.
func (h *Handle) Accumulate(src []byte, offset int, op reduce.Op, t *pml.Type) error {
	if h.canGoDirect() {
		if err := h.beginDirect(); err != nil {
			return err
		}
		rest, st := h.accumulate(src, offset, op, t.Size, callerSpinTime)
		h.grant.leave()
		if st.code != statusLockBusy {
			return st.err()
		}
		offset += len(src) - len(rest)
		src = rest
	}
	return h.enqueue(frame{kind: frameAccumulate, flag: uint8(op.ID), offset: offset, a: t.Signature, b: uint64(t.Size)}, src)
}

// Notify sets the notification at index to value, after everything that this rank has written to
// the segment before. It wakes the owner if the owner is asleep waiting for a notification.
func (h *Handle) Notify(index int, value uint64) error {
	if !h.canGoDirect() {
		return h.enqueue(frame{kind: frameNotify, offset: index, a: value}, nil)
	}
	err := h.beginDirect()
	if err != nil {
		return err
	}
	h.service.Engine.RecordActivity()
	sleep := h.notify(index, value)
	if sleep != 0 {
		err = h.service.Engine.Do(func(p *pml.PML) { p.Note(h.owner, nil) })
		h.markWoken(sleep)
	}
	h.grant.leave()
	return err
}

// FetchAdd adds delta to the integer of width bytes at offset, and returns its previous value.
func (h *Handle) FetchAdd(ctx context.Context, offset, width int, delta uint64) (uint64, error) {
	return h.fetch(ctx, &frame{kind: frameFetchAdd, flag: uint8(width), offset: offset, a: delta})
}

// CompareAndSwap stores value in the integer of width bytes at offset if that integer equals
// expected, and returns its previous value.
func (h *Handle) CompareAndSwap(ctx context.Context, offset, width int, expected, value uint64) (uint64, error) {
	// The shifts drop the sign extension of a narrow expected value, since the integer in memory is
	// compared without one.
	return h.fetch(ctx, &frame{kind: frameCompareAndSwap, flag: uint8(width), offset: offset, a: expected << (64 - 8*width) >> (64 - 8*width), b: value})
}

// fetch does a fetch-and-add or compare-and-swap, and retries with backoff while the atomic lock is
// busy. If ctx ends first, the operation has had no effect.
func (h *Handle) fetch(ctx context.Context, f *frame) (uint64, error) {
	for delay := nextBackoff(0); ctx.Err() == nil; delay = nextBackoff(delay) {
		previous, err := h.tryFetch(ctx, f)
		if err == nil || !errors.Is(err, errLockBusy) {
			return previous, err
		}
		time.Sleep(delay)
	}
	return 0, progress.CancelError(ctx)
}

// tryFetch makes one attempt for fetch. After errLockBusy nothing has been changed.
func (h *Handle) tryFetch(ctx context.Context, f *frame) (uint64, error) {
	if h.grant == nil {
		// A request that has been sent cannot be withdrawn, so wait for its reply even if ctx ends.
		_, result := h.roundTrip(context.Background(), *f)
		return uint64(result.Count), result.Err
	}
	if h.diverted.Load() { // the diverted accumulations must take effect first
		if err := h.waitForDiverted(ctx); err != nil {
			if ctx.Err() != nil {
				err = progress.CancelError(ctx)
			}
			return 0, err
		}
	}
	if err := h.beginDirect(); err != nil {
		return 0, err
	}
	previous, st := h.fetchAndOp(f, callerSpinTime)
	h.grant.leave()
	if st.code == statusOK {
		h.service.Engine.RecordActivity()
	}
	return previous, st.err()
}

// waitForDiverted waits until the owner has carried out the diverted operations. Access is then
// direct again, unless more were diverted meanwhile or one was refused.
func (h *Handle) waitForDiverted(ctx context.Context) error {
	var before uint64
	h.service.Engine.Locked(func(*pml.PML) { before = h.diversions })
	_, result := h.roundTrip(ctx, frame{kind: frameFlush})
	if result.Err != nil {
		return result.Err
	}
	// After a refusal the handle stays diverted, for two reasons. Flush then looks for the error.
	// And later notifications go to the owner, which refuses them because a write was lost.
	h.service.Engine.Locked(func(*pml.PML) { h.diverted.Store(h.diversions != before || h.deferredErr != nil) })
	return nil
}

// NothingToFlush reports whether Flush would return nil at once, because every operation so far
// took the direct path.
func (h *Handle) NothingToFlush() bool { return h.canGoDirect() && h.endedErr.Load() == nil }

// Flush waits until the operations started through h have finished with their buffers and, unless
// local is set, have taken effect at the owner. It returns the error of any that failed after
// returning. All operations for one peer share a queue, so Flush may also wait for operations on
// the owner's other segments.
func (h *Handle) Flush(ctx context.Context, local bool) error {
	var err error
	switch {
	case h.canGoDirect():
		// Each direct operation ended with a memory fence and reported its own error. So there is
		// nothing to wait for, and it does not matter if the segment has ended since.
		if ended := h.endedErr.Load(); ended != nil && ended != &ErrStale {
			return *ended
		}
		return nil
	case h.grant != nil:
		err = h.waitForDiverted(ctx)
	default:
		f := frame{kind: frameFlush}
		if local {
			f.kind = frameFlushLocal
		}
		_, result := h.roundTrip(ctx, f)
		err = result.Err
	}
	if err == nil {
		h.service.Engine.Locked(func(*pml.PML) { err, h.deferredErr = h.deferredErr, nil })
	}
	return err
}

// Request returns a request that completes when the operations started through h so far have finished
// with their buffers. Its error is one that the next Flush will return too.
func (h *Handle) Request() (id pml.ID, err error) {
	svc := h.service
	err = svc.Engine.Do(func(p *pml.PML) {
		if h.canGoDirect() {
			id = p.Finished(pml.Result{})
		} else {
			id = svc.queueWithPromise(h.owner, h.newOperation(frame{kind: frameFlushLocal, flag: 1}, nil))
		}
	})
	return id, err
}

// Lock waits for the segment's window lock, and returns the id of the request, which Unlock takes.
func (h *Handle) Lock(ctx context.Context, exclusive bool) (pml.ID, error) {
	if err := h.check(); err != nil {
		return 0, err
	}
	f := frame{kind: frameLock}
	if exclusive {
		f.flag = 1
	}
	requestID, result := h.roundTrip(ctx, f)
	if result.Err != nil {
		_ = h.Unlock(requestID) // withdraw the request, which the owner may still grant
	}
	return requestID, result.Err
}

// Unlock releases the window lock that a request holds, or withdraws the request if it is still
// waiting. It does not wait for the owner.
func (h *Handle) Unlock(requestID pml.ID) error {
	return h.enqueue(frame{kind: frameUnlock, requestID: requestID}, nil)
}
