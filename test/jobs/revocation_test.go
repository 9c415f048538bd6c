package jobs

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

func TestRevokedCommunicatorsLeaveNothing(t *testing.T) {
	inProcess.run(t, 3, "revoke and free") // alone, since it measures this process
	runOn(t, []setup{inProcess, sm}, 3, "late messages", "revoked after Free")
}

func TestSharedAreasAreFreed(t *testing.T) {
	runOn(t, []setup{sm.withKeepGoing()}, 3, "shared areas of revoked communicators")
}

func TestMismatchOnAForgottenCommunicator(t *testing.T) {
	output, err := sm.command(t, 2, "two roots, and freed long ago").CombinedOutput()
	if err == nil {
		t.Error("the job succeeded")
	}
	wantPhrases(t, string(output), "calls differ")
}

// forgetFreed frees so many communicators that the runtime drops its records of those freed
// earlier.
func forgetFreed(ctx context.Context, c *mpi.Comm) {
	for range 40 {
		must(value(c.Dup(ctx)).Free())
	}
}

// drain returns once all that the ranks have sent each other has arrived.
func drain(ctx context.Context, c *mpi.Comm) {
	for step := range c.Size() {
		value(mpi.Sendrecv(ctx, c, []int{0}, (c.Rank()+step)%c.Size(), 0, []int{0}, (c.Rank()+c.Size()-step)%c.Size(), 0))
	}
}

// unreceivedWithTag counts this rank's unexpected point-to-point messages that have the tag.
func unreceivedWithTag(c *mpi.Comm, tag int32) (n int) {
	rt, _ := rank.Unwrap(c)
	rt.Engine.Locked(func(p *pml.PML) {
		for e := range p.Unreceived() {
			if e.Tag == tag && e.Context%2 == 0 {
				n++
			}
		}
	})
	return n
}

var _ = defineScenarios(map[string]scenario{
	"revoke and free": func(ctx context.Context, c *mpi.Comm) {
		heapAfter := func(rounds int) int {
			for round := range rounds {
				dup := value(c.Dup(ctx))
				if round%2 == 0 || c.Rank() == 0 {
					must(dup.Revoke())
				}
				if round%10 == 0 {
					must(value(dup.Shrink(ctx)).Free())
				}
				must(dup.Free())
			}
			must(c.Barrier(ctx))
			runtime.GC()
			defer func() { must(c.Barrier(ctx)) }()
			return int(memStats().HeapAlloc)
		}
		before := heapAfter(50)
		grown := heapAfter(600) - before
		expect(grown < 200<<10, "the heap grew by %d bytes", grown)
	},

	// Two goroutines keep a creation in progress nearly all the time, so the late
	// messages could be early ones.
	"late messages": func(ctx context.Context, c *mpi.Comm) {
		const late = 77
		old := value(c.Dup(ctx))
		if c.Rank() != 0 {
			must(old.Free())
		}
		forgetFreed(ctx, c)
		var creators sync.WaitGroup
		for _, parent := range []*mpi.Comm{value(c.Dup(ctx)), value(c.Dup(ctx))} {
			creators.Go(func() {
				for round := range 20 {
					dup, got := value(parent.Dup(ctx)), []int{-1}
					if c.Rank() == 0 {
						must(mpi.Send(ctx, old, []int{-1}, 1, late))
						must(mpi.Send(ctx, dup, []int{round}, 1, 0))
					} else if c.Rank() == 1 {
						value(mpi.Recv(ctx, dup, got, mpi.AnySource, mpi.AnyTag))
						equal(got[0], round)
					}
					must(dup.Free())
				}
			})
		}
		creators.Wait()
		drain(ctx, c)
		equal(unreceivedWithTag(c, late), 0)
	},

	"revoked after Free": func(ctx context.Context, c *mpi.Comm) {
		for _, longAgo := range []bool{false, true} {
			dup := value(c.Dup(ctx))
			var started []mpi.Request
			if c.Rank() != 0 {
				started = append(started, mpi.Irecv(dup, []int{0}, 0, 0), mpi.Issend(dup, []int{0}, 0, 0))
				must(dup.Free())
			}
			if longAgo {
				forgetFreed(ctx, c)
			}
			must(c.Barrier(ctx))
			if c.Rank() == 0 {
				must(dup.Revoke())
				must(dup.Free())
			}
			for _, req := range started {
				wantError(errorOf(req.Wait(ctx)), mpi.ErrRevoked)
			}
		}
	},

	"shared areas of revoked communicators": func(ctx context.Context, c *mpi.Comm) {
		rt, _ := rank.Unwrap(c)
		buf := make([]int, 5000) // long enough to get a shared area at once
		inUseAfterOneMore := func(c *mpi.Comm) int {
			drain(ctx, c)
			dup := value(c.Dup(ctx))
			must(mpi.Allreduce(ctx, dup, buf, buf, mpi.Sum))
			defer func() { must(dup.Free()) }()
			return rt.Heap.Used()
		}
		must(mpi.Allreduce(ctx, c, buf, buf, mpi.Sum))
		before := inUseAfterOneMore(c)
		for round := range 6 {
			dup := value(c.Dup(ctx))
			req := mpi.Iallreduce(dup, buf, buf, mpi.Sum)
			for range round / 2 { // to catch the setup at different stages
				drain(ctx, c)
			}
			if c.Rank() == round%c.Size() {
				must(dup.Revoke())
			}
			_, err := req.Wait(ctx)
			expect(err == nil || errors.Is(err, mpi.ErrRevoked), "%v", err)
			must(dup.Free())
		}
		equal(inUseAfterOneMore(c), before)

		dup := value(c.Dup(ctx))
		must(mpi.Allreduce(ctx, dup, buf, buf, mpi.Sum))
		value(c.Agree(ctx, true))
		if c.Rank() == 2 {
			die()
		}
		survivors := value(dup.Shrink(ctx))
		must(dup.Free())
		used := inUseAfterOneMore(survivors)
		expect(used <= before, "%d bytes of shared areas, and %d before a rank died", used, before)
	},

	"two roots, and freed long ago": func(ctx context.Context, c *mpi.Comm) {
		dup := value(c.Dup(ctx))
		must(mpi.Bcast(ctx, dup, []int{0}, c.Rank()))
		must(dup.Free())
		drain(ctx, c)
		forgetFreed(ctx, c)
	},
})
