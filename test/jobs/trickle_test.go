package jobs

import (
	"context"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

func TestATrickleIsNoStall(t *testing.T) {
	for _, s := range processTransports() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.launch.StallAfter, s.launch.StallAbort = trickleStallAfter, true
			if output := s.run(t, 2, "one-sided data trickles"); output != "" {
				t.Error(output)
			}
		})
	}
}

const trickleStallAfter = 500 * time.Millisecond

var _ = defineScenarios(map[string]scenario{
	// Each rank has a goroutine that waits throughout, and uses next to no CPU.
	"one-sided data trickles": func(ctx context.Context, c *mpi.Comm) {
		w := value(rma.AllocWindow[int64](ctx, c, 1))
		ended := make(chan error)
		go func() { ended <- errorOf(mpi.Recv[byte](ctx, c, nil, 1-c.Rank(), 0)) }()
		if c.Rank() == 0 {
			for _, move := range []func() error{
				func() error { return rma.Put(w.At(1), []int64{1}, 0) },
				func() error { return rma.Get(w.At(1), make([]int64, 1), 0) },
				func() error { return rma.Accumulate(w.At(1), []int64{1}, 0, mpi.Sum) },
			} {
				for start := time.Now(); time.Since(start) < 3*trickleStallAfter/2; time.Sleep(20 * time.Millisecond) {
					must(move())
				}
			}
			must(mpi.Send[byte](ctx, c, nil, 1, 0))
		}
		must(<-ended)
		if c.Rank() == 1 {
			must(mpi.Send[byte](ctx, c, nil, 0, 0))
		}
		must(w.Free(ctx))
	},
})
