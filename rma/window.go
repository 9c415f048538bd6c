package rma

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
)

// A Window is a segment on each rank of a communicator, open to all of those ranks, like MPI_Win.
// [AllocWindow], [BindWindow], [AllocSharedWindow] and [DynamicWindow] make one. It uses none of the
// program's segment ids, and has no notifications.
type Window[T any] struct {
	comm    *mpi.Comm    // a duplicate, so that its barriers never meet the program's collectives
	local   *Segment[T]  // the caller's part
	remotes []*Remote[T] // every rank's part, by rank

	freed   atomic.Bool
	shared  *sharedMemory // nil unless the window is from AllocSharedWindow
	regions regions[T]
	epochs  epochs

	parts
}

// parts lets Window embed [onesided.Parts] without exporting them.
type parts = onesided.Parts

// AllocWindow makes a window in which the caller's part is n zero elements, like MPI_Win_allocate.
// It is a collective on c, and n may differ from rank to rank.
func AllocWindow[T any](ctx context.Context, c *mpi.Comm, n int) (*Window[T], error) {
	const op = "AllocWindow"
	return newWindow(ctx, c, op, func(dup *mpi.Comm) (*Segment[T], error) {
		return allocate[T](dup, op, "rma.Window.Free", onesided.PrivateID, n)
	})
}

// BindWindow makes a window in which the caller's part is buf, like MPI_Win_create. It is a
// collective on c. The window borrows buf until [Window.Free].
func BindWindow[T any](ctx context.Context, c *mpi.Comm, buf []T) (*Window[T], error) {
	const op = "BindWindow"
	return newWindow(ctx, c, op, func(dup *mpi.Comm) (*Segment[T], error) { return bind(dup, op, onesided.PrivateID, buf) })
}

// newWindow does the work of the calls that make a window; makeSegment makes the caller's part. A
// rank whose makeSegment fails still joins the exchange of ids, so that every rank learns of the
// failure.
func newWindow[T any](ctx context.Context, c *mpi.Comm, op string, makeSegment func(*mpi.Comm) (*Segment[T], error)) (*Window[T], error) {
	if err := checkComm(op, c); err != nil {
		return nil, err
	}
	if c.IsInter() {
		return nil, windowName(c).wrap(op, mpierr.ErrIntercomm)
	}
	dup, err := c.Dup(ctx)
	if err != nil {
		return nil, windowName(c).wrap(op, mpierr.Cause(err))
	}
	w := &Window[T]{comm: dup}
	ids := make([]ID, c.Size())
	w.local, err = makeSegment(dup)
	if err == nil {
		ids[c.Rank()] = w.local.id
	}
	err = errors.Join(err, w.exchangeAndOpen(ctx, c, op, ids))
	if err != nil {
		// A collective can fail on only some ranks, and the others must not wait for this rank.
		_ = dup.Revoke()
		return nil, errors.Join(err, w.release(ctx, op))
	}
	return w, nil
}

// windowName names the caller's part of a window on c, for errors.
func windowName(c *mpi.Comm) segmentName { return segmentName{c.Rank(), onesided.PrivateID} }

// exchangeAndOpen gathers the id of every rank's part in ids, registers the caller's part with all
// ranks, and opens theirs. On entry ids holds the caller's own id, or zero if it has no segment; a
// private id is never zero.
//
// The ids are gathered on parent, the program's communicator, because a rank whose Dup failed has
// no other.
func (w *Window[T]) exchangeAndOpen(ctx context.Context, parent *mpi.Comm, op string, ids []ID) error {
	name := windowName(w.comm)
	if err := mpi.Allgather(ctx, parent, ids[w.comm.Rank():][:1], ids); err != nil {
		return name.wrap(op, mpierr.Cause(err))
	}
	if rank := slices.Index(ids, 0); rank >= 0 {
		return name.wrap(op, fmt.Errorf("%w: rank %d could not make its part of the window, as for lack of memory (`ulimit -v`); its own error says why", mpi.ErrCancelled, rank))
	}
	if err := w.local.registerAll(ctx); err != nil {
		return name.wrap(op, err)
	}
	return w.openParts(op, ids)
}

