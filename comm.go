package mpi

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// A Comm is a communicator: a set of ranks, numbered from zero, whose messages
// are apart from those of any other.
//
// A nil Comm, which a rank that is left out of a new one gets, has no ranks. Calls on
// it, as on a freed one, give [ErrInvalidArgument].
type Comm struct {
	// shortcut is size, or zero if every call has to go the long way: the
	// communicator is freed, or its calls are being recorded.
	shortcut atomic.Uint32
	freed    atomic.Bool

	member     *rank.Runtime
	engine     *progress.Engine
	recorder   *observe.Recorder // the member's
	context    uint64
	rank, size int
	peers      []int32 // each rank's number in the job
	members    *coll.Members
	team       *coll.Comm
	self       *Comm

	handle
}

// handle lets Comm embed a [rank.Handle] without exporting it; see [rank.Unwrap].
type handle = rank.Handle

func newWorld(m *rank.Runtime) *Comm {
	self := newComm(m, coll.Self, &coll.Members{Ranks: []int32{int32(m.Rank)}}, 0)
	self.self = self
	return self.derive(coll.World, coll.FirstRanks(m.Size), m.Rank)
}

func newComm(m *rank.Runtime, id uint64, members *coll.Members, me int) *Comm {
	team := m.Comms.NewComm(id, members, me)
	c := &Comm{
		member: m, engine: m.Engine, recorder: m.Recorder, context: team.Context(), team: team,
		rank: me, size: len(members.Ranks), peers: members.Ranks, members: members,
		handle: rank.NewHandle(m, members.Ranks),
	}
	if m.Recorder == nil {
		c.shortcut.Store(uint32(c.size))
	}
	return c
}

func (c *Comm) derive(id uint64, members *coll.Members, rank int) *Comm {
	derived := newComm(c.member, id, members, rank)
	derived.self = c.self
	return derived
}

// Rank returns the caller's number in c, from 0 to Size()-1, or [Undefined] if c is nil.
func (c *Comm) Rank() int {
	if c.missing() {
		return Undefined
	}
	return c.rank
}

// Size returns the number of ranks in c.
func (c *Comm) Size() int {
	if c == nil {
		return 0
	}
	return c.size
}

// Self returns the communicator that holds only the caller.
func (c *Comm) Self() *Comm {
	if c == nil {
		return nil
	}
	return c.self
}

func (c *Comm) has(rank int) bool { return uint(rank) < uint(c.size) }

// recording returns what times calls. It is nil, and times nothing, unless gorun was
// asked for statistics or a trace.
func (c *Comm) recording() *observe.Recorder {
	if c == nil {
		return nil
	}
	return c.recorder
}

var (
	errFreed  = invalid("the communicator was freed")
	errNoComm = invalid("the communicator is nil, as it is for a rank that Split, Create or CartCreate leaves out")
)

// missing reports whether c is nil or zero.
func (c *Comm) missing() bool { return c == nil || c.member == nil }

// checkRank returns why c does not stand for a rank that is in the job, or nil.
func (c *Comm) checkRank() error {
	switch {
	case c.missing():
		return errNoComm
	case c.member.Finalized():
		return ErrFinalized
	}
	return nil
}

// checkUsable is like checkRank, and also refuses a communicator that is freed.
func (c *Comm) checkUsable() error {
	err := c.checkRank()
	if err == nil && c.freed.Load() {
		return errFreed
	}
	return err
}

// Dup returns a communicator with the same ranks, whose messages are apart from
// c's. It is a collective, and waits until every rank has called it. A communicator
// costs a few hundred bytes until it is used.
func (c *Comm) Dup(ctx context.Context) (*Comm, error) {
	if err := c.checkRank(); err != nil {
		return nil, callError("Dup", err)
	}
	defer c.member.Comms.BeginCreation()()
	// With a reduction, unlike a broadcast, no rank succeeds unless all have called.
	id := []uint64{c.member.Comms.NewID()}
	if err := c.do(ctx, reducing(coll.Dup, id, id, Min, 0)); err != nil {
		return nil, err
	}
	return c.derive(id[0], c.members, c.rank), nil
}

// Undefined is the color of a rank that wants no communicator from [Comm.Split],
// and the rank of one that is not in a [Group].
const Undefined = -1

// Split returns a communicator for each color, whose ranks are ordered by key
// and then by their rank in c. It is a collective. A rank whose color is
// [Undefined] gets nil.
func (c *Comm) Split(ctx context.Context, color, key int) (*Comm, error) {
	if err := c.checkRank(); err != nil {
		return nil, callError("Split", err)
	}
	if color < 0 && color != Undefined {
		return nil, c.reject(callError("Split", invalid("the color is %d: it must be 0 or more, or Undefined", color)))
	}
	return c.split(ctx, color, key, 0)
}

// SplitByHost returns the communicator of c's ranks on the caller's host, in the
// same order. It is a collective.
func (c *Comm) SplitByHost(ctx context.Context) (*Comm, error) {
	if err := c.checkRank(); err != nil {
		return nil, callError("SplitByHost", err)
	}
	local, err := c.split(ctx, c.member.Hosts[c.member.Rank], 0, 0)
	return local, attribute("SplitByHost", err)
}

// split takes a hash of whatever else the ranks must agree on.
func (c *Comm) split(ctx context.Context, color, key int, shared uint32) (*Comm, error) {
	type choice struct {
		color, key int
		peer       int32
		id         uint64 // for the new communicator, if this rank is its first
	}
	defer c.member.Comms.BeginCreation()()
	all := make([]choice, c.size)
	all[c.rank] = choice{color, key, c.peers[c.rank], c.member.Comms.NewID()}
	if err := c.do(ctx, moving(coll.Split, all[c.rank:c.rank+1], all, int(shared))); err != nil || color == Undefined {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(other choice) bool { return other.color != color })
	slices.SortStableFunc(all, func(a, b choice) int { return cmp.Compare(a.key, b.key) })
	peers := make([]int32, len(all))
	for rank := range all {
		peers[rank] = all[rank].peer
	}
	return c.deriveFrom(all[0].id, peers), nil
}

func (c *Comm) deriveFrom(id uint64, peers []int32) *Comm {
	return c.derive(id, &coll.Members{Ranks: peers}, slices.Index(peers, c.peers[c.rank]))
}

// Free releases a communicator that the program made, without waiting for the
// other ranks. Operations that have started go on; later ones fail.
func (c *Comm) Free() error {
	if err := c.checkRank(); err != nil {
		return callError("Free", err)
	}
	if id, _ := coll.CommOf(c.context); id == coll.World || id == coll.Self {
		return callError("Free", invalid("only a communicator that the program made can be freed"))
	}
	if c.freed.Swap(true) {
		return callError("Free", errFreed)
	}
	c.shortcut.Store(0)
	c.team.Free()
	return nil
}
