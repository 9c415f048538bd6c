package coll

import (
	"context"
	"errors"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

func allreduceOf(op reduce.Op, words []int64) *Call {
	data := Blocks{Data: datatype.Bytes(words)}
	return &Call{Kind: Allreduce, Type: &datatype.Of[int64]().Type, Op: op, Bytes: len(data.Data), Send: data, Recv: data}
}

func goroutinesCreated() uint64 {
	sample := []metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// One goroutine plays every rank, so no call may wait. Each Allreduce queues behind a Barrier.
func TestALoopOfTestFinishesCallsWithoutGoroutines(t *testing.T) {
	const size, rounds = 3, 100
	sum, _ := reduce.Builtin(reduce.Sum, datatype.Of[int64]().Signature)
	for _, onBoard := range []bool{true, false} {
		teams := teamsOnHeapBoard(t, size, false)
		if !onBoard {
			for _, team := range teams {
				team.executor.schedule.board = nil
			}
		}
		before := goroutinesCreated()
		for range rounds {
			words, pending := []int64{1, 20, 300}, map[*Comm][]pml.ID{}
			for rank, team := range teams {
				pending[team] = []pml.ID{team.Start(&Call{Kind: Barrier, Type: &Untyped}), team.Start(allreduceOf(sum, words[rank:][:1]))}
			}
			for len(pending) > 0 {
				for team, requests := range pending {
					result, done := team.registry.Engine.Test(requests[0])
					switch {
					case result.Err != nil:
						t.Fatal(result.Err)
					case done && len(requests) > 1:
						pending[team] = requests[1:]
					case done:
						delete(pending, team)
					}
				}
			}
			if !slices.Equal(words, []int64{321, 321, 321}) {
				t.Fatalf("the sums are %v", words)
			}
		}
		// The runtime starts a few of its own, and so does a call that is overdue.
		if created := goroutinesCreated() - before; created >= rounds {
			t.Errorf("%d rounds started %d goroutines", rounds, created)
		}
	}
}

// Only rank 0's operation panics, and rank 1 has steps left for which it needs rank 0.
func TestAPanicInAnOperationBreaksTheTeam(t *testing.T) {
	failing := reduce.New(func(_, _ int64) int64 { panic("no such sum") }, true)
	working := reduce.New(func(a, b int64) int64 { return a + b }, true)
	n := 2 * blockBytes(2) / 8
	for _, blocking := range []bool{false, true} {
		teams := teamsOnHeapBoard(t, 2, false)
		other := teams[1].Start(allreduceOf(working, make([]int64, n)))

		var err error
		var unwound any
		func() {
			defer func() { unwound = recover() }()
			err = perform(teams[0], allreduceOf(failing, make([]int64, n)), blocking)
		}()
		if blocking && unwound != "no such sum" {
			t.Errorf("a blocking call returned %v, and panicked with %v", err, unwound)
		}
		if !blocking && (!errors.Is(err, ErrBroken) || !strings.Contains(err.Error(), "no such sum")) {
			t.Errorf("a nonblocking call returned %v, and panicked with %v", err, unwound)
		}

		for what, err := range map[string]error{
			"the other rank's call": teams[1].registry.Engine.WaitPromise(context.Background(), other).Err,
			"the next call":         perform(teams[0], &Call{Kind: Barrier, Type: &Untyped}, true),
		} {
			if !errors.Is(err, ErrBroken) || !strings.Contains(err.Error(), "panicked on rank 0") {
				t.Errorf("%s returned %v", what, err)
			}
		}
	}
}