// openParts opens every rank's part, after registerAll has succeeded here. A collective can fail on
// only some ranks, which then delete their parts at once. So a part that is not registered belongs
// to such a rank, and is reported as stale.
func (w *Window[T]) openParts(op string, ids []ID) error {
	handles := make([]*onesided.Handle, len(ids))
	for rank, id := range ids {
		r, err := open[T](w.comm, op, rank, id)
		if errors.Is(err, ErrNotRegistered) {
			err = segmentName{rank, id}.wrap(op, fmt.Errorf("%w: that rank could not finish making the window", ErrStale))
		}
		if err != nil {
			return err
		}
		w.remotes, handles[rank] = append(w.remotes, r), r.handle
	}
	w.parts = onesided.NewParts(w.local.core, handles)
	return nil
}

// release ends the caller's part, if it has one, and its regions, and frees the window's communicator.
// It does so even if ctx has ended.
func (w *Window[T]) release(ctx context.Context, op string) error {
	ctx = context.WithoutCancel(ctx)
	w.freed.Store(true)
	w.epochs.abandon()
	err := w.regions.detachAll(ctx, op)
	if w.shared != nil {
		for _, r := range w.remotes {
			r.handle.EndMapping()
		}
	}
	if w.local != nil {
		err = errors.Join(err, w.local.destroy(ctx, op))
	}
	return errors.Join(err, windowName(w.comm).wrap(op, mpierr.Cause(w.comm.Free())))
}

// Data returns the caller's part of the window. Memory from [AllocWindow] is valid until
// [Window.Free], which is the only way to free it.
func (w *Window[T]) Data() []T {
	if w == nil {
		return nil
	}
	return w.local.Data()
}

// At returns the handle to a rank's part of the window, for [Put] and the other operations. If
// there is no such rank, operations on the handle give [ErrOutOfRange].
func (w *Window[T]) At(rank int) *Remote[T] {
	if w == nil || w.local == nil {
		return nil
	}
	if uint(rank) < uint(len(w.remotes)) {
		return w.remotes[rank]
	}
	err := fmt.Errorf("%w: the ranks here are 0 to %d", ErrOutOfRange, len(w.remotes)-1)
	return &Remote[T]{segmentName{rank, w.local.id}, w.comm, w.local.runtime, onesided.FailedHandle(err), 0}
}

// Fence ends one epoch of access and begins the next. It is a collective. When it returns, every
// operation on the window that any rank started before its own call of Fence has taken effect.
func (w *Window[T]) Fence(ctx context.Context) error { return w.fence(ctx, "Fence") }

// fence flushes every part and then enters a barrier, even if a flush failed. Its errors name the
// call op.
func (w *Window[T]) fence(ctx context.Context, op string) error {
	if err := w.check(op); err != nil {
		return err
	}
	err := w.flushAll(ctx, op, false)
	if barrierErr := w.comm.Barrier(ctx); barrierErr != nil {
		err = errors.Join(err, w.local.wrap(op, mpierr.Cause(barrierErr)))
	}
	return err
}

// Flush is [Remote.Flush] for every part and region of the window, like MPI_Win_flush_all.
func (w *Window[T]) Flush(ctx context.Context) error {
	if err := w.check("Flush"); err != nil {
		return err
	}
	return w.flushAll(ctx, "Flush", false)
}

// FlushLocal is [Remote.FlushLocal] for every part and region of the window.
func (w *Window[T]) FlushLocal(ctx context.Context) error {
	if err := w.check("FlushLocal"); err != nil {
		return err
	}
	return w.flushAll(ctx, "FlushLocal", true)
}

// flushAll flushes what every rank has in the window, even if some fail. Its errors name the call op.
func (w *Window[T]) flushAll(ctx context.Context, op string, local bool) error {
	var errs []error
	for rank, r := range w.remotes {
		if err := w.flushRank(ctx, rank, local); err != nil {
			errs = append(errs, r.wrap(op, err))
		}
	}
	return errors.Join(errs...)
}

// flushRank flushes a rank's part, and those of its regions that the caller has opened.
func (w *Window[T]) flushRank(ctx context.Context, rank int, local bool) error {
	err := w.remotes[rank].flush(ctx, "Flush", local)
	if w.regions.anyOpened.Load() {
		err = errors.Join(err, w.regions.flush(ctx, rank, local))
	}
	return err
}

// Free ends the window. It is a collective, which begins with a [Window.Fence]. Memory from
// [AllocWindow] is then freed, and memory given to [BindWindow] or [Window.Attach] is the program's
// again.
func (w *Window[T]) Free(ctx context.Context) error {
	if err := w.check("Free"); err != nil {
		return err
	}
	return errors.Join(w.fence(ctx, "Free"), w.release(ctx, "Free"))
}
