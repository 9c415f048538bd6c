package jobs

import (
	"context"
	"math/rand/v2"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
)

func TestWaitingIsFree(t *testing.T) {
	runOn(t, processTransports(), 2, "a waiting rank uses no CPU")
}

func TestManyGoroutines(t *testing.T) {
	runOn(t, append(transports, sm.with("mpi_spin_time=0")), 2,
		"thousands block at once", "a computing rank answers", "no wake-up is lost")
}

func TestEightRanks(t *testing.T) { runOn(t, transports, 8, "a token goes round") }

// processTransports returns the setups in transports whose ranks have a process each.
func processTransports() (setups []setup) {
	for _, s := range transports {
		if !s.inProcess {
			setups = append(setups, s)
		}
	}
	return setups
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

var _ = defineScenarios(map[string]scenario{
	"a waiting rank uses no CPU": func(ctx context.Context, c *mpi.Comm) {
		const wait = time.Second
		must(c.Barrier(ctx))
		if c.Rank() == 0 {
			time.Sleep(wait)
			must(mpi.Send[byte](ctx, c, nil, 1, 0))
			return
		}
		before := cpuTime()
		value(mpi.Recv[byte](ctx, c, nil, 0, 0))
		used := cpuTime() - before
		expect(used < wait/50, "waiting %v took %v of CPU", wait, used)
	},

	"thousands block at once": func(ctx context.Context, c *mpi.Comm) {
		goroutines := scaled(5000, 1000)
		var started, finished sync.WaitGroup
		for tag := range goroutines * c.Rank() {
			started.Add(1)
			finished.Go(func() {
				got := []int{-1}
				started.Done()
				value(mpi.Recv(ctx, c, got, 0, tag))
				equal(got[0], tag)
			})
		}
		started.Wait()
		must(c.Barrier(ctx))
		for i := range goroutines * (1 - c.Rank()) {
			must(mpi.Send(ctx, c, []int{goroutines - 1 - i}, 1, goroutines-1-i))
		}
		finished.Wait()
		threads := pprof.Lookup("threadcreate").Count()
		expect(threads < 100, "%d threads", threads)
	},

	// The computing rank makes no call until its peer's blocking call is over,
	// which it learns from a buffer that fills behind its back.
	"a computing rank answers": func(ctx context.Context, c *mpi.Comm) {
		in, out := make([]byte, long), pattern(long, 1)
		if c.Rank() == 0 {
			time.Sleep(20 * time.Millisecond) // until the other has armed its transports
			must(mpi.Ssend(ctx, c, out, 1, 0))
			value(mpi.Recv(ctx, c, in, 1, 0))
			checkPattern(in, 1)
			must(mpi.Send[byte](ctx, c, nil, 1, 1))
			return
		}
		var over atomic.Bool
		go func() {
			value(mpi.Recv[byte](ctx, c, nil, 0, 1))
			over.Store(true)
		}()
		reqs := []mpi.Request{mpi.Irecv(c, in, 0, 0), mpi.Isend(c, out, 0, 0)}
		for !over.Load() { //nolint:revive // the computation
		}
		must(mpi.WaitAll(ctx, reqs...))
		checkPattern(in, 1)
	},

	// Pairs of goroutines play ping-pong, pausing for about as long as it takes
	// a rank to give up polling. A lost wake-up hangs the job.
	"no wake-up is lost": func(ctx context.Context, c *mpi.Comm) {
		var pairs sync.WaitGroup
		for tag := range 6 {
			pairs.Go(func() {
				sizes, pauses := rand.New(rand.NewPCG(uint64(tag), 0)), rand.New(rand.NewPCG(uint64(tag), uint64(c.Rank()+1)))
				for i := range scaled(60, 30) * (tag + 1) { // so that fewer and fewer are left
					buf := make([]byte, sizes.IntN(2<<sizes.IntN(18)))
					if pauses.IntN(4) == 0 {
						time.Sleep(time.Duration(pauses.IntN(1500)) * time.Microsecond)
					}
					if i%2 == c.Rank() {
						must(mpi.Send(ctx, c, fill(buf, i), 1-c.Rank(), tag))
					} else {
						value(mpi.Recv(ctx, c, buf, 1-c.Rank(), tag))
						checkPattern(buf, i)
					}
				}
			})
		}
		pairs.Wait()
	},

	"a token goes round": func(ctx context.Context, c *mpi.Comm) {
		laps := scaled(300, 60)
		token, next, prev := []int{0}, (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
		for lap := range laps {
			if c.Rank() > 0 || lap > 0 {
				value(mpi.Recv(ctx, c, token, prev, 0))
			}
			equal(token[0], lap*c.Size()+c.Rank())
			token[0]++
			if c.Rank() < c.Size()-1 || lap < laps-1 {
				must(mpi.Send(ctx, c, token, next, 0))
			}
		}
	},
})
