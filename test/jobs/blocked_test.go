package jobs

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpiio"
	"github.com/gorun-mpi/mpi/mpitest"
	"github.com/gorun-mpi/mpi/npy"
	"github.com/gorun-mpi/mpi/rma"
)

// Each of blockedCalls waits for a rank that never does its part. The call must show in a stall report with its
// place in the program, return when its context ends, and fail when that rank dies.

func TestBlockedCallsAreReported(t *testing.T) {
	t.Parallel()
	s := sm
	s.launch.StallAfter, s.launch.StallAbort = 300*time.Millisecond, true
	for group := range slices.Chunk(slices.Sorted(maps.Keys(blockedCalls)), 7) { // a report shows only so many waits
		s.env = []string{blockedEnv + "=" + strings.Join(group, ",")}
		output := s.runFailing(t, 2, "rank 1 only waits")
		for _, name := range group {
			call, detail, _ := strings.Cut(name, ":")
			_, after, found := strings.Cut(output, "waiting in "+call+" at jobs/blocked_test.go:")
			if !found || !strings.Contains(after, detail) {
				t.Errorf("%q is not in:\n%s", name, output)
			}
		}
	}
}

func TestBlockedCallsEnd(t *testing.T) {
	runOn(t, []setup{inProcess, sm.withKeepGoing(), tcp.withKeepGoing()}, 2, "rank 1 dies")
	runOn(t, []setup{inProcess, sm}, 2, "rank 0 gives up")
}

func TestAProgramKillsAHungRank(t *testing.T) {
	runOn(t, []setup{inProcess, tcp.withKeepGoing()}, 3, "rank 1 hangs and is killed")
	t.Run("sm", func(t *testing.T) {
		t.Parallel()
		wantPhrases(t, sm.withKeepGoing().run(t, 3, "rank 1 hangs and is killed"), "rank 1 was named in a call of Kill by rank", "the job goes on without it")
		wantPhrases(t, sm.runFailing(t, 3, "rank 1 hangs and is killed"), "call of Kill", "--keep-going")
	})
}

const blockedEnv = "GORUN_TEST_BLOCKED"

// blockedCalls are by the call's name and, after a colon, some of what a report should say of it. Both ranks call
// the function, on a communicator of its own, and only rank 0 what that returns.
var blockedCalls = map[string]func(ctx context.Context, c *mpi.Comm) func(context.Context) error{
	"SendrecvReplace:a message from rank 1": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error {
			return errorOf(mpi.SendrecvReplace(ctx, c, one(), mpi.ProcNull, 0, 1, 0))
		}
	},
	"WaitSome:a message from rank 1": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error { return errorOf(mpi.WaitSome(ctx, nil, mpi.Irecv(c, one(), 1, 0))) }
	},
	"Done:a message from rank 1, tag 4": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error {
			r := mpi.Irecv(c, one(), 1, 4)
			select {
			case <-r.Done():
			case <-ctx.Done():
			}
			return errorOf(r.Wait(ctx))
		}
	},
	"FlushBuffered:300000 buffered bytes with tag 3 by rank 1": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error {
			return errors.Join(mpi.Bsend(c, make([]byte, long), 1, 3), c.FlushBuffered(ctx))
		}
	},
	"WaitAll:Ready on partitions 1 of the send with tag 2 to rank 1": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error {
			send := mpi.PsendInit(c, two(), 2, 1, 2)
			r := send.Start()
			return errors.Join(send.Ready(0), mpi.WaitAll(ctx, r))
		}
	},
	"WaitAny:a partitioned send with tag 2 from rank 1": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error {
			return errorOfThree(mpi.WaitAny(ctx, mpi.PrecvInit(c, two(), 2, 1, 2).Start()))
		}
	},
	"WaitAllStatus:a message from rank 1, tag 8": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error {
			return mpi.WaitAllStatus(ctx, make([]mpi.Status, 1), mpi.IrecvGob(c, new(int), 1, 8))
		}
	},
	"Alltoallw:not entered: Alltoallw": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error { return mpi.Alltoallw(ctx, c, views(2), views(2)) }
	},
	"AllgatherGob:not entered: AllgatherGob": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error { return errorOf(mpi.AllgatherGob(ctx, c, "")) }
	},
	"SparseExchange:not entered: SparseExchange": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error { return errorOf(mpi.SparseExchange(ctx, c, map[int][]int{1: nil})) }
	},
	"DistGraphCreate": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error { return errorOf(c.DistGraphCreate(ctx, nil)) }
	},
	"NeighborAlltoallv": func(ctx context.Context, c *mpi.Comm) func(context.Context) error {
		g := value(c.DistGraphCreate(ctx, []mpi.Edge{{From: 1 - c.Rank(), To: c.Rank()}}))
		return func(ctx context.Context) error {
			return mpi.NeighborAlltoallv(ctx, g, one(), nil, nil, one(), nil, nil)
		}
	},
	"IntercommCreate:a message from rank 1, tag 6": func(ctx context.Context, c *mpi.Comm) func(context.Context) error {
		alone := value(c.Self().Dup(ctx))
		return func(ctx context.Context) error { return errorOf(alone.IntercommCreate(ctx, 0, c, 1, 6)) }
	},
	"Merge:not entered: Merge": func(ctx context.Context, c *mpi.Comm) func(context.Context) error {
		inter := value(c.SplitInter(ctx, c.Rank(), 1-c.Rank()))
		return func(ctx context.Context) error { return errorOf(inter.Merge(ctx, false)) }
	},
	"Start:a message from rank 1": func(ctx context.Context, c *mpi.Comm) func(context.Context) error {
		w := value(rma.DynamicWindow[int](ctx, c))
		return func(ctx context.Context) error { return w.Start(ctx, 1) }
	},
	"Wait:a message from rank 1": func(ctx context.Context, c *mpi.Comm) func(context.Context) error {
		w := value(rma.DynamicWindow[int](ctx, c))
		return func(ctx context.Context) error { return errors.Join(w.Post(1), w.Wait(ctx)) }
	},
	"LockAll:an answer from rank 1": func(ctx context.Context, c *mpi.Comm) func(context.Context) error {
		w := value(rma.DynamicWindow[int](ctx, c))
		if c.Rank() == 1 {
			value(w.Lock(ctx, rma.Exclusive, 1))
		}
		return func(ctx context.Context) error { return errorOf(w.LockAll(ctx)) }
	},
	"AllocSharedWindow": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error { return errorOf(rma.AllocSharedWindow[int](ctx, c, 1)) }
	},
	"WriteAtAll:not entered: WriteAtAll": func(ctx context.Context, c *mpi.Comm) func(context.Context) error {
		f := value(mpiio.Open(ctx, c, os.DevNull, os.O_WRONLY))
		return func(ctx context.Context) error { return f.WriteAtAll(ctx, view(), mpiio.At(0)) }
	},
	"Close": func(ctx context.Context, c *mpi.Comm) func(context.Context) error { // behind a nonblocking call
		f := value(mpiio.Open(ctx, c, os.DevNull, os.O_WRONLY))
		return func(ctx context.Context) error {
			return errors.Join(f.IwriteAtAll(view(), mpiio.At(0)).Free(), f.Close(ctx))
		}
	},
	"Save:not entered: Save": func(_ context.Context, c *mpi.Comm) func(context.Context) error {
		return func(ctx context.Context) error {
			return npy.Save(ctx, c, "none.npy", []int{2}, view(), layout.Layout{})
		}
	},
}

