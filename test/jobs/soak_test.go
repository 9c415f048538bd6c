package jobs

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
)

const soakEnv = "GORUN_TEST_SOAK"

func soakTime() time.Duration { return value(time.ParseDuration(cmp.Or(os.Getenv(soakEnv), "1s"))) }

// TestSoak runs random traffic for the time in GORUN_TEST_SOAK, and checks the data and that memory
// does not grow. A lost wake-up shows as a stall.
func TestSoak(t *testing.T) {
	for _, s := range append(processTransports(), mixedHosts, sm.with("mpi_spin_time=0")) {
		s.launch.Timeout, s.launch.StallAfter, s.launch.StallAbort = soakTime()+2*time.Minute, 20*time.Second, true
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			t.Log(s.run(t, 2+len(s.name)%3, "soak"))
		})
	}
}

// randomRingTraffic passes random messages round a ring, with a collective now and then. Sizes and
// collectives come from shared, which gives all ranks the same numbers. Each rank draws its own
// pauses and kinds of call.
func randomRingTraffic(ctx context.Context, c *mpi.Comm, shared *rand.Rand) (messages int) {
	next, previous := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
	for ; messages < 40; messages++ {
		out := pattern(shared.IntN(1<<shared.IntN(22)+1), rand.Int())
		sum := []uint32{crc32.ChecksumIEEE(out)}
		sends := []mpi.Request{mpi.Isend(c, sum, next, 0), []func(*mpi.Comm, []byte, int, int) mpi.Request{mpi.Isend[byte], mpi.Issend[byte]}[rand.IntN(2)](c, out, next, 1)}
		if rand.IntN(8) == 0 {
			time.Sleep(rand.N(3 * time.Millisecond))
		}
		in, want := make([]byte, len(out)), []uint32{0}
		value(mpi.Recv(ctx, c, want, previous, 0))
		if rand.IntN(2) == 0 {
			value(mpi.Recv(ctx, c, in, mpi.AnySource, 1))
		} else {
			in, _, _ = mpi.RecvAlloc[byte](ctx, c, previous, 1)
		}
		equal([2]int{len(in), int(crc32.ChecksumIEEE(in))}, [2]int{len(out), int(want[0])})
		must(mpi.WaitAll(ctx, sends...))
		if shared.IntN(3) == 0 {
			n := 1 << shared.IntN(14)
			sums(collectiveCase{ctx, c, n, true, shared.IntN(2) == 0}).checkRooted(shared.IntN(c.Size()))
			equal(value(mpi.AllreduceValue(ctx, c, n, mpi.Sum)), n*c.Size())
		}
	}
	return messages
}

var _ = defineScenarios(map[string]scenario{
	"soak": func(ctx context.Context, world *mpi.Comm) {
		footprint := func() int64 {
			runtime.GC()
			runtime.GC() // the second collection empties the sync.Pools
			return int64(memStats().HeapAlloc) + ownedSharedMemory()
		}
		var baseline, messages atomic.Int64
		start := time.Now()
		for round := uint64(0); value(mpi.AllreduceValue(ctx, world, time.Since(start) < soakTime(), mpi.LogicalAnd)); round++ {
			var all sync.WaitGroup
			for g := range 1 + round%5 {
				c := value(world.Dup(ctx))
				all.Go(func() {
					messages.Add(int64(randomRingTraffic(ctx, c, rand.New(rand.NewPCG(round, g)))))
					must(c.Free())
				})
			}
			all.Wait()
			if baseline.Load() == 0 && time.Since(start) > soakTime()/10 {
				baseline.Store(footprint())
			}
		}
		final := footprint()
		expect(final < baseline.Load()+16<<20, "memory grew from %d to %d", baseline.Load(), final)
		fmt.Printf("rank %d checked %d messages; memory went from %d to %d KiB\n", world.Rank(), messages.Load(), baseline.Load()>>10, final>>10)
	},
})
