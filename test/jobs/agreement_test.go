package jobs

import (
	"context"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

func TestContextEndsInAnAgreement(t *testing.T) {
	playOn(t, []setup{inProcess, sm}, 3, "a rank gives up Agree", "a rank gives up Agree, and shrinks at once",
		"two ranks give up Agree", "Agree meets Shrink", "a rank gives up Shrink")
}

// endContextIn ends the culprit's context once it waits in call, which no other rank has entered.
func endContextIn(ctx context.Context, world *mpi.Comm, culprit int, call func(context.Context) error) {
	if world.Rank() == culprit {
		member, _ := rank.Unwrap(world)
		ending, end := context.WithCancel(ctx)
		go func() {
			defer end()
			for waits := false; !waits; member.Engine.Poll() {
				member.Engine.Locked(func(p *pml.PML) {
					for e := range p.Unfinished() {
						waits = waits || e.State == pml.Posted
					}
				})
			}
		}()
		fails(call(ending), context.Canceled)
	}
	must(world.Barrier(ctx))
}

var _ = define(map[string]scenario{
	"a rank gives up Agree": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		endContextIn(ctx, world, 1, func(ctx context.Context) error { return failure(c.Agree(ctx, false)) })
		if c.Rank() == 1 { // a second try must not be paired with the others' next
			fails(failure(c.Agree(ctx, true)), mpi.ErrBroken, "Shrink makes a new one")
		} else {
			equal(value(c.Agree(ctx, true)), false)
			fails(failure(c.Agree(ctx, true)), mpi.ErrCancelled, "rank 1 could not start")
		}
		equal(value(value(c.Shrink(ctx)).Agree(ctx, true)), true)
	},

	"a rank gives up Agree, and shrinks at once": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		endContextIn(ctx, world, 1, func(ctx context.Context) error { return failure(c.Agree(ctx, true)) })
		if c.Rank() != 1 {
			equal(value(c.Agree(ctx, true)), true)
			fails(failure(c.Agree(ctx, true)), mpi.ErrMismatch, "rank 0 called Agree but rank 1 called Shrink")
		}
		equal(value(c.Shrink(ctx)).Size(), c.Size())
	},

	"two ranks give up Agree": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		for culprit := range 2 {
			endContextIn(ctx, world, culprit, func(ctx context.Context) error { return failure(c.Agree(ctx, true)) })
		}
		switch c.Rank() {
		case 0:
			fails(failure(c.Agree(ctx, true)), mpi.ErrBroken, "Shrink makes a new one")
		case 2:
			equal(value(c.Agree(ctx, true)), true)
			fails(failure(c.Agree(ctx, true)), mpi.ErrMismatch, "rank 1 called Shrink")
		}
		equal(value(c.Shrink(ctx)).Size(), c.Size())
	},

	"Agree meets Shrink": func(ctx context.Context, world *mpi.Comm) {
		const blame = "rank 0 called Agree but rank 2 called Shrink"
		c := value(world.Dup(ctx))
		if c.Rank() == 2 {
			fails(failure(c.Shrink(ctx)), mpi.ErrMismatch, blame)
		} else {
			fails(failure(c.Agree(ctx, true)), mpi.ErrMismatch, blame)
		}
		equal(value(c.Agree(ctx, true)), true)
	},

	"a rank gives up Shrink": func(ctx context.Context, world *mpi.Comm) {
		const blame = "rank 1 gave up the Shrink"
		for _, revoke := range []bool{false, true} {
			c := value(world.Dup(ctx))
			endContextIn(ctx, world, 1, func(ctx context.Context) error { return failure(c.Shrink(ctx)) })
			if c.Rank() != 1 {
				partial := value(c.Shrink(ctx))
				if revoke {
					must(partial.Revoke())
				} else {
					fails(mpi.Ssend(ctx, partial, []int{0}, 1, 0), mpi.ErrBroken, blame)
					fails(failure(mpi.Recv(ctx, partial, []int{0}, 1, 0)), mpi.ErrBroken, blame)
				}
				fails(failure(partial.Shrink(ctx)), mpi.ErrBroken, blame)
				fails(failure(partial.Agree(ctx, true)), mpi.ErrBroken, blame)
				fails(partial.Barrier(ctx), mpi.ErrBroken, blame)
				must(partial.Free())
			}
			equal(value(mpi.AllreduceValue(ctx, value(c.Shrink(ctx)), 1, mpi.Sum)), c.Size())
		}
	},
})
