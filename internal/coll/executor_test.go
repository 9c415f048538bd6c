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

// allreduceOf returns an Allreduce of words, in place.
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
	for _, useArea := range []bool{true, false} {
		comms := commsWithHeapArea(t, size, false)
		if !useArea {
			for _, comm := range comms {
				comm.executor.schedule.area = nil
			}
		}
		before := goroutinesCreated()
		for range rounds {
			words := []int64{1, 20, 300}
			pending := map[*Comm][]pml.ID{}
			for rank, comm := range comms {
				pending[comm] = []pml.ID{comm.Start(&Call{Kind: Barrier, Type: &Untyped}), comm.Start(allreduceOf(sum, words[rank:][:1]))}
			}
			for len(pending) > 0 {
				for comm, requests := range pending {
					result, done := comm.registry.Engine.Test(requests[0])
					switch {
					case result.Err != nil:
						t.Fatal(result.Err)
					case done && len(requests) > 1:
						pending[comm] = requests[1:]
					case done:
						delete(pending, comm)
					}
				}
			}
			if !slices.Equal(words, []int64{321, 321, 321}) {
				t.Fatalf("the sums are %v", words)
			}
		}
		// Go's runtime starts a few goroutines of its own, and so does a call that is overdue.
		if created := goroutinesCreated() - before; created >= rounds {
			t.Errorf("%d rounds started %d goroutines", rounds, created)
		}
	}
}

// Only rank 0's operation panics, and rank 1 has steps left for which it needs rank 0.
func TestAPanicInAnOperationBreaksTheCommunicator(t *testing.T) {
	failing := reduce.New(func(_, _ int64) int64 { panic("no such sum") }, true)
	working := reduce.New(func(a, b int64) int64 { return a + b }, true)
	n := 2 * blockBytesFor(2) / 8
	for _, blocking := range []bool{false, true} {
		comms := commsWithHeapArea(t, 2, false)
		other := comms[1].Start(allreduceOf(working, make([]int64, n)))

		var err error
		var recovered any
		func() {
			defer func() { recovered = recover() }()
			err = doOrStartAndWait(comms[0], allreduceOf(failing, make([]int64, n)), blocking)
		}()
		if blocking && recovered != "no such sum" {
			t.Errorf("a blocking call returned %v, and panicked with %v", err, recovered)
		}
		if !blocking && (!errors.Is(err, ErrBroken) || !strings.Contains(err.Error(), "no such sum")) {
			t.Errorf("a nonblocking call returned %v, and panicked with %v", err, recovered)
		}

		for what, err := range map[string]error{
			"the other rank's call": comms[1].registry.Engine.WaitPromise(context.Background(), other).Err,
			"the next call":         doOrStartAndWait(comms[0], &Call{Kind: Barrier, Type: &Untyped}, true),
		} {
			if !errors.Is(err, ErrBroken) || !strings.Contains(err.Error(), "panicked on rank 0") {
				t.Errorf("%s returned %v", what, err)
			}
		}
	}
}