// prepareBlockedCalls returns the calls that blockedEnv names, or all of them.
func prepareBlockedCalls(ctx context.Context, c *mpi.Comm) map[string]func(context.Context) error {
	calls := map[string]func(context.Context) error{}
	for _, name := range slices.Sorted(maps.Keys(blockedCalls)) {
		if chosen := os.Getenv(blockedEnv); chosen == "" || strings.Contains(","+chosen+",", ","+name+",") {
			calls[name] = blockedCalls[name](ctx, value(c.Dup(ctx)))
		}
	}
	must(c.Barrier(ctx))
	return calls
}

// makeBlockedCalls makes the calls all at once, and checks that each ends with one of the errors.
func makeBlockedCalls(ctx context.Context, calls map[string]func(context.Context) error, want ...error) {
	var all sync.WaitGroup
	for name, call := range calls {
		all.Go(func() {
			err := call(ctx)
			expect(slices.ContainsFunc(want, func(kind error) bool { return errors.Is(err, kind) }), "%s: got %v, want %v", name, err, want)
		})
	}
	all.Wait()
}

var _ = defineScenarios(map[string]scenario{
	"rank 1 only waits": func(ctx context.Context, c *mpi.Comm) {
		if calls := prepareBlockedCalls(ctx, c); c.Rank() == 0 {
			makeBlockedCalls(ctx, calls, mpi.ErrPeerFailed)
		}
		value(mpi.Recv(ctx, c, one(), 0, 0))
	},

	"rank 1 dies": func(ctx context.Context, c *mpi.Comm) {
		calls := prepareBlockedCalls(ctx, c)
		if c.Rank() == 1 {
			time.Sleep(100 * time.Millisecond)
			mpitest.Kill(c)
		}
		makeBlockedCalls(ctx, calls, mpi.ErrPeerFailed)
	},

	"rank 0 gives up": func(ctx context.Context, c *mpi.Comm) {
		if calls := prepareBlockedCalls(ctx, c); c.Rank() == 0 {
			soon, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
			defer cancel()
			makeBlockedCalls(soon, calls, context.DeadlineExceeded)
		}
		must(c.Barrier(ctx))
	},

	"rank 1 hangs and is killed": func(ctx context.Context, c *mpi.Comm) {
		value(c.Agree(ctx, true))
		if c.Rank() == 1 {
			mpitest.Freeze(c)
		}
		wantError(c.Kill(ctx, c.Rank()), mpi.ErrInvalidArgument, "use Abort")
		wantError(withShortTimeout(ctx, func(ctx context.Context) error { return errorOf(mpi.Recv(ctx, c, one(), 1, 0)) }), context.DeadlineExceeded, "Recv")
		if c.Rank() == 0 {
			value(mpi.Recv(ctx, c, one(), 2, 0))
			must(c.Kill(ctx, 1))
			equalSlices("Failed", c.Failed(), []int{1})
		} else {
			must(mpi.Send(ctx, c, one(), 0, 0))
			wantError(errorOf(mpi.Recv(ctx, c, one(), 1, 0)), mpi.ErrPeerFailed)
		}
		equal(value(mpi.AllreduceValue(ctx, value(c.Shrink(ctx)), c.Rank(), mpi.Sum)), 2)
	},
})
