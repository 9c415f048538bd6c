package jobs

import (
	"context"
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
)

// tinyPools are setups with so few shared-memory blocks, or ring slots, that they keep running out.
var tinyPools = []setup{
	sm.with("btl_sm_pipeline_depth=2"),
	sm.with("btl_sm_pipeline_depth=3", "btl_sm_max_send_size=4k", "btl_sm_queue_depth=8", "mpi_spin_time=0"),
	sm.with("mpool_sm_max_size=200k", "btl_sm_single_copy_mechanism=none"),
}

func TestTinyPools(t *testing.T) {
	runOn(t, tinyPools, scaled(5, 3), "all pairs at once", "long collectives")
}

func TestSplitMessages(t *testing.T) {
	split := sm.with("btl_sm_eager_limit=4k", "btl_sm_split_min=1")
	setups := []setup{split, split.with("pml_inject=get_busy,put_unavailable", "pml_inject_every=2")}
	runOn(t, setups, 5, "all pairs at once")
	runOn(t, setups, 2, "sizes") // the ranks of an oversubscribed host seldom split
}

func TestStoppedRanksStarveNobody(t *testing.T) {
	runOn(t, []setup{sm.with("btl_sm_single_copy_mechanism=none"), tinyPools[0].with("pml_protocol=send")}, 11, "nine ranks are stopped")
}

// awaitStopped waits until /proc shows that a signal has stopped the process.
func awaitStopped(pid int) {
	for state := ' '; state != 'T'; time.Sleep(time.Millisecond) {
		var name string
		value(fmt.Sscanf(string(value(os.ReadFile(fmt.Sprint("/proc/", pid, "/stat")))), "%d %s %c", &pid, &name, &state))
	}
}

var _ = defineScenarios(map[string]scenario{
	"all pairs at once": func(ctx context.Context, c *mpi.Comm) {
		for round, size := range []int{300, 5000, 33_000, 100_000, 256 << 10, 300_000} {
			var requests []mpi.Request
			in := make([][]byte, c.Size())
			for peer := range in {
				in[peer] = make([]byte, size)
				requests = append(requests, mpi.Isend(c, pattern(size, round+c.Rank()), peer, 0), mpi.Irecv(c, in[peer], peer, 0))
			}
			must(mpi.WaitAll(ctx, requests...))
			for peer := range in {
				checkPattern(in[peer], round+peer)
			}
		}
	},

	// Rank 0 gives the stopped ranks all the blocks that they will take, and must
	// still get messages of every kind through to rank 1.
	"nine ranks are stopped": func(ctx context.Context, c *mpi.Comm) {
		const flood, floodSize = 100, 1000
		sizes := []int{1000, 100_000, 1 << 20}
		pids := make([]int, c.Size())
		must(mpi.Allgather(ctx, c, []int{os.Getpid()}, pids))
		for range 2 { // every rank comes to have credit with every other
			for peer := range c.Size() {
				value(mpi.Sendrecv(ctx, c, make([]byte, floodSize), peer, 1, make([]byte, floodSize), peer, 1))
			}
		}
		must(c.Barrier(ctx))
		switch c.Rank() {
		case 0:
			var requests []mpi.Request
			for peer := 2; peer < c.Size(); peer++ {
				must(syscall.Kill(pids[peer], syscall.SIGSTOP))
				awaitStopped(pids[peer])
				for i := range flood {
					requests = append(requests, mpi.Isend(c, pattern(floodSize, i), peer, 0))
				}
			}
			for _, size := range sizes {
				must(mpi.Ssend(ctx, c, pattern(size, size), 1, 0))
			}
			for _, pid := range pids[2:] {
				must(syscall.Kill(pid, syscall.SIGCONT))
			}
			must(mpi.WaitAll(ctx, requests...))
		case 1:
			for _, size := range sizes {
				in := make([]byte, size)
				value(mpi.Recv(ctx, c, in, 0, 0))
				checkPattern(in, size)
			}
		default:
			in := make([]byte, floodSize)
			for i := range flood {
				value(mpi.Recv(ctx, c, in, 0, 0))
				checkPattern(in, i)
			}
		}
	},
})
