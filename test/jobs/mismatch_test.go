package jobs

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
)

func TestMismatches(t *testing.T) {
	for _, ranks := range scaled([]int{2, 5}, []int{5}) {
		runOn(t, []setup{inProcess, sm, tcp, mixedHosts, sm.with("coll_check_first=1")}, ranks, "mismatches")
	}
}

func TestMismatchAtFinalize(t *testing.T) {
	for _, name := range []string{"two roots and no more", "a long broadcast that nobody wants"} {
		output, err := sm.command(t, 2, name).CombinedOutput()
		if err == nil {
			t.Errorf("%s: the job succeeded", name)
		}
		wantPhrases(t, string(output), "calls differ", "root 0) but rank 1 called Bcast(", "root 1)")
	}
}

func TestLeftoversAreListed(t *testing.T) {
	wantPhrases(t, sm.run(t, 2, "leftovers"),
		"rank 1: warning", "an unreceived message of 16 bytes from rank 0, tag 7, on the world communicator (2 times)",
		"rank 0: warning", "an unfinished receive from any rank, tag 3", "of 300000 bytes", "rank 1, tag 8")
}

// mismatches are collective calls that differ on rank 1, where odd is 1, from the other ranks,
// where odd is 0. The error must have each of the phrases.
var mismatches = []struct {
	call    func(ctx context.Context, c *mpi.Comm, odd int) error
	phrases []string
}{
	{func(ctx context.Context, c *mpi.Comm, odd int) error { return mpi.Bcast(ctx, c, make([]int, 4), odd) }, []string{"root 0)", "root 1)"}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error { return mpi.Bcast(ctx, c, make([]int, 4), 1-odd) }, []string{"root 0)", "root 1)"}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error {
		return mpi.Bcast(ctx, c, make([]int, 3+odd*long), 0)
	}, []string{"(3 elements", "(300003 elements"}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error {
		buf := make([]float32, 100_000-odd*100_000)
		return mpi.Allreduce(ctx, c, buf, buf, mpi.Sum)
	}, []string{"(0 elements", "(100000 elements of float32, Sum)"}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error {
		return mpi.Reduce(ctx, c, []int{1}, []int{0}, []func() mpi.Op[int]{mpi.Sum[int], mpi.Max[int]}[odd], 0)
	}, []string{"Sum", "Max"}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error {
		if odd == 1 {
			return errorOf(mpi.AllreduceValue(ctx, c, 1.0, mpi.Sum))
		}
		return errorOf(mpi.AllreduceValue(ctx, c, 1, mpi.Sum))
	}, []string{"int64", "float64"}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error {
		if odd == 1 {
			return errorOf(c.Ibarrier().Wait(ctx))
		}
		return mpi.Bcast(ctx, c, []int{0}, 1)
	}, []string{"Barrier()", "Bcast("}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error {
		counts := tabulate(c.Size(), func(int) int { return 2 })
		return mpi.Gatherv(ctx, c, make([]int, 2-2*odd), make([]int, 2*c.Size()), counts, nil, 0)
	}, []string{"Gatherv(2 elements", "Gatherv(0 elements"}},
	{func(ctx context.Context, c *mpi.Comm, odd int) error {
		return errorOf(c.CartCreate(ctx, []int{0}, []bool{odd == 1}))
	}, []string{"differently"}},
}

var _ = defineScenarios(map[string]scenario{
	"mismatches": func(ctx context.Context, world *mpi.Comm) {
		odd := 0
		if world.Rank() == 1 {
			odd = 1
		}
		for _, warmUp := range []int{0, 10} { // without a shared area, and with one
			for i, m := range mismatches {
				c := value(world.Dup(ctx))
				for range warmUp {
					must(c.Barrier(ctx))
				}
				err := m.call(ctx, c, odd)
				if err == nil {
					err = c.Barrier(ctx)
				}
				explained := errors.Is(err, mpi.ErrMismatch) && strings.Contains(err.Error(), "rank 1 called")
				for _, phrase := range m.phrases {
					explained = explained && strings.Contains(err.Error(), phrase)
				}
				expect(value(mpi.AllreduceValue(ctx, world, explained, mpi.LogicalOr)), "mismatch %d after %d calls: rank %d got %v", i, warmUp, c.Rank(), err)
				wantError(c.Barrier(ctx), mpi.ErrMismatch)
			}
		}
	},

	"two roots and no more": func(ctx context.Context, c *mpi.Comm) { must(mpi.Bcast(ctx, c, []int{0}, c.Rank())) },
	"a long broadcast that nobody wants": func(ctx context.Context, c *mpi.Comm) {
		must(mpi.Bcast(ctx, c, make([]int, 1+c.Rank()*long), c.Rank()))
	},

	"leftovers": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 0 {
			must(mpi.Send(ctx, c, []int{1, 2}, 1, 7))
			must(mpi.Send(ctx, c, []int{1, 2}, 1, 7))
			mpi.Isend(c, make([]byte, long), 1, 8)
			mpi.Irecv(c, []int{0}, mpi.AnySource, 3)
		}
	},
})
