package rma

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/mpool"
)

// An ID names a segment among those of its rank, whatever their communicators.
type ID int

const (
	// MaxID is the highest id. The lowest is 0.
	MaxID ID = onesided.MaxID
	// AnyID takes the lowest that is free, even if other goroutines do so too.
	AnyID ID = onesided.AnyID

	// Notifications is how many a segment has, numbered from 0.
	Notifications = onesided.Notifications
)

// FreeID returns the lowest id that none of the caller's segments has.
func FreeID(c *mpi.Comm) ID {
	member, _ := rank.Unwrap(c)
	if member == nil {
		return 0
	}
	return ID(member.OneSided.FreeID())
}

// A Segment is memory that its rank opens to others. The ranks that its methods
// take are those of the communicator that it was made with.
type Segment[T any] struct {
	name
	comm      *mpi.Comm
	member    *rank.Runtime
	core      *onesided.Segment
	data      []T
	allocated bool
	release   func() error // frees data, or gives it back to the program
}

// Alloc makes a segment of n zero elements, without involving any other rank.
// The ranks of this host will reach it with plain loads and stores.
func Alloc[T any](c *mpi.Comm, id ID, n int) (*Segment[T], error) {
	if err := checkComm("Alloc", c); err != nil {
		return nil, err
	}
	if err := checkID(id); err != nil {
		return nil, name{c.Rank(), id}.wrap("Alloc", err)
	}
	return allocate[T](c, "Alloc", "rma.Segment.Delete", id, n)
}

// allocate makes a segment whose memory only the call named by owner frees.
func allocate[T any](c *mpi.Comm, op string, owner mpool.Owner, id ID, n int) (*Segment[T], error) {
	member, _ := rank.Unwrap(c)
	size, err := datatype.Of[T]().SizeOf(n)
	if err != nil {
		return nil, name{c.Rank(), id}.wrap(op, invalid("%v", err))
	}
	memory, err := member.Heap.AllocFor(owner, size)
	if err != nil {
		return nil, name{c.Rank(), id}.wrap(op, err)
	}
	s := &Segment[T]{data: datatype.Elements[T](memory), allocated: true}
	s.release = func() error { return member.Heap.FreeFor(owner, memory) }
	return s.start(c, op, id)
}

// Bind makes a segment of the caller's own memory, which it borrows until
// [Segment.Unbind]. Until then [mpi.Free] refuses that memory.
func Bind[T any](c *mpi.Comm, id ID, buf []T) (*Segment[T], error) {
	if err := checkComm("Bind", c); err != nil {
		return nil, err
	}
	if err := checkID(id); err != nil {
		return nil, name{c.Rank(), id}.wrap("Bind", err)
	}
	return bind(c, "Bind", id, buf)
}

func checkID(id ID) error {
	if id < AnyID || id > MaxID {
		return invalid("ids run from 0 to %d, or take AnyID", MaxID)
	}
	return nil
}

func bind[T any](c *mpi.Comm, op string, id ID, buf []T) (*Segment[T], error) {
	if err := datatype.Of[T]().Err; err != nil {
		return nil, name{c.Rank(), id}.wrap(op, invalid("%v", err))
	}
	member, _ := rank.Unwrap(c)
	giveBack, err := member.Heap.Borrow(datatype.Bytes(buf))
	if err != nil {
		return nil, name{c.Rank(), id}.wrap(op, invalid("%v", err))
	}
	s := &Segment[T]{data: buf, release: func() error { giveBack(); return nil }}
	return s.start(c, op, id)
}

// start completes a segment that has its memory, or else releases that.
func (s *Segment[T]) start(c *mpi.Comm, op string, id ID) (*Segment[T], error) {
	member, _ := rank.Unwrap(c)
	core, err := member.OneSided.Bind(int(id), datatype.Bytes(s.data), datatype.Of[T]().Signature)
	if err != nil {
		return nil, name{c.Rank(), id}.wrap(op, errors.Join(err, s.release()))
	}
	s.name, s.comm, s.member, s.core = name{c.Rank(), ID(core.ID)}, c, member, core
	return s, nil
}

