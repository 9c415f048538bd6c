package jobs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

// withKeepGoing returns s with --keep-going, under which a job outlives the death of a rank.
func (s setup) withKeepGoing() setup {
	s.launch.KeepGoing = true
	return s
}

func TestSurvivors(t *testing.T) {
	for _, s := range append(processTransports(), mixedHosts) {
		runOn(t, []setup{s.withKeepGoing()}, 5, "one rank dies")
	}
	runOn(t, transports, 5, "revocation")
}

func TestRandomKills(t *testing.T) {
	for _, s := range append(processTransports(), mixedHosts) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for seed := range scaled(3, 1) {
				s.env = []string{fmt.Sprint(seedEnv, "=", seed)}
				if output := s.withKeepGoing().run(t, 5, "random kills"); strings.Count(output, "survived with") != 5-victims {
					t.Fatalf("seed %d:\n%s", seed, output)
				}
			}
		})
	}
}

const (
	seedEnv = "GORUN_TEST_SEED"
	victims = 2
)

// die kills this rank's process with SIGKILL.
func die() {
	must(syscall.Kill(os.Getpid(), syscall.SIGKILL))
	select {}
}

// mixedTraffic does one round of messages, reductions and one-sided operations, and checks all the
// data that arrives.
func mixedTraffic(ctx context.Context, c *mpi.Comm, w *rma.Window[int64], round int) error {
	next, previous := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
	for _, n := range []int{short, long} {
		in := make([]byte, n)
		if _, err := mpi.Sendrecv(ctx, c, pattern(n, round+c.Rank()), next, 0, in, previous, 0); err != nil {
			return err
		}
		checkPattern(in, round+previous)
	}
	for _, n := range []int{1, 20_000} {
		sums := slices.Repeat([]int{round}, n)
		if err := mpi.Allreduce(ctx, c, sums, sums, mpi.Sum); err != nil {
			return err
		}
		equalSlices("sums", sums, slices.Repeat([]int{round * c.Size()}, n))
	}
	r, out, back := w.At(next), numbers(c.Rank(), round, 20_000), make([]int64, 20_000)
	held, err := w.Lock(ctx, rma.Exclusive, next)
	if err != nil {
		return err
	}
	if err := errors.Join(rma.Accumulate(r, out, 0, mpi.Replace), r.Flush(ctx), rma.Get(r, back, 0), held.Unlock(ctx)); err != nil {
		return err
	}
	equalSlices("read back", back, out)
	return nil
}

var _ = defineScenarios(map[string]scenario{
	"one rank dies": func(ctx context.Context, c *mpi.Comm) {
		const victim = 2
		unaffected, buf := value(c.Split(ctx, max(c.Rank(), 1)%2, 0)), make([]byte, long)
		w := value(rma.AllocWindow[int](ctx, c, 1))
		if c.Rank() == victim {
			value(w.Lock(ctx, rma.Exclusive, 0))
		}
		must(c.Barrier(ctx))
		if c.Rank() == victim {
			time.Sleep(30 * time.Millisecond)
			die()
		}
		_, delivered := mpi.IsendTracked(c, []int{1}, victim, 0)
		for _, req := range []mpi.Request{delivered, mpi.Irecv(c, buf, victim, 0), mpi.Irecv(c, buf, mpi.AnySource, 0), mpi.Isend(c, buf, victim, 0), c.Ibarrier()} {
			wantError(errorOf(req.Wait(ctx)), mpi.ErrPeerFailed)
		}
		wantError(c.Barrier(ctx), mpi.ErrPeerFailed)
		wantError(rma.Put(w.At(victim), []int{1}, 0), mpi.ErrPeerFailed)
		must(value(w.Lock(ctx, rma.Exclusive, 0)).Unlock(ctx))
		if unaffected.Size() == 3 {
			value(mpi.Sendrecv(ctx, unaffected, []int{1}, (unaffected.Rank()+1)%3, 0, []int{0}, mpi.AnySource, 0))
			must(unaffected.Barrier(ctx))
		}
		equalSlices("failed", c.AckFailed(), []int{victim})
		equal(value(c.Agree(ctx, c.Rank() != 3)), false)
		value(mpi.Sendrecv(ctx, c, []int{1}, []int{1, 3, 0, 4, 0}[c.Rank()], 0, []int{0}, mpi.AnySource, 0))
		survivors := value(c.Shrink(ctx))
		equal(value(mpi.AllreduceValue(ctx, survivors, c.Rank(), mpi.Sum)), 0+1+3+4)
	},

	"revocation": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		switch c.Rank() {
		case 0:
			time.Sleep(10 * time.Millisecond)
			must(c.Revoke())
		case 1:
			wantError(errorOf(mpi.Recv(ctx, c, []int{0}, mpi.AnySource, 5)), mpi.ErrRevoked, "by rank 0")
		case 2:
			wantError(mpi.Send(ctx, c, make([]byte, long), 1, 0), mpi.ErrRevoked)
		default:
			wantError(c.Barrier(ctx), mpi.ErrRevoked)
		}
		wantError(mpi.Send(ctx, c, []int{0}, 0, 0), mpi.ErrRevoked)
		equal(value(c.Agree(ctx, true)), true)
		equal(value(mpi.AllreduceValue(ctx, value(c.Shrink(ctx)), 1, mpi.Sum)), 5)
	},

	// The second death often falls in the recovery from the first.
	"random kills": func(ctx context.Context, c *mpi.Comm) {
		random := rand.New(rand.NewPCG(uint64(value(strconv.Atoi(os.Getenv(seedEnv)))), 0))
		at := time.Duration(random.IntN(60_000)) * time.Microsecond
		for _, victim := range random.Perm(c.Size())[:victims] {
			if c.Rank() == victim {
				time.AfterFunc(at, die)
			}
			at += time.Duration(random.IntN(15_000)) * time.Microsecond
		}
		for final := c.Size() - victims; ; {
			w, err := rma.AllocWindow[int64](ctx, c, 20_000)
			for round := 0; err == nil && (c.Size() > final || round < 2); round++ {
				err = mixedTraffic(ctx, c, w, round)
			}
			if err == nil {
				must(w.Free(ctx))
				fmt.Println("survived with", c.Size())
				return
			}
			expect(errors.Is(err, mpi.ErrPeerFailed) || errors.Is(err, mpi.ErrRevoked) || errors.Is(err, rma.ErrStale), "%v", err)
			must(c.Revoke())
			c = value(c.Shrink(ctx))
		}
	},
})
