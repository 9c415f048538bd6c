package rma

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// DynamicWindow makes a window that has no memory yet, like MPI_Win_create_dynamic; [Window.Attach] adds
// some. It is a collective on c.
func DynamicWindow[T any](ctx context.Context, c *mpi.Comm) (*Window[T], error) {
	const op = "DynamicWindow"
	return newWindow(ctx, c, op, func(dup *mpi.Comm) (*Segment[T], error) { return bind[T](dup, op, onesided.PrivateID, nil) })
}

// A Region names memory that a rank has attached to a window. It holds no pointers, so it can be sent in
// a message, or stored in a window as the link of a distributed list. The zero Region names none.
type Region struct {
	Rank       int // the owner
	id         ID
	generation uint64
	window     uint64 // the context of its communicator
}

// regions are a window's attached memory.
type regions[T any] struct {
	anyOpened atomic.Bool

	mu       sync.Mutex
	attached map[Region]*Segment[T]      // the caller's own
	opened   map[int]*onesided.Unflushed // by owner
}

// Attach adds buf to the caller's memory in the window, and returns the name by which any rank can
// [Window.Open] it. The other ranks make no matching call. The window borrows buf until [Window.Detach]
// or [Window.Free]. Its fences, epochs and locks cover a rank's regions as they do that rank's part.
func (w *Window[T]) Attach(ctx context.Context, buf []T) (Region, error) {
	const op = "Attach"
	if err := w.checkLive(op); err != nil {
		return Region{}, err
	}
	defer w.local.runtime.Recorder.Begin(op).End()
	s, err := bind(w.comm, op, onesided.PrivateID, buf)
	if err != nil {
		return Region{}, err
	}
	if err := s.core.Register(ctx, s.worldRanks()); err != nil {
		return Region{}, errors.Join(s.wrap(op, err), s.destroy(context.WithoutCancel(ctx), op))
	}
	region := Region{s.rank, s.id, s.core.Generation(), rank.Collectives(w.comm).Context()}
	w.regions.mu.Lock()
	defer w.regions.mu.Unlock()
	if w.regions.attached == nil {
		w.regions.attached = map[Region]*Segment[T]{}
	}
	w.regions.attached[region] = s
	return region, nil
}

// Detach takes one of the caller's regions out of the window, as [Segment.Unbind] ends a segment.
// Operations on it then give [ErrStale].
func (w *Window[T]) Detach(ctx context.Context, region Region) error {
	if err := w.checkLive("Detach"); err != nil {
		return err
	}
	w.regions.mu.Lock()
	s := w.regions.attached[region]
	w.regions.mu.Unlock()
	if s == nil {
		return w.local.wrap("Detach", mpierr.Invalid("the caller has no such region attached"))
	}
	if err := s.destroy(ctx, "Detach"); err != nil {
		return err
	}
	w.regions.mu.Lock()
	defer w.regions.mu.Unlock()
	delete(w.regions.attached, region)
	return nil
}

// Open returns the handle to a region, for [Put] and the other operations, whose offsets then count from
// the region's start. It involves no other rank.
func (w *Window[T]) Open(region Region) (*Remote[T], error) {
	if err := w.checkLive("Open"); err != nil {
		return nil, err
	}
	if region.id <= MaxID || region.window != rank.Collectives(w.comm).Context() {
		return nil, w.local.wrap("Open", mpierr.Invalid("the region did not come from Attach on this window"))
	}
	r, err := open[T](w.comm, "Open", region.Rank, region.id)
	if errors.Is(err, ErrNotRegistered) || err == nil && r.handle.Generation() != region.generation {
		err = segmentName{region.Rank, region.id}.wrap("Open", fmt.Errorf("%w: the region has been detached", ErrStale))
	}
	if err != nil {
		return nil, err
	}
	r.handle.RecordIn(w.regions.openedOf(region.Rank, &r.runtime.OneSided))
	return r, nil
}

// openedOf returns the set through which the window flushes the opened regions of one rank.
func (rs *regions[T]) openedOf(rank int, svc *onesided.Service) *onesided.Unflushed {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.opened == nil {
		rs.opened = map[int]*onesided.Unflushed{}
	}
	if rs.opened[rank] == nil {
		rs.opened[rank] = svc.NewUnflushed()
	}
	rs.anyOpened.Store(true)
	return rs.opened[rank]
}

// flush flushes the opened regions of one rank.
func (rs *regions[T]) flush(ctx context.Context, rank int, local bool) error {
	rs.mu.Lock()
	opened := rs.opened[rank]
	rs.mu.Unlock()
	if opened == nil {
		return nil
	}
	return opened.Flush(ctx, local)
}

// detachAll ends the caller's regions. Its errors name the call op.
func (rs *regions[T]) detachAll(ctx context.Context, op string) (err error) {
	rs.mu.Lock()
	attached := slices.Collect(maps.Values(rs.attached))
	rs.attached = nil
	rs.mu.Unlock()
	for _, s := range attached {
		err = errors.Join(err, s.destroy(ctx, op))
	}
	return err
}
