package jobs

import (
	"context"
	"testing"

	"github.com/gorun-mpi/mpi"
)

func TestTheLeastLimitOnUnexpectedMessages(t *testing.T) {
	t.Parallel()
	runOn(t, []setup{sm.with("pml_unexpected_limit=64k"), tcp.with("pml_unexpected_limit=64k")}, 12, flowScenarios...)
}

var flowScenarios = defineScenarios(map[string]scenario{
	"barriers without credit": func(ctx context.Context, c *mpi.Comm) {
		for range 10 {
			must(c.Barrier(ctx))
		}
	},
	"sends that are received last first": func(ctx context.Context, c *mpi.Comm) {
		const sends = 500
		switch c.Rank() {
		case 0:
			var requests []mpi.Request
			for tag := range sends {
				requests = append(requests, mpi.Isend(c, []int{tag}, 1, tag))
			}
			must(mpi.WaitAll(ctx, requests...))
		case 1:
			got := make([]int, 1)
			for tag := sends - 1; tag >= 0; tag-- {
				for found := tag != sends/2; !found; {
					var err error
					_, found, err = mpi.Iprobe[int](c, 0, tag)
					must(err)
				}
				_, err := mpi.Recv(ctx, c, got, 0, tag)
				must(err)
				expect(got[0] == tag, "message %d holds %d", tag, got[0])
			}
		}
	},
})
