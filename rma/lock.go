package rma

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// A LockMode says whether [Window.Lock] takes a shared or an exclusive lock.
type LockMode uint8

const (
	// Shared allows other Shared locks at the same time, but no Exclusive lock.
	Shared LockMode = iota + 1
	// Exclusive allows no other lock at the same time, not even from another goroutine of the same
	// rank.
	Exclusive
)

// A Lock is a lock that the caller holds on one rank's part of a window, or on all. [Window.Lock] and
// [Window.LockAll] return one.
type Lock struct {
	segmentName
	runtime   *rank.Runtime
	handle    *onesided.Handle
	requestID pml.ID // identifies the lock to the part's owner
	window    rankFlusher
	next      *Lock // on another part, if the lock is from LockAll
	released  atomic.Bool
}

// A rankFlusher is a Window of any element type.
type rankFlusher interface {
	flushRank(ctx context.Context, rank int, local bool) error
}

// Lock waits until the caller has the lock on a rank's part of the window. That rank makes no
// matching call. Locks are granted in the order in which they were asked for, and are released if
// their holder dies.
func (w *Window[T]) Lock(ctx context.Context, mode LockMode, rank int) (*Lock, error) {
	if err := w.check("Lock"); err != nil {
		return nil, err
	}
	defer w.local.runtime.Recorder.Begin("Lock").End()
	if mode != Shared && mode != Exclusive {
		return nil, w.At(rank).wrap("Lock", mpierr.Invalid("the mode must be Shared or Exclusive"))
	}
	return w.lock(ctx, "Lock", mode, rank)
}

// LockAll waits until the caller has a [Shared] lock on every rank's part of the window. The other
// ranks make no matching call. It takes the locks in rank order, so it cannot deadlock with a rank
// that takes several in that order too.
func (w *Window[T]) LockAll(ctx context.Context) (*Lock, error) {
	if err := w.check("LockAll"); err != nil {
		return nil, err
	}
	defer w.local.runtime.Recorder.Begin("LockAll").End()
	var held *Lock
	for rank := range w.remotes {
		l, err := w.lock(ctx, "LockAll", Shared, rank)
		if err != nil {
			for ; held != nil; held = held.next {
				_ = held.handle.Unlock(held.requestID) // fails only if the lock has gone with its part
			}
			return nil, err
		}
		l.next, held = held, l
	}
	return held, nil
}

// lock takes the lock on one part. Its errors name the call op.
func (w *Window[T]) lock(ctx context.Context, op string, mode LockMode, rank int) (*Lock, error) {
	r := w.At(rank)
	requestID, err := r.handle.Lock(ctx, mode == Exclusive)
	if err != nil {
		return nil, r.wrap(op, err)
	}
	return &Lock{segmentName: r.segmentName, runtime: r.runtime, handle: r.handle, requestID: requestID, window: w}, nil
}

// Unlock completes the caller's operations on the locked parts, as [Remote.Flush] does, and then
// releases the lock. It releases the lock even if the flush fails.
func (l *Lock) Unlock(ctx context.Context) error {
	if err := l.check("Unlock"); err != nil {
		return err
	}
	if l.released.Swap(true) {
		return l.wrap("Unlock", mpierr.Invalid("the lock was released already"))
	}
	if l.next == nil {
		return l.unlockPart(ctx)
	}
	var errs []error
	for ; l != nil; l = l.next {
		errs = append(errs, l.unlockPart(ctx))
	}
	return errors.Join(errs...)
}

func (l *Lock) unlockPart(ctx context.Context) error {
	return l.wrap("Unlock", errors.Join(l.window.flushRank(ctx, l.rank, false), l.handle.Unlock(l.requestID)))
}
