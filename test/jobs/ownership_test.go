package jobs

import (
	"context"
	"errors"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

func TestOnlyItsOwnerFreesMemory(t *testing.T) {
	for _, name := range ownershipScenarios {
		t.Run(name, func(t *testing.T) { inProcess.run(t, 2, name) })
	}
	t.Run("sm", func(t *testing.T) { sm.run(t, 2, "a stale slice frees none of the library's memory") })
}

var ownershipScenarios = defineScenarios(map[string]scenario{
	"windows and segments": func(ctx context.Context, c *mpi.Comm) {
		w, s := value(rma.AllocWindow[int](ctx, c, 100)), value(rma.Alloc[int](c, 0, 100))
		wantError(mpi.Free(c, w.Data()), mpi.ErrInvalidArgument, "rma.Window.Free")
		wantError(mpi.Free(c, s.Data()), mpi.ErrInvalidArgument, "rma.Segment.Delete")
		must(errors.Join(w.Free(ctx), s.Delete(ctx)))

		next := value(mpi.Alloc[int](c, 100))
		next[0] = 7
		expect(w.Free(ctx) != nil && s.Delete(ctx) != nil, "a second free succeeded")
		equal(next[0], 7)
		must(mpi.Free(c, next))
	},

	"parts of a slice": func(_ context.Context, c *mpi.Comm) {
		buf := value(mpi.Alloc[int](c, 100))
		for _, part := range [][]int{buf[1:], buf[8:]} {
			wantError(mpi.Free(c, part), mpi.ErrInvalidArgument, "only part")
		}
		must(errors.Join(mpi.Free(c, buf[:0:50]), mpi.Free[int](c, nil), mpi.Free(c, value(mpi.Alloc[int](c, 0)))))
	},

	"a second free spares the block that took the place": func(_ context.Context, c *mpi.Comm) {
		for _, n := range []int{1, 1000, 4 << 20} {
			var stale [][]byte
			for range 17 {
				buf := value(mpi.Alloc[byte](c, n))
				for _, old := range stale {
					wantError(mpi.Free(c, old), mpi.ErrInvalidArgument, "freed already")
				}
				must(mpi.Free(c, buf))
				stale = append(stale, buf)
			}
		}
	},

	// The collectives' shared memory and a segment's control block come to lie
	// where the stale slice does.
	"a stale slice frees none of the library's memory": func(ctx context.Context, c *mpi.Comm) {
		stale := value(mpi.Alloc[byte](c, 1<<20))
		must(mpi.Free(c, stale))
		s := value(rma.Bind(c, 0, []int{0}))
		for round := range 40 {
			equal(value(mpi.AllreduceValue(ctx, c, round, mpi.Sum)), 2*round)
			for offset := 0; round == 20 && offset < 1<<17; offset += 64 {
				wantError(mpi.Free(c, stale[offset:]), mpi.ErrInvalidArgument, "freed already")
			}
		}
		wantError(errorOf(rma.Bind(c, 1, stale[:8])), mpi.ErrInvalidArgument, "freed already")
		must(s.Unbind(ctx))
	},

	"memory that a segment has borrowed": func(ctx context.Context, c *mpi.Comm) {
		buf := value(mpi.Alloc[int](c, 100))
		s, w := value(rma.Bind(c, 0, buf[50:])), value(rma.BindWindow(ctx, c, buf[:10]))
		wantError(errorOf(rma.Bind(c, 0, buf)), rma.ErrIDInUse)
		must(s.Unbind(ctx))
		wantError(mpi.Free(c, buf), mpi.ErrInvalidArgument, "Unbind")
		must(errors.Join(w.Free(ctx), mpi.Free(c, buf)))

		lender := value(rma.Alloc[int](c, 0, 100))
		borrower := value(rma.Bind(c, 1, lender.Data()))
		borrower.Data()[0] = 7
		must(lender.Delete(ctx))
		equal(borrower.Data()[0], 7)
		must(borrower.Unbind(ctx))
		wantError(errorOf(rma.Bind(c, 1, lender.Data())), mpi.ErrInvalidArgument, "freed already")
	},
})
