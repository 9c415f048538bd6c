package coll

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/pml"
)

// A communicator breaks when its ranks can no longer be in step. The rank that finds out calls
// markBroken, which aborts the affected operations there and sends a notice to other members, which
// do the same. What fails depends on the reason:
//
//	reason                     collectives      point-to-point           Agree and Shrink
//	death, mismatch or panic   from that call   work                     work
//	cancellation               from that call   fail on the rank itself  work
//	Revoke                     all              fail                     work
//	an abandoned Shrink        all              fail                     fail
//
// A broken communicator never recovers, but a later notice can end more than the first one did.

// The errors of operations on a communicator that has stopped working.
var (
	ErrBroken   = errors.New("the communicator is broken")
	ErrMismatch = errors.New("the ranks' collective calls differ")
	ErrRevoked  = errors.New("the communicator was revoked")
)

// A brokenState records why a communicator is broken, and from which call on. Earlier calls still
// finish, on ranks that are behind, unless the reason ends all calls.
type brokenState struct {
	notice
	err      error       // describes the notice
	reported atomic.Bool // some call has returned err
}

func newBrokenState(n notice) *brokenState {
	b := &brokenState{notice: n}
	switch n.Reason {
	case reasonPeerDied:
		b.err = fmt.Errorf("%w: rank %d of the job is gone", pml.ErrPeerFailed, n.Culprit)
	case reasonMismatch:
		b.err = mismatchError(n.Calls[0], n.Calls[1])
		// The error is ErrBroken if one of the calls was rejected. That rank has had an error, and no
		// rank has had a wrong result, so Audit need not report it again.
		b.reported.Store(errors.Is(b.err, ErrBroken))
	case reasonRevoked:
		b.err = fmt.Errorf("%w by rank %d", ErrRevoked, n.Culprit)
	case reasonShrinkAbandoned:
		b.err = fmt.Errorf("%w: rank %d gave up the Shrink that made it; call Shrink on the old one again", ErrBroken, n.Culprit)
	case reasonPanicked:
		b.err = fmt.Errorf("%w: the operation of a reduction panicked on rank %d", ErrBroken, n.Culprit)
	default:
		b.err = fmt.Errorf("%w: rank %d cancelled a collective on it", ErrBroken, n.Culprit)
	}
	return b
}

// report marks the error as reported, and returns it for the call with that sequence number. The call
// that broke the communicator and the first call to ask get the cause itself, such as ErrMismatch.
// Other calls get the cause wrapped in ErrBroken, unless it is ErrRevoked or ErrBroken already.
func (b *brokenState) report(sequence int32) error {
	alreadyReported := b.reported.Swap(true)
	if !alreadyReported || sequence == b.From || b.Reason == reasonRevoked || errors.Is(b.err, ErrBroken) {
		return b.err
	}
	return fmt.Errorf("%w: %w", ErrBroken, b.err)
}

// atOrAfter reports whether a >= b, for sequence numbers, which have 31 bits and wrap around.
func atOrAfter(a, b int32) bool { return (a-b)&(1<<30) == 0 }

// brokenAt returns why the collective with that sequence number must fail, or nil if it may run.
func (c *Comm) brokenAt(sequence int32) *brokenState {
	if b := c.broken.Load(); b != nil && (b.Reason.endsAll() || atOrAfter(sequence, b.From)) {
		return b
	}
	return nil
}

// Revoke ends every unmatched operation on the communicator, on every rank, except those of Agree
// and Shrink.
func (c *Comm) Revoke() { c.markBroken(notice{Reason: reasonRevoked, Culprit: int32(c.rank)}) }

// markBroken breaks the communicator on this rank, and tells the other members. It fills in the
// notice's CommID. The engine must not be locked.
func (c *Comm) markBroken(n notice) {
	n.CommID = c.id
	_ = c.registry.Engine.Do(func(p *pml.PML) { c.applyNotice(p, n) }) // a closed engine has ended it all
}

// applyNotice breaks the communicator as a notice says, and passes the notice on, unless an earlier
// one has ended as much. Each rank tells the members at every power of two from it, in both
// directions, so the notice gets round ranks that have died. The engine is locked.
func (c *Comm) applyNotice(p *pml.PML, n notice) {
	b := newBrokenState(n)
	old := c.broken.Load()
	if n.Reason.endsAll() || n.Reason == reasonCancelled && int(n.Culprit) == c.rank {
		if c.pointToPointBroken.CompareAndSwap(nil, b) {
			for _, offset := range programContexts {
				p.AbortContext(c.context(offset), pml.AnyTag, b.err)
			}
		}
	}
	if old != nil && !n.supersedes(old.notice) {
		return
	}
	c.broken.Store(b)
	b.abortOperations(p)
	g := group{ranks: c.members.Ranks}
	note := n.encode()
	for distance := 1; distance < g.size(); distance *= 2 {
		p.Note(int(g.peer(c.rank+distance)), note)
		p.Note(int(g.peer(c.rank-distance)), note)
	}
}

// endsContext reports whether b ends, on every rank, the communicator's context at an offset such as
// collectiveContext. It also returns the first tag to be ended, which is pml.AnyTag for all.
func (b *brokenState) endsContext(offset uint64) (from int32, ends bool) {
	if b.Reason.endsAll() {
		return pml.AnyTag, offset != recoveryContext || b.Reason == reasonShrinkAbandoned
	}
	return b.From, offset == collectiveContext
}

// abortOperations fails the unmatched sends and receives that b ends. The engine is locked.
func (b *brokenState) abortOperations(p *pml.PML) {
	for _, offset := range allContexts {
		if from, ends := b.endsContext(offset); ends {
			p.AbortContext(contextOf(b.CommID, offset), from, b.err)
		}
	}
}

// contextEnded returns why the communicator's context at an offset has ended on this rank, and from
// which tag on. The error is nil if the context still works.
func (c *Comm) contextEnded(offset uint64) (from int32, err error) {
	if b := c.pointToPointBroken.Load(); b != nil && slices.Contains(programContexts[:], offset) {
		return pml.AnyTag, b.err
	}
	if b := c.broken.Load(); b != nil {
		if from, ends := b.endsContext(offset); ends {
			return from, b.err
		}
	}
	return 0, nil
}
