package rma

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/mpool"
)

// An ID identifies a segment among all the segments of its rank, whichever communicators they were
// made with.
type ID int

const (
	// MaxID is the highest segment id. The lowest is 0.
	MaxID ID = onesided.MaxID
	// AnyID makes [Alloc] or [Bind] take the lowest free id. Unlike [FreeID], it is safe when
	// several goroutines make segments at once.
	AnyID ID = onesided.AnyID

	// Notifications is the number of notifications in a segment. They are numbered from 0.
	Notifications = onesided.Notifications
)

// FreeID returns the lowest id that none of the caller's segments has. It does not reserve the id;
// see [AnyID].
func FreeID(c *mpi.Comm) ID {
	rt, _ := rank.Unwrap(c)
	if rt == nil {
		return 0
	}
	return ID(rt.OneSided.FreeID())
}

// A Segment is memory that its owner opens to other ranks. [Alloc] and [Bind] make one. Ranks
// passed to its methods are numbered as in the communicator that it was made with.
type Segment[T any] struct {
	segmentName
	comm      *mpi.Comm
	runtime   *rank.Runtime
	core      *onesided.Segment
	data      []T
	allocated bool         // data came from the heap, not from the program
	release   func() error // frees data, or gives it back to the program
}

// Alloc makes a segment of n zero elements, with the given id or [AnyID]. It involves no other
// rank. The memory is shared, so ranks on this host will reach it with plain loads and stores.
// [Segment.Delete] frees it.
func Alloc[T any](c *mpi.Comm, id ID, n int) (*Segment[T], error) {
	if err := checkComm("Alloc", c); err != nil {
		return nil, err
	}
	if err := checkID(id); err != nil {
		return nil, segmentName{c.Rank(), id}.wrap("Alloc", err)
	}
	return allocate[T](c, "Alloc", "rma.Segment.Delete", id, n)
}

// allocate makes a segment in the shared heap, for the call op. The heap lets only owner, the name
// of the call that ends the segment, free the memory.
func allocate[T any](c *mpi.Comm, op string, owner mpool.Owner, id ID, n int) (*Segment[T], error) {
	rt, _ := rank.Unwrap(c)
	size, err := datatype.Of[T]().SizeOf(n)
	if err != nil {
		return nil, segmentName{c.Rank(), id}.wrap(op, mpierr.Invalid("%v", err))
	}
	memory, err := rt.Heap.AllocFor(owner, size)
	if err != nil {
		return nil, segmentName{c.Rank(), id}.wrap(op, err)
	}
	s := &Segment[T]{data: datatype.Elements[T](memory), allocated: true}
	s.release = func() error { return rt.Heap.FreeFor(owner, memory) }
	return s.bindCore(c, op, id)
}

// Bind makes a segment of the caller's own memory, with the given id or [AnyID]. It involves no
// other rank. The segment borrows buf until [Segment.Unbind], and until then [mpi.Free] refuses
// that memory.
func Bind[T any](c *mpi.Comm, id ID, buf []T) (*Segment[T], error) {
	if err := checkComm("Bind", c); err != nil {
		return nil, err
	}
	if err := checkID(id); err != nil {
		return nil, segmentName{c.Rank(), id}.wrap("Bind", err)
	}
	return bind(c, "Bind", id, buf)
}

func checkID(id ID) error {
	if id < AnyID || id > MaxID {
		return mpierr.Invalid("ids run from 0 to %d, or take AnyID", MaxID)
	}
	return nil
}

// bind does the work of Bind, for private ids too. Its errors name the call op.
func bind[T any](c *mpi.Comm, op string, id ID, buf []T) (*Segment[T], error) {
	if err := datatype.Of[T]().Err; err != nil {
		return nil, segmentName{c.Rank(), id}.wrap(op, mpierr.Invalid("%v", err))
	}
	rt, _ := rank.Unwrap(c)
	giveBack, err := rt.Heap.Borrow(datatype.Bytes(buf))
	if err != nil {
		return nil, segmentName{c.Rank(), id}.wrap(op, mpierr.Invalid("%v", err))
	}
	s := &Segment[T]{data: buf, release: func() error { giveBack(); return nil }}
	return s.bindCore(c, op, id)
}

// bindCore completes a Segment that has its memory, by binding that memory in package onesided. If
// that fails, it releases the memory.
func (s *Segment[T]) bindCore(c *mpi.Comm, op string, id ID) (*Segment[T], error) {
	rt, _ := rank.Unwrap(c)
	core, err := rt.OneSided.Bind(int(id), datatype.Bytes(s.data), datatype.Of[T]().Signature)
	if err != nil {
		return nil, segmentName{c.Rank(), id}.wrap(op, errors.Join(err, s.release()))
	}
	return s.withCore(c, core), nil
}

