package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// Failed returns the ranks of c that the caller knows to have failed, in ascending order. A job
// outlives the failure of a rank only under gorun --keep-going. For an intercommunicator the ranks
// are those of the remote group.
func (c *Comm) Failed() []int { return c.failed(false) }

// AckFailed returns the same ranks as [Comm.Failed], and also acknowledges their failures. While c
// has a failure that is not acknowledged, a receive from [AnySource] that finds no message returns
// [ErrPeerFailed], since the dead rank may have been the only sender.
func (c *Comm) AckFailed() []int { return c.failed(true) }

func (c *Comm) failed(acknowledge bool) []int {
	if c.isNil() {
		return nil
	}
	if c.inter == nil {
		return c.coll.Failed(acknowledge)
	}
	var remote []int
	for _, rank := range c.coll.Failed(acknowledge) {
		if rank -= c.coll.RemoteStart(); c.hasRank(rank) {
			remote = append(remote, rank)
		}
	}
	return remote
}

// Kill has a rank of c ended, as by SIGKILL, and waits until the caller knows that it is dead. It is
// for a rank that the program takes to be hung, since it has missed a deadline. The other ranks
// learn of that death as of any other, and under gorun --keep-going the job goes on without the rank.
// If two ranks kill each other, one survives.
//
// Only gorun and mpitest can end a single rank. Under other launchers Kill gives
// [errors.ErrUnsupported]. If ctx ends first, the rank may be killed all the same.
func (c *Comm) Kill(ctx context.Context, rank int) error {
	switch err := c.checkUsable(); {
	case err != nil:
		return callError("Kill", err)
	case !c.hasRank(rank):
		return callError("Kill", invalid("the ranks here are 0 to %d, not %d", c.size-1, rank))
	case int(c.worldRanks[rank]) == c.runtime.Rank:
		return callError("Kill", invalid("rank %d is the caller; to end the job, use Abort", rank))
	}
	defer c.recorder.Begin("Kill").End()
	return callError("Kill", c.runtime.Kill(ctx, int(c.worldRanks[rank])))
}

// Revoke makes every operation on c that has not matched, now and in future and on all ranks, end
// with [ErrRevoked]. It is not a collective: any one rank may call it, to bring the others out of
// their waits. Only [Comm.Agree], [Comm.Shrink] and [Comm.Free] still work afterwards.
func (c *Comm) Revoke() error {
	if err := c.checkUsable(); err != nil {
		return callError("Revoke", err)
	}
	c.coll.Revoke()
	return nil
}

// Agree reports whether flag is true on all of c's surviving ranks, which must all call it. They
// get the same answer even if ranks die during the call. On an intercommunicator, the flags of both
// groups count.
//
// If ctx ends during the call, the caller's flag still counts and the other ranks get the answer.
// Every later Agree on c then fails, on all ranks, but [Comm.Shrink] still works.
func (c *Comm) Agree(ctx context.Context, flag bool) (bool, error) {
	decision, err := c.agree(ctx, coll.Agree, flag)
	return decision.All, err
}

// Shrink returns a new communicator of c's surviving ranks, in the same order. They must all call
// it, and all get the same set of ranks. A rank that dies during the call may be included;
// operations on the new communicator then report that failure, and Shrink can be called again. An
// intercommunicator stays one, unless a whole group has died, which gives [ErrPeerFailed].
//
// Shrink waits for a rank that hangs, unless the parameter mpi_shrink_timeout is set. In that case
// gorun kills the hung rank after the timeout, even if ctx has ended during the call.
//
// If ctx ends during the call, the other ranks get a communicator whose calls, even Agree and
// Shrink, end with an [ErrBroken] that names the caller. All ranks can then shrink c again.
func (c *Comm) Shrink(ctx context.Context) (*Comm, error) {
	if err := c.checkRuntime(); err != nil {
		return nil, callError("Shrink", err)
	}
	defer c.runtime.Comms.BeginCreation()()
	decision, err := c.agree(ctx, coll.Shrink, true)
	if err != nil {
		return nil, err
	}
	if c.inter != nil {
		return c.joinSurvivors(decision)
	}
	return c.deriveFromRanks(decision.ID, decision.Survivors), nil
}

// agree runs the fault-tolerant agreement behind Agree and Shrink; kind says which.
func (c *Comm) agree(ctx context.Context, kind coll.Kind, flag bool) (coll.Decision, error) {
	if err := c.checkRuntime(); err != nil {
		return coll.Decision{}, callError(kind.String(), err)
	}
	if c.freed.Load() {
		c.coll.Abstain() // so that the other ranks get an error instead of waiting for this one
		return coll.Decision{}, callError(kind.String(), errFreed)
	}
	defer c.recorderOrNil().Begin(kind.String()).End()
	decision, err := c.coll.Agree(ctx, kind, flag)
	return decision, callError(kind.String(), err)
}
