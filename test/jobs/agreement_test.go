package jobs

import (
	"context"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

func TestContextEndsInAnAgreement(t *testing.T) {
	runOn(t, []setup{inProcess, sm}, 3, "a rank gives up Agree", "a rank gives up Agree, and shrinks at once",
		"two ranks give up Agree", "Agree meets Shrink", "a rank gives up Shrink")
}

// cancelDuring has badRank alone make a call, and cancels the call's context once it has posted a
// receive, which shows that it has started and is waiting. All ranks then meet in a barrier.
func cancelDuring(ctx context.Context, world *mpi.Comm, badRank int, call func(context.Context) error) {
	if world.Rank() == badRank {
		rt, _ := rank.Unwrap(world)
		ending, end := context.WithCancel(ctx)
		go func() {
			defer end()
			for waits := false; !waits; rt.Engine.Poll() {
				rt.Engine.Locked(func(p *pml.PML) {
					for e := range p.Unfinished() {
						waits = waits || e.State == pml.Posted
					}
				})
			}
		}()
		wantError(call(ending), context.Canceled)
	}
	must(world.Barrier(ctx))
}

var _ = defineScenarios(map[string]scenario{
	"a rank gives up Agree": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		cancelDuring(ctx, world, 1, func(ctx context.Context) error { return errorOf(c.Agree(ctx, false)) })
		if c.Rank() == 1 { // a second try must not be paired with the others' next
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrBroken, "Shrink makes a new one")
		} else {
			equal(value(c.Agree(ctx, true)), false)
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrCancelled, "rank 1 could not start")
		}
		equal(value(value(c.Shrink(ctx)).Agree(ctx, true)), true)
	},

	"a rank gives up Agree, and shrinks at once": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		cancelDuring(ctx, world, 1, func(ctx context.Context) error { return errorOf(c.Agree(ctx, true)) })
		if c.Rank() != 1 {
			equal(value(c.Agree(ctx, true)), true)
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrMismatch, "rank 0 called Agree but rank 1 called Shrink")
		}
		equal(value(c.Shrink(ctx)).Size(), c.Size())
	},

	"two ranks give up Agree": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		for badRank := range 2 {
			cancelDuring(ctx, world, badRank, func(ctx context.Context) error { return errorOf(c.Agree(ctx, true)) })
		}
		switch c.Rank() {
		case 0:
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrBroken, "Shrink makes a new one")
		case 2:
			equal(value(c.Agree(ctx, true)), true)
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrMismatch, "rank 1 called Shrink")
		}
		equal(value(c.Shrink(ctx)).Size(), c.Size())
	},

	"Agree meets Shrink": func(ctx context.Context, world *mpi.Comm) {
		const reason = "rank 0 called Agree but rank 2 called Shrink"
		c := value(world.Dup(ctx))
		if c.Rank() == 2 {
			wantError(errorOf(c.Shrink(ctx)), mpi.ErrMismatch, reason)
		} else {
			wantError(errorOf(c.Agree(ctx, true)), mpi.ErrMismatch, reason)
		}
		equal(value(c.Agree(ctx, true)), true)
	},

	"a rank gives up Shrink": func(ctx context.Context, world *mpi.Comm) {
		const reason = "rank 1 gave up the Shrink"
		for _, revoke := range []bool{false, true} {
			c := value(world.Dup(ctx))
			cancelDuring(ctx, world, 1, func(ctx context.Context) error { return errorOf(c.Shrink(ctx)) })
			if c.Rank() != 1 {
				partial := value(c.Shrink(ctx))
				if revoke {
					must(partial.Revoke())
				} else {
					wantError(mpi.Ssend(ctx, partial, []int{0}, 1, 0), mpi.ErrBroken, reason)
					wantError(errorOf(mpi.Recv(ctx, partial, []int{0}, 1, 0)), mpi.ErrBroken, reason)
				}
				wantError(errorOf(partial.Shrink(ctx)), mpi.ErrBroken, reason)
				wantError(errorOf(partial.Agree(ctx, true)), mpi.ErrBroken, reason)
				wantError(partial.Barrier(ctx), mpi.ErrBroken, reason)
				must(partial.Free())
			}
			equal(value(mpi.AllreduceValue(ctx, value(c.Shrink(ctx)), 1, mpi.Sum)), c.Size())
		}
	},
})
