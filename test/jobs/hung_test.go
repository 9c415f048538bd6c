package jobs

import (
	"context"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
)

func TestShrinkTimeout(t *testing.T) {
	t.Parallel()
	const timeout = "mpi_shrink_timeout=2s"
	for name, s := range map[string]setup{"rank 1 never comes": sm, "rank 1 is stopped": tcp} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			output := s.with(timeout).withKeepGoing().run(t, 3, name)
			wantPhrases(t, output, "rank 1 kept rank", "waiting in Shrink", "gorun killed it; the job goes on without it")
			equal(strings.Count(output, "survived"), 2)
		})
	}
	for _, name := range retriedShrinks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			output := sm.with(timeout).withKeepGoing().run(t, 3, name)
			wantPhrases(t, output, "rank 2 kept rank")
			equal(strings.Count(output, "survived"), 2)
		})
	}
	t.Run("without --keep-going", func(t *testing.T) {
		t.Parallel()
		wantPhrases(t, overRDMA.with(timeout).runFailing(t, 3, "rank 1 never comes"), "rank 1 kept rank", "--keep-going")
	})
}

func TestLongShrinkIsExplained(t *testing.T) {
	t.Parallel()
	output := sm.withKeepGoing().run(t, 3, "rank 1 comes late")
	wantPhrases(t, output, "rank 1 is keeping rank", "mpi_shrink_timeout")
	equal(strings.Count(output, "gorun:"), 1)
}

// Over TCP, a rank that is stopped before it has connected counts as failed,
// although its process lives.
func TestShrunkAwayRankDoesNotHoldFinalize(t *testing.T) {
	t.Parallel()
	output := tcp.with("btl_tcp_connect_timeout=2s").withKeepGoing().run(t, 3, "rank 1 is stopped")
	wantPhrases(t, output, "rank 1 was left out by Shrink", "gorun killed it; the job goes on without it")
	equal(strings.Count(output, "survived"), 2)
}

func TestSlowRankOutlastsFinalize(t *testing.T) {
	t.Parallel()
	output := sm.withKeepGoing().run(t, 4, "one dies and one is slow")
	wantPhrases(t, output, "the slow rank has finished")
	equal(strings.Count(output, "gorun:"), 1)
}

// shrinkWithout1 is what ranks 0 and 2 of three do: they shrink c, and check that rank 1 is left
// out.
func shrinkWithout1(ctx context.Context, c *mpi.Comm) {
	must(c.Revoke())
	equal(value(mpi.AllreduceValue(ctx, value(c.Shrink(ctx)), c.Rank()+1, mpi.Sum)), 1+3)
	fmt.Println("survived")
}

var _ = defineScenarios(map[string]scenario{
	"rank 1 never comes": func(ctx context.Context, c *mpi.Comm) {
		for c.Rank() == 1 {
			time.Sleep(time.Second)
		}
		shrinkWithout1(ctx, c)
	},

	"rank 1 comes late": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 1 {
			time.Sleep(10 * time.Second)
		}
		equal(value(c.Shrink(ctx)).Size(), 3)
	},

	"rank 1 is stopped": func(ctx context.Context, c *mpi.Comm) {
		// Rank 1's process id comes through a file, since a message would make a connection.
		file := fmt.Sprint(os.TempDir(), "/gorun-test-stopped-", os.Getppid())
		if c.Rank() == 1 {
			must(os.Symlink(fmt.Sprint(os.Getpid()), file))
			must(syscall.Kill(os.Getpid(), syscall.SIGSTOP))
			select {}
		}
		var pid int
		for ; pid == 0; time.Sleep(time.Millisecond) {
			text, _ := os.Readlink(file)
			_, _ = fmt.Sscan(text, &pid)
		}
		awaitStopped(pid)
		shrinkWithout1(ctx, c)
		if c.Rank() == 0 {
			must(os.Remove(file))
		}
	},

	"one dies and one is slow": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 0 {
			die()
		}
		if value(c.Shrink(ctx)).Rank() == 0 {
			time.Sleep(4 * time.Second)
			fmt.Println("the slow rank has finished")
		}
	},
})

// shrinkWhile2Hangs returns a scenario in which rank 2 hangs. All ranks first run leave, in which
// rank 0 gives up a call, and rank 0 then goes on to Shrink. Rank 1 makes the abandoned call late,
// in stay, and is still in that call when rank 0's Shrink times out.
func shrinkWhile2Hangs(leave, stay scenario) scenario {
	return func(ctx context.Context, c *mpi.Comm) {
		leave(ctx, c)
		for c.Rank() == 2 {
			time.Sleep(time.Second)
		}
		if c.Rank() == 1 {
			time.Sleep(300 * time.Millisecond)
			stay(ctx, c)
		}
		must(value(c.Shrink(ctx)).Barrier(ctx))
		fmt.Println("survived")
	}
}

var retriedShrinks = defineScenarios(map[string]scenario{
	"after giving up Shrink": shrinkWhile2Hangs(
		func(ctx context.Context, c *mpi.Comm) {
			cancelDuring(ctx, c, 0, func(ctx context.Context) error { return errorOf(c.Shrink(ctx)) })
		},
		func(ctx context.Context, c *mpi.Comm) {
			wantError(value(c.Shrink(ctx)).Barrier(ctx), mpi.ErrBroken, "rank 0 gave up the Shrink")
		}),
	"after giving up Agree": shrinkWhile2Hangs(
		func(ctx context.Context, c *mpi.Comm) {
			cancelDuring(ctx, c, 0, func(ctx context.Context) error { return errorOf(c.Agree(ctx, true)) })
		},
		func(ctx context.Context, c *mpi.Comm) { equal(value(c.Agree(ctx, true)), true) }),
	"after a Shrink that could not start": shrinkWhile2Hangs(
		func(ctx context.Context, c *mpi.Comm) {
			must(c.Barrier(ctx))
			if c.Rank() == 0 {
				ended, end := context.WithCancel(ctx)
				end()
				wantError(errorOf(c.Shrink(ended)), context.Canceled)
			}
		},
		func(ctx context.Context, c *mpi.Comm) {
			wantError(errorOf(c.Shrink(ctx)), mpi.ErrCancelled, "rank 0 could not start")
		}),
})