// withCore completes a Segment whose memory has been bound, and returns it.
func (s *Segment[T]) withCore(c *mpi.Comm, core *onesided.Segment) *Segment[T] {
	s.segmentName = segmentName{c.Rank(), ID(core.ID)}
	s.comm = c
	s.runtime, _ = rank.Unwrap(c)
	s.core = core
	return s
}

// ID returns the segment's id, or [AnyID] if s is nil.
func (s *Segment[T]) ID() ID {
	if s == nil {
		return AnyID
	}
	return s.id
}

// Data returns the segment's memory. Memory from [Alloc] is valid until [Segment.Delete], which is
// the only way to free it.
func (s *Segment[T]) Data() []T {
	if s == nil {
		return nil
	}
	return s.data
}

// Register opens the segment to one rank. That rank makes no matching call, and can [Open] the
// segment as soon as Register has returned.
func (s *Segment[T]) Register(ctx context.Context, rank int) error {
	if err := s.check("Register"); err != nil {
		return err
	}
	defer s.runtime.Recorder.Begin("Register").End()
	worldRanks := s.worldRanks()
	if uint(rank) >= uint(len(worldRanks)) {
		return s.wrap("Register", mpierr.Invalid("the ranks here are 0 to %d, not %d", len(worldRanks)-1, rank))
	}
	return s.wrap("Register", s.core.Register(ctx, worldRanks[rank:rank+1]))
}

// RegisterAll opens the segment to every rank of its communicator. It is a collective, which each
// rank calls on a segment of its own. Once it returns, the caller can [Open] all of those segments.
func (s *Segment[T]) RegisterAll(ctx context.Context) error {
	if err := s.check("RegisterAll"); err != nil {
		return err
	}
	return s.wrap("RegisterAll", s.registerAll(ctx))
}

// registerAll does the work of RegisterAll. It enters the barrier even if registering failed, so
// that the other ranks are not left waiting.
func (s *Segment[T]) registerAll(ctx context.Context) error {
	return errors.Join(s.core.Register(ctx, s.worldRanks()), mpierr.Cause(s.comm.Barrier(ctx)))
}

// worldRanks returns the number in the job of each rank of the segment's communicator.
func (s *Segment[T]) worldRanks() []int32 {
	_, worldRanks := rank.Unwrap(s.comm)
	return worldRanks
}

// Unbind ends a segment that [Bind] made, and frees its id. The memory keeps its contents, and once
// Unbind returns no one-sided operation touches it, not even the caller's own. The other ranks make
// no matching call, but a rank that is stopped in the middle of an access delays Unbind, even past
// the end of ctx.
func (s *Segment[T]) Unbind(ctx context.Context) error {
	if err := s.check("Unbind"); err != nil {
		return err
	}
	if s.allocated {
		return s.wrap("Unbind", mpierr.Invalid("it was allocated, so Delete ends it"))
	}
	return s.destroy(ctx, "Unbind")
}

// Delete ends a segment that [Alloc] made, and frees its id and its memory. It waits for accesses
// in progress as [Segment.Unbind] does.
func (s *Segment[T]) Delete(ctx context.Context) error {
	if err := s.check("Delete"); err != nil {
		return err
	}
	if !s.allocated {
		return s.wrap("Delete", mpierr.Invalid("it is the program's own memory, so Unbind ends it"))
	}
	return s.destroy(ctx, "Delete")
}

// destroy ends the segment and releases its memory, for the call op.
func (s *Segment[T]) destroy(ctx context.Context, op string) error {
	defer s.runtime.Recorder.Begin(op).End()
	if err := s.core.Unbind(ctx); err != nil {
		return s.wrap(op, err)
	}
	return s.wrap(op, s.release()) // core.Unbind succeeds only once, so this runs only once
}

// WaitNotify waits until one of the count notifications that start at first is set. It clears that
// notification, and returns its number and value. Everything that the sender wrote to this segment
// before the notification is then in [Segment.Data].
//
// When a rank that the segment is registered with fails, one call of WaitNotify returns
// [mpi.ErrPeerFailed], since that rank may be the one that the caller was waiting for.
func (s *Segment[T]) WaitNotify(ctx context.Context, first, count int) (notification int, value uint64, err error) {
	if err := s.check("WaitNotify"); err != nil {
		return 0, 0, err
	}
	defer s.runtime.Recorder.Begin("WaitNotify").End()
	err = checkNotifications(first, count)
	if err == nil {
		notification, value, err = s.core.AwaitNotification(ctx, first, count)
	}
	return notification, value, s.wrap("WaitNotify", err)
}

// TestNotify is like [Segment.WaitNotify], but does not wait: it returns the value 0 if no
// notification in the range is set.
func (s *Segment[T]) TestNotify(first, count int) (notification int, value uint64, err error) {
	if err := s.check("TestNotify"); err != nil {
		return 0, 0, err
	}
	err = checkNotifications(first, count)
	if err == nil {
		s.runtime.Engine.Poll()
		notification, value, err = s.core.TakeNotification(first, count)
	}
	return notification, value, s.wrap("TestNotify", err)
}
