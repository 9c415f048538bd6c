package mpitest

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/gorun-mpi/mpi"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheFirstFailureIsNamed(t *testing.T) {
	for want, fail := range map[string]func(*mpi.Comm) error{
		"rank 1: no luck":                    func(*mpi.Comm) error { return errors.New("no luck") },
		"rank 1: panic: oops":                func(*mpi.Comm) error { panic("oops") },
		"rank 1 aborted the job with code 3": func(c *mpi.Comm) error { c.Abort(3); return errors.New("returned") },
		"rank 1: its goroutine ended":        func(*mpi.Comm) error { runtime.Goexit(); return nil },
		"the job has stalled: every rank is waiting, and nothing has moved for 100ms\n" +
			"  ranks 0,2: waiting in Recv at mpitest/mpitest_test.go:": func(*mpi.Comm) error { return nil },
	} {
		err := run(t.Context(), 3, func(_ context.Context, c *mpi.Comm) error {
			if c.Rank() == 1 {
				return fail(c)
			}
			_, err := mpi.Recv(context.Background(), c, []int{0}, 1, 0)
			return err
		}, []Option{Param("mpi_stall_after", "100ms")})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBadParameters(t *testing.T) {
	for want, option := range map[string]Option{
		"did you mean pml_protocol?":    Param("pml_protokol", "get"),
		"must be one of auto, get, put": Param("PML_PROTOCOL", "pull"),
		"must be a size from 64KiB":     Param("pml_unexpected_limit", "1k"),
	} {
		if err := run(t.Context(), 1, nil, []Option{option}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// sumAndRecover adds up the ranks' numbers for some rounds, and goes on without any rank that dies or hangs. It
// returns the last sum.
func sumAndRecover(ctx context.Context, c *mpi.Comm) (sum int, err error) {
	mine := 1 << c.Rank()
	for round := 0; round < 2; {
		soon, cancel := context.WithTimeout(ctx, time.Second)
		sum, err = mpi.AllreduceValue(soon, c, mine, mpi.Sum)
		cancel()
		if err == nil {
			round++
		}
		if c, err = c.Shrink(ctx); err != nil {
			return 0, err
		}
		if round, err = mpi.AllreduceValue(ctx, c, round, mpi.Min); err != nil {
			return 0, err
		}
	}
	return sum, nil
}

func TestARankFailsAtAChosenCall(t *testing.T) {
	for name, options := range map[string][]Option{
		"killed":  {KillAt(1, "Allreduce", 3)},
		"counted": {KillAt(1, "", 4), KillAt(1, "Bcast", 1)},
		"frozen":  {FreezeAt(1, "Allreduce", 3), Param("mpi_shrink_timeout", "500ms")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var finished, unwound atomic.Int32
			Run(t, 3, func(ctx context.Context, c *mpi.Comm) error {
				defer unwound.Add(1)
				sum, err := sumAndRecover(ctx, c)
				if err == nil && (sum != 5 || !slices.Equal(c.Failed(), []int{1}) || unwound.Load() > finished.Load()) {
					t.Errorf("the sum is %d, with ranks %v failed and %d unwound", sum, c.Failed(), unwound.Load())
				}
				finished.Add(1)
				return err
			}, options...)
			if finished.Load() != 2 || unwound.Load() != 3 {
				t.Errorf("%d ranks finished and %d unwound", finished.Load(), unwound.Load())
			}
		})
	}
}

func TestFaultsThatGoWrong(t *testing.T) {
	for want, option := range map[string]Option{
		`rank 1 never began call 2 of "Barrier", where it was to fail; it made 2 calls: 1 Barrier, 1 Finalize`: KillAt(1, "Barrier", 2),
		"the ranks are 0 to 1":            KillAt(2, "", 1),
		"calls are counted from 1":        FreezeAt(0, "", 0),
		"rank 0: mpi: Barrier: peer fail": KillAt(1, "Barrier", 1),
		"rank 1: is frozen":               FreezeAt(1, "Barrier", 1),
	} {
		err := run(t.Context(), 2, func(ctx context.Context, c *mpi.Comm) error { return c.Barrier(ctx) }, []Option{option, Param("mpi_stall_after", "100ms")})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnotherDeathDoesNotCountAsTheFault(t *testing.T) {
	err := run(t.Context(), 2, func(_ context.Context, c *mpi.Comm) error {
		if c.Rank() == 1 {
			Kill(c)
		}
		return nil
	}, []Option{KillAt(1, "Barrier", 1)})
	if err == nil || !strings.Contains(err.Error(), "never began call 1") {
		t.Errorf("got %v", err)
	}
}

func TestARankWithAPendingIrecvGobIsNotWaiting(t *testing.T) {
	Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		if c.Rank() == 1 {
			_, err := mpi.Recv(ctx, c, []int{0}, 0, 0)
			return errors.Join(err, mpi.SendGob(ctx, c, "answer", 0, 0))
		}
		req := mpi.IrecvGob(c, new(string), 1, 0)
		time.Sleep(500 * time.Millisecond)
		return errors.Join(mpi.Send(ctx, c, []int{1}, 1, 0), mpi.WaitAll(ctx, req))
	}, Param("mpi_stall_after", "100ms"))
}

func TestRanksThatKillEachOther(t *testing.T) {
	var survivors atomic.Int32
	Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		err := c.Kill(ctx, 1-c.Rank())
		if err == nil {
			survivors.Add(1)
		}
		return err
	})
	if survivors.Load() != 1 {
		t.Errorf("%d ranks survived", survivors.Load())
	}
}

func TestUnreceivedMessagesFailATestThatAsks(t *testing.T) {
	for name, send := range map[string]func(context.Context, *mpi.Comm) error{
		"Send":  func(ctx context.Context, c *mpi.Comm) error { return mpi.Send(ctx, c, []int32{1}, 1, 7) },
		"Isend": func(_ context.Context, c *mpi.Comm) error { return mpi.Isend(c, []int32{1}, 1, 7).Free() },
		"Bsend": func(_ context.Context, c *mpi.Comm) error { return mpi.Bsend(c, []int32{1}, 1, 7) },
	} {
		for _, received := range []bool{false, true} {
			err := run(t.Context(), 2, func(ctx context.Context, c *mpi.Comm) (err error) {
				if c.Rank() == 0 {
					err = send(ctx, c)
				} else if received {
					_, err = mpi.Recv(ctx, c, []int32{0}, 0, 7)
				}
				return err
			}, []Option{FailOnUnreceived()})
			const want = "rank 1 finished with an unreceived message of 4 bytes from rank 0, tag 7, on the world communicator"
			if received && err != nil || !received && (err == nil || err.Error() != want) {
				t.Errorf("%s, received %v: got %v", name, received, err)
			}
		}
	}
}
