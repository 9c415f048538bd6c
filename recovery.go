package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// Failed returns c's ranks that the caller knows to have failed, in ascending
// order. A job outlives a rank only under gorun --keep-going.
func (c *Comm) Failed() []int { return c.failed(false) }

// AckFailed is like [Comm.Failed], and also acknowledges those failures. While
// there is one that is not acknowledged, a receive from [AnySource] on c that
// finds no message returns [ErrPeerFailed], since the dead rank may have been the
// only one to send it.
func (c *Comm) AckFailed() []int { return c.failed(true) }

func (c *Comm) failed(acknowledge bool) []int {
	if c.missing() {
		return nil
	}
	return c.team.Failed(acknowledge)
}

// Revoke makes every operation on c that has not matched, now and in future and
// on all ranks, end with [ErrRevoked]. Any one rank may call it, to bring the others
// out of their waits. Only Agree, Shrink and Free still work afterwards.
func (c *Comm) Revoke() error {
	if err := c.checkUsable(); err != nil {
		return callError("Revoke", err)
	}
	c.team.Revoke()
	return nil
}

// Agree reports whether flag is true on all of c's surviving ranks, which must
// all call it. They get the same answer even if ranks die during the call.
//
// If ctx ends during the call, the caller's flag still counts and the others get the
// answer. Every later Agree on c then fails, on all ranks; Shrink works.
func (c *Comm) Agree(ctx context.Context, flag bool) (bool, error) {
	verdict, err := c.agree(ctx, coll.Agree, flag)
	return verdict.All, err
}

// Shrink returns a communicator of c's surviving ranks, in the same order. They
// must all call it, and all get the same. One that dies during the call may be
// included; then operations report that, and Shrink can be called again.
//
// It waits for a rank that hangs, unless the parameter mpi_shrink_timeout is set.
// Then gorun kills that rank, even if ctx has ended during the call.
//
// If ctx ends during the call, the others get a communicator whose calls, even Agree
// and Shrink, end with an [ErrBroken] that names the caller. All can then shrink c again.
func (c *Comm) Shrink(ctx context.Context) (*Comm, error) {
	if err := c.checkRank(); err != nil {
		return nil, callError("Shrink", err)
	}
	defer c.member.Comms.BeginCreation()()
	verdict, err := c.agree(ctx, coll.Shrink, true)
	if err != nil {
		return nil, err
	}
	return c.deriveFrom(verdict.ID, verdict.Survivors), nil
}

func (c *Comm) agree(ctx context.Context, kind coll.Kind, flag bool) (coll.Decision, error) {
	if err := c.checkRank(); err != nil {
		return coll.Decision{}, callError(kind.String(), err)
	}
	if c.freed.Load() {
		c.team.Abstain()
		return coll.Decision{}, callError(kind.String(), errFreed)
	}
	defer c.recording().Begin(kind.String()).End()
	verdict, err := c.team.Agree(ctx, kind, flag)
	return verdict, callError(kind.String(), err)
}
