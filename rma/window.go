package rma

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// A Window is a segment on each rank of a communicator, open to all of them. It
// takes none of the program's ids.
type Window[T any] struct {
	comm    *mpi.Comm // its own, so that its barriers keep out of the program's way
	local   *Segment[T]
	remotes []*Remote[T]
}

// AllocWindow makes a window in which the caller has n zero elements. It is a
// collective, and n may differ from rank to rank.
func AllocWindow[T any](ctx context.Context, c *mpi.Comm, n int) (*Window[T], error) {
	const op = "AllocWindow"
	return newWindow(ctx, c, op, func(own *mpi.Comm) (*Segment[T], error) {
		return allocate[T](own, op, "rma.Window.Free", onesided.PrivateID, n)
	})
}

// BindWindow is like [AllocWindow] for the caller's own memory, which it borrows
// until [Window.Free].
func BindWindow[T any](ctx context.Context, c *mpi.Comm, buf []T) (*Window[T], error) {
	const op = "BindWindow"
	return newWindow(ctx, c, op, func(own *mpi.Comm) (*Segment[T], error) { return bind(own, op, onesided.PrivateID, buf) })
}

func newWindow[T any](ctx context.Context, c *mpi.Comm, op string, segment func(*mpi.Comm) (*Segment[T], error)) (*Window[T], error) {
	if err := checkComm(op, c); err != nil {
		return nil, err
	}
	own, err := c.Dup(ctx)
	if err != nil {
		return nil, windowOf(c).wrap(op, cause(err))
	}
	w, ids := &Window[T]{comm: own}, make([]ID, c.Size())
	w.local, err = segment(own)
	if err == nil {
		ids[c.Rank()] = w.local.id
	}
	if err = errors.Join(err, w.connect(ctx, c, op, ids)); err != nil {
		_ = own.Revoke() // a collective can fail on some ranks alone, and the others must not wait for this one
		return nil, errors.Join(err, w.release(ctx, op))
	}
	return w, nil
}

// windowOf names the caller's part of a window of c.
func windowOf(c *mpi.Comm) name { return name{c.Rank(), onesided.PrivateID} }

// connect takes the caller's id, which is zero if it has no segment. The ids are
// gathered on the program's communicator, since a rank whose Dup failed has no other.
func (w *Window[T]) connect(ctx context.Context, parent *mpi.Comm, op string, ids []ID) error {
	own := windowOf(w.comm)
	if err := mpi.Allgather(ctx, parent, ids[w.comm.Rank():][:1], ids); err != nil {
		return own.wrap(op, cause(err))
	}
	if rank := slices.Index(ids, 0); rank >= 0 {
		return own.wrap(op, fmt.Errorf("%w: rank %d could not make its part of the window, as for lack of memory (`ulimit -v`); its own error says why", mpi.ErrCancelled, rank))
	}
	if err := w.local.registerAll(ctx); err != nil {
		return own.wrap(op, err)
	}
	return w.openParts(op, ids)
}

// openParts follows RegisterAll. A collective can fail on some ranks alone, and
// those delete their parts at once: a part that is missing here is one of them.
func (w *Window[T]) openParts(op string, ids []ID) error {
	for rank, id := range ids {
		r, err := open[T](w.comm, op, rank, id)
		if errors.Is(err, ErrNotRegistered) {
			err = name{rank, id}.wrap(op, fmt.Errorf("%w: that rank could not finish making the window", ErrStale))
		}
		if err != nil {
			return err
		}
		w.remotes = append(w.remotes, r)
	}
	return nil
}

func (w *Window[T]) release(ctx context.Context, op string) (err error) {
	if w.local != nil {
		err = w.local.end(context.WithoutCancel(ctx), op)
	}
	return errors.Join(err, windowOf(w.comm).wrap(op, cause(w.comm.Free())))
}

// Data returns the caller's part of the window. If it was allocated, that is valid
// until [Window.Free], which alone can free it.
func (w *Window[T]) Data() []T {
	if w == nil {
		return nil
	}
	return w.local.Data()
}

// At returns the handle to a rank's part, for [Put] and the other operations. If
// there is no such rank they give [ErrOutOfRange].
func (w *Window[T]) At(rank int) *Remote[T] {
	if w == nil || w.local == nil {
		return nil
	}
	if uint(rank) < uint(len(w.remotes)) {
		return w.remotes[rank]
	}
	err := fmt.Errorf("%w: the ranks here are 0 to %d", ErrOutOfRange, len(w.remotes)-1)
	return &Remote[T]{name{rank, w.local.id}, w.local.member, onesided.Nowhere(err), 0}
}

// Fence is a collective that ends one round of access and begins the next. When it
// returns, every operation that any rank started before its own Fence has taken effect.
func (w *Window[T]) Fence(ctx context.Context) error { return w.fence(ctx, "Fence") }

func (w *Window[T]) fence(ctx context.Context, op string) error {
	if err := w.check(op); err != nil {
		return err
	}
	var errs []error
	for _, r := range w.remotes {
		if err := r.flush(ctx, "Flush", false); err != nil {
			errs = append(errs, r.wrap(op, err))
		}
	}
	if err := w.comm.Barrier(ctx); err != nil {
		errs = append(errs, w.local.wrap(op, cause(err)))
	}
	return errors.Join(errs...)
}

// Free is a [Window.Fence], after which the window's memory is freed, or is the
// program's again.
func (w *Window[T]) Free(ctx context.Context) error {
	if err := w.check("Free"); err != nil {
		return err
	}
	return errors.Join(w.fence(ctx, "Free"), w.release(ctx, "Free"))
}

// A LockMode says whom a lock keeps out.
type LockMode uint8

const (
	// Shared keeps out only Exclusive.
	Shared LockMode = iota + 1
	// Exclusive keeps out everybody, other goroutines of the same rank too.
	Exclusive
)

// A Lock is held on one rank's part of a window.
type Lock struct {
	name
	member   *rank.Runtime
	handle   *onesided.Handle
	ticket   pml.ID
	released atomic.Bool
}

// Lock waits for the lock on a rank's part. That rank makes no call. Locks are
// granted in the order asked for, and released if their holder dies.
func (w *Window[T]) Lock(ctx context.Context, mode LockMode, rank int) (*Lock, error) {
	if err := w.check("Lock"); err != nil {
		return nil, err
	}
	defer w.local.member.Recorder.Begin("Lock").End()
	r := w.At(rank)
	if mode != Shared && mode != Exclusive {
		return nil, r.wrap("Lock", invalid("the mode must be Shared or Exclusive"))
	}
	ticket, err := r.handle.Lock(ctx, mode == Exclusive)
	if err != nil {
		return nil, r.wrap("Lock", err)
	}
	return &Lock{name: r.name, member: r.member, handle: r.handle, ticket: ticket}, nil
}

// Unlock does a [Remote.Flush], and releases the lock even if that fails.
func (l *Lock) Unlock(ctx context.Context) error {
	if err := l.check("Unlock"); err != nil {
		return err
	}
	if l.released.Swap(true) {
		return l.wrap("Unlock", invalid("the lock was released already"))
	}
	return l.wrap("Unlock", errors.Join(l.handle.Flush(ctx, false), l.handle.Unlock(l.ticket)))
}
