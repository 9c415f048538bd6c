package mpi

import (
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// A Comm is a communicator: a set of ranks, numbered from zero, whose messages never match those
// of any other communicator. [Main] and [Init] provide the communicator of all the job's ranks,
// which MPI calls MPI_COMM_WORLD.
//
// A Comm may also be an intercommunicator, which joins two groups of ranks; see [Comm.SplitInter].
//
// A rank that is left out of a new communicator gets a nil Comm, which has no ranks. Calls on a nil
// or freed Comm give [ErrInvalidArgument].
type Comm struct {
	// fastPathSize equals size while calls may take the fast path, and is zero if they may not:
	// the communicator is freed, or its calls are being recorded. See canUseFastPath.
	fastPathSize atomic.Uint32
	freed        atomic.Bool

	runtime   *rank.Runtime
	engine    *progress.Engine  // runtime.Engine
	recorder  *observe.Recorder // runtime.Recorder
	contextID uint64            // goes in every envelope, to keep communicators' messages apart
	rank      int

	// These describe the ranks that messages go to. In an intercommunicator, that is the remote group.
	size       int
	worldRanks []int32       // each rank's number in the job, by which the lower layers know it
	members    *coll.Members // worldRanks, with the reverse lookup

	coll  *coll.Comm  // the state of the collectives, and whether they are broken
	self  *Comm       // what Self returns
	inter *interState // nil unless this is an intercommunicator

	persistentCollectives atomic.Uint32 // how many have been made

	handle
}

// handle lets Comm embed a [rank.Handle] without exporting it; see [rank.Unwrap].
type handle = rank.Handle

// newWorld returns the communicator of all the job's ranks. It also makes the communicator for
// Self, which all the rank's communicators share.
func newWorld(rt *rank.Runtime) *Comm {
	self := newComm(rt, coll.Self, &coll.Members{Ranks: []int32{int32(rt.Rank)}}, 0)
	self.self = self
	world := self.derive(coll.World, coll.FirstRanks(rt.Size), rt.Rank)
	rank.AnnounceWorld(rt, world)
	return world
}

// newComm makes the communicator with the given id, which all its members must agree on. The
// caller's rank in it is me.
func newComm(rt *rank.Runtime, id uint64, members *coll.Members, me int) *Comm {
	return wrapComm(rt, rt.Comms.NewComm(id, members, me), members, me)
}

// wrapComm returns a communicator that works through collComm, and whose messages go to members.
func wrapComm(rt *rank.Runtime, collComm *coll.Comm, members *coll.Members, me int) *Comm {
	c := &Comm{
		runtime: rt, engine: rt.Engine, recorder: rt.Recorder, contextID: collComm.Context(), coll: collComm,
		rank: me, size: len(members.Ranks), worldRanks: members.Ranks, members: members,
		handle: rank.NewHandle(rt, collComm, members.Ranks),
	}
	if rt.Recorder == nil {
		c.fastPathSize.Store(uint32(c.size))
	}
	return c
}

// derive is newComm for a communicator that is made from c.
func (c *Comm) derive(id uint64, members *coll.Members, rank int) *Comm {
	derived := newComm(c.runtime, id, members, rank)
	derived.self = c.self
	return derived
}

// Rank returns the caller's number in c, from 0 to Size()-1, or [Undefined] if c is nil.
func (c *Comm) Rank() int {
	if c.isNil() {
		return Undefined
	}
	return c.rank
}

// Size returns the number of ranks in c, or in the caller's group if c is an intercommunicator.
func (c *Comm) Size() int {
	switch {
	case c == nil:
		return 0
	case c.inter != nil:
		return len(c.inter.local.Ranks)
	}
	return c.size
}

// AppNum returns which program the caller runs in a job of several, like MPI_APPNUM. Under
//
//	gorun -n 1 ./manager : -n 7 ./worker
//
// it is 0 in the manager and 1 in the workers, and likewise under mpiexec. Slurm does not number
// programs, so under srun --multi-prog the different executables are numbered in the order of their
// lowest ranks, whatever their arguments.
//
// AppNum is the same on all of a rank's communicators. It is 0 in a job of one program or with no
// launcher, and [Undefined] if c is nil.
func (c *Comm) AppNum() int {
	if c.isNil() {
		return Undefined
	}
	return c.runtime.AppNum
}

// Self returns the communicator that holds only the caller, like MPI_COMM_SELF.
func (c *Comm) Self() *Comm {
	if c == nil {
		return nil
	}
	return c.self
}

func (c *Comm) hasRank(rank int) bool { return uint(rank) < uint(c.size) }

// recorderOrNil returns the recorder that times calls; c may be nil. Unless gorun was asked for
// statistics or a trace the recorder is nil, and its methods do nothing.
func (c *Comm) recorderOrNil() *observe.Recorder {
	if c == nil {
		return nil
	}
	return c.recorder
}

var (
	errFreed  = invalid("the communicator was freed")
	errNoComm = invalid("the communicator is nil, as it is for a rank that Split, Create or CartCreate leaves out")
)

// isNil reports whether c is nil or points to the zero Comm.
func (c *Comm) isNil() bool { return c == nil || c.runtime == nil }

// checkRuntime returns an error unless c has a runtime to call: c is not nil, and the rank has not
// finalized.
func (c *Comm) checkRuntime() error {
	switch {
	case c.isNil():
		return errNoComm
	case c.runtime.Finalized():
		return ErrFinalized
	}
	return nil
}

// checkUsable is like checkRuntime, and also refuses a communicator that is freed.
func (c *Comm) checkUsable() error {
	err := c.checkRuntime()
	if err == nil && c.freed.Load() {
		return errFreed
	}
	return err
}