// ID returns the segment's, or [AnyID] if s is nil.
func (s *Segment[T]) ID() ID {
	if s == nil {
		return AnyID
	}
	return s.id
}

// Data returns the segment's memory. If it was allocated, that is valid until
// Delete, which alone can free it.
func (s *Segment[T]) Data() []T {
	if s == nil {
		return nil
	}
	return s.data
}

// Register opens the segment to one rank, which makes no call for that, and can
// [Open] it as soon as Register has returned.
func (s *Segment[T]) Register(ctx context.Context, rank int) error {
	if err := s.check("Register"); err != nil {
		return err
	}
	defer s.member.Recorder.Begin("Register").End()
	peers := s.peers()
	if uint(rank) >= uint(len(peers)) {
		return s.wrap("Register", invalid("the ranks here are 0 to %d, not %d", len(peers)-1, rank))
	}
	return s.wrap("Register", s.core.Register(ctx, peers[rank:rank+1]))
}

// RegisterAll opens the segment to every rank of its communicator. It is a
// collective, to which each rank brings a segment of its own; once it returns, the
// caller can open them all.
func (s *Segment[T]) RegisterAll(ctx context.Context) error {
	if err := s.check("RegisterAll"); err != nil {
		return err
	}
	return s.wrap("RegisterAll", s.registerAll(ctx))
}

func (s *Segment[T]) registerAll(ctx context.Context) error {
	return errors.Join(s.core.Register(ctx, s.peers()), cause(s.comm.Barrier(ctx)))
}

// peers returns the number in the job of each rank of the segment's communicator.
func (s *Segment[T]) peers() []int32 {
	_, peers := rank.Unwrap(s.comm)
	return peers
}

// Unbind ends a segment that [Bind] made, and frees its id. The memory keeps its
// contents, and once Unbind returns nothing touches it. Other ranks make no call
// for that, but one that is stopped in mid-access holds Unbind up, past the end of ctx.
func (s *Segment[T]) Unbind(ctx context.Context) error {
	if err := s.check("Unbind"); err != nil {
		return err
	}
	if s.allocated {
		return s.wrap("Unbind", invalid("it was allocated, so Delete ends it"))
	}
	return s.end(ctx, "Unbind")
}

// Delete is like Unbind for a segment that [Alloc] made, and frees its memory.
func (s *Segment[T]) Delete(ctx context.Context) error {
	if err := s.check("Delete"); err != nil {
		return err
	}
	if !s.allocated {
		return s.wrap("Delete", invalid("it is the program's own memory, so Unbind ends it"))
	}
	return s.end(ctx, "Delete")
}

func (s *Segment[T]) end(ctx context.Context, op string) error {
	defer s.member.Recorder.Begin(op).End()
	if err := s.core.Unbind(ctx); err != nil {
		return s.wrap(op, err)
	}
	return s.wrap(op, s.release()) // only one Unbind succeeds
}

// WaitNotify waits until one of count notifications from first on is set, clears
// it, and returns its number and value. All that its sender wrote to this segment
// before is then in Data.
//
// When a rank that the segment is registered with fails, one wait returns
// [mpi.ErrPeerFailed], since that rank may be the one that it was waiting for.
func (s *Segment[T]) WaitNotify(ctx context.Context, first, count int) (notification int, value uint64, err error) {
	if err := s.check("WaitNotify"); err != nil {
		return 0, 0, err
	}
	defer s.member.Recorder.Begin("WaitNotify").End()
	if err = checkNotifications(first, count); err == nil {
		notification, value, err = s.core.AwaitNotification(ctx, first, count)
	}
	return notification, value, s.wrap("WaitNotify", err)
}

// TestNotify is like WaitNotify, but if none is set it returns the value 0 at once.
func (s *Segment[T]) TestNotify(first, count int) (notification int, value uint64, err error) {
	if err := s.check("TestNotify"); err != nil {
		return 0, 0, err
	}
	if err = checkNotifications(first, count); err == nil {
		s.member.Engine.Poll()
		notification, value, err = s.core.TakeNotification(first, count)
	}
	return notification, value, s.wrap("TestNotify", err)
}
