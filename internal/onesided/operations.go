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
	return h.fetch(ctx, context.Background(), &frame{kind: frameFetchAdd, flag: uint8(width), offset: offset, a: delta})
}

// FetchAddOrGiveUp is a FetchAdd that does not wait for the owner's reply once ctx has ended. The addition
// may then still take effect.
func (h *Handle) FetchAddOrGiveUp(ctx context.Context, offset, width int, delta uint64) (uint64, error) {
	return h.fetch(ctx, ctx, &frame{kind: frameFetchAdd, flag: uint8(width), offset: offset, a: delta})
}

// CompareAndSwap stores value in the integer of width bytes at offset if that integer equals
// expected, and returns its previous value.
func (h *Handle) CompareAndSwap(ctx context.Context, offset, width int, expected, value uint64) (uint64, error) {
	// The shifts drop the sign extension of a narrow expected value, since the integer in memory is
	// compared without one.
	return h.fetch(ctx, context.Background(), &frame{kind: frameCompareAndSwap, flag: uint8(width), offset: offset, a: expected << (64 - 8*width) >> (64 - 8*width), b: value})
}

// fetch does a fetch-and-add or compare-and-swap, and retries with backoff while the atomic lock is
// busy. If ctx ends first, the operation has had no effect. A request that has been sent cannot be
// withdrawn, so the wait for its reply has a context of its own.
func (h *Handle) fetch(ctx, replyCtx context.Context, f *frame) (uint64, error) {
	for delay := nextBackoff(0); ctx.Err() == nil; delay = nextBackoff(delay) {
		previous, err := h.tryFetch(ctx, replyCtx, f)
		if err == nil || !errors.Is(err, errLockBusy) {
			return previous, err
		}
		time.Sleep(delay)
	}
	return 0, progress.CancelError(ctx)
}

// tryFetch makes one attempt for fetch. After errLockBusy nothing has been changed.
func (h *Handle) tryFetch(ctx, replyCtx context.Context, f *frame) (uint64, error) {
	if h.grant == nil {
		_, result := h.roundTrip(replyCtx, *f)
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
