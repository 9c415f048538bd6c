package onesided

import (
	"cmp"
	"context"
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// NothingToFlush reports whether Flush would return nil at once, because every operation so far
// took the direct path.
func (h *Handle) NothingToFlush() bool { return h.canGoDirect() && h.endedErr.Load() == nil }

// Flush waits until the operations started through h have finished with their buffers and, unless
// local is set, have taken effect at the owner. It returns the error of any that failed after
// returning. All operations for one peer share a queue, so Flush may also wait for operations on
// the owner's other segments.
func (h *Handle) Flush(ctx context.Context, local bool) error {
	if h.canGoDirect() {
		// Each direct operation ended with a memory fence and reported its own error. So there is
		// nothing to wait for, and it does not matter if the segment has ended since.
		if ended := h.endedErr.Load(); ended != nil && ended != &ErrStale {
			return *ended
		}
		return nil
	}
	err := h.Wait(ctx, local)
	if err == nil {
		h.service.Engine.Locked(func(*pml.PML) { err, h.deferredErr = h.deferredErr, nil })
	}
	return err
}

// Wait waits as Flush does, but leaves the errors of the operations for the next Flush.
func (h *Handle) Wait(ctx context.Context, local bool) error {
	if h.grant != nil {
		return h.waitForDiverted(ctx)
	}
	f := frame{kind: frameFlush}
	if local {
		f.kind = frameFlushLocal
	}
	_, result := h.roundTrip(ctx, f)
	return result.Err
}

// waitForDiverted waits until the owner has carried out the diverted operations. Access is then
// direct again, unless more were diverted meanwhile or one was refused.
func (h *Handle) waitForDiverted(ctx context.Context) error {
	var before uint64
	h.service.Engine.Locked(func(*pml.PML) { before = h.enqueued })
	_, result := h.roundTrip(ctx, frame{kind: frameFlush})
	if result.Err != nil {
		return result.Err
	}
	// After a refusal the handle stays diverted, for two reasons. Flush then looks for the error.
	// And later notifications go to the owner, which refuses them because a write was lost.
	h.service.Engine.Locked(func(*pml.PML) { h.diverted.Store(h.enqueued != before || h.deferredErr != nil) })
	return nil
}

// deferError records the error of an operation that has returned already. The engine's lock is held.
func (h *Handle) deferError(err error) {
	h.deferredErr, h.lastErr = err, err
	h.failures.Add(1)
}

// failAccess is deferError for an access, which may have an outcome of its own.
func (h *Handle) failAccess(outcome *error, err error) {
	if outcome != nil {
		*outcome = err
	} else {
		h.deferError(err)
	}
}

// Failures returns how many operations through h have failed after returning.
func (h *Handle) Failures() uint64 { return h.failures.Load() }

// errorSince returns the error of an operation that no Flush has reported, or that has failed since
// Failures returned that number. The engine's lock is held.
func (h *Handle) errorSince(failures uint64) error {
	if h.Failures() != failures {
		return h.lastErr
	}
	return h.deferredErr
}

// Request returns a request that completes when the operations started through h so far have finished
// with their buffers. Failures is from before the caller's own operation, whose error the request then
// has even if another goroutine's Flush has had it too.
func (h *Handle) Request(failures uint64) (id pml.ID, err error) {
	svc := h.service
	err = svc.Engine.Do(func(p *pml.PML) {
		if h.canGoDirect() {
			id = p.Finished(pml.Result{Err: h.errorSince(failures)})
		} else {
			id = svc.queueWithPromise(h.owner, h.newOperation(frame{kind: frameFlushLocal, flag: 1, b: failures}, nil))
		}
	})
	return id, err
}

// An Unflushed is the set of the handles, among any number, that have queued an operation since it last
// flushed them. So its Flush takes no time for idle ones. The engine's lock guards it.
type Unflushed struct {
	service *Service
	handles map[*Handle]struct{}
}

// NewUnflushed returns an empty set.
func (svc *Service) NewUnflushed() *Unflushed { return &Unflushed{service: svc} }

// RecordIn has h join u whenever it queues an operation.
func (h *Handle) RecordIn(u *Unflushed) {
	h.service.Engine.Locked(func(*pml.PML) { h.unflushed = u })
}

// add adds a handle, unless u is nil.
func (u *Unflushed) add(h *Handle) {
	if u == nil {
		return
	}
	if u.handles == nil {
		u.handles = map[*Handle]struct{}{}
	}
	u.handles[h] = struct{}{}
}

// Flush flushes the handles, and returns the first error, with that of ctx if it ends. Each stays in the
// set until its operations have taken effect, so that another goroutine's Flush waits too.
func (u *Unflushed) Flush(ctx context.Context, local bool) (err error) {
	type entry struct {
		handle   *Handle
		enqueued uint64
	}
	entries := make([]entry, 0, 8)
	u.service.Engine.Locked(func(*pml.PML) {
		for h := range u.handles {
			entries = append(entries, entry{h, h.enqueued})
		}
	})
	for _, e := range entries {
		flushErr := e.handle.Flush(ctx, local)
		if ctx.Err() != nil && errors.Is(flushErr, ctx.Err()) {
			return errors.Join(err, flushErr)
		}
		err = cmp.Or(err, flushErr)
	}
	if local {
		return err
	}
	u.service.Engine.Locked(func(*pml.PML) {
		for _, e := range entries {
			if e.handle.enqueued == e.enqueued {
				delete(u.handles, e.handle)
			}
		}
		if len(u.handles) == 0 && len(entries) > maxClearedHandles {
			u.handles = nil
		}
	})
	return err
}
