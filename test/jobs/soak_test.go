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

// A lost wake-up shows as a stall.
func TestSoak(t *testing.T) {
	for _, s := range append(processes(), mixed, sm.with("mpi_spin_time=0")) {
		s.launch.Timeout, s.launch.StallAfter, s.launch.StallAbort = soakTime()+2*time.Minute, 20*time.Second, true
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			t.Log(s.play(t, 2+len(s.name)%3, "soak"))
		})
	}
}

// churn passes random messages round a ring. All ranks draw the same numbers from
// shared, and each its own pauses.
func churn(ctx context.Context, c *mpi.Comm, shared *rand.Rand) (messages int) {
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
		if must(mpi.WaitAll(ctx, sends...)); shared.IntN(3) == 0 {
			n := 1 << shared.IntN(14)
			sums(trial{ctx, c, n, true, shared.IntN(2) == 0}).rooted(shared.IntN(c.Size()))
			equal(value(mpi.AllreduceValue(ctx, c, n, mpi.Sum)), n*c.Size())
		}
	}
	return messages
}

var _ = define(map[string]scenario{
	"soak": func(ctx context.Context, world *mpi.Comm) {
		footprint := func() int64 {
			runtime.GC()
			runtime.GC() // which empties the pools
			return int64(memStats().HeapAlloc) + ownedSharedMemory()
		}
		var settled, messages atomic.Int64
		start := time.Now()
		for round := uint64(0); value(mpi.AllreduceValue(ctx, world, time.Since(start) < soakTime(), mpi.LogicalAnd)); round++ {
			var all sync.WaitGroup
			for g := range 1 + round%5 {
				c := value(world.Dup(ctx))
				all.Go(func() {
					messages.Add(int64(churn(ctx, c, rand.New(rand.NewPCG(round, g)))))
					must(c.Free())
				})
			}
			if all.Wait(); settled.Load() == 0 && time.Since(start) > soakTime()/10 {
				settled.Store(footprint())
			}
		}
		final := footprint()
		expect(final < settled.Load()+16<<20, "memory grew from %d to %d", settled.Load(), final)
		fmt.Printf("rank %d checked %d messages; memory went from %d to %d KiB\n", world.Rank(), messages.Load(), settled.Load()>>10, final>>10)
	},
})
