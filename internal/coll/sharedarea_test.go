package coll

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/pml"
)

// commsWithHeapArea returns each rank's Comm for one communicator, whose shared area is already set
// up in Go's own heap. The race detector watches the heap, but not mapped memory.
func commsWithHeapArea(t *testing.T, size int, oversubscribed bool) (comms []*Comm) {
	network, members := self.NewNetwork(), FirstRanks(size)
	memory := datatype.Bytes(make([]uint64, areaBytes(size)/8))
	for rank := range size {
		doorbell := progress.NewDoorbell()
		registry := new(Registry)
		transport := network.Join(rank, doorbell.Ring)
		engine := progress.New(progress.Config{}, pml.Config{
			Size: size, Transports: []btl.Transport{transport}, Route: transport.Endpoint, UnexpectedLimit: 1 << 20, Supervisor: registry,
		}, doorbell)
		registry.Config = Config{Failures: new(failures.Log), Engine: engine, Rank: rank, Hosts: make([]int, size), SharedMemory: true, Oversubscribed: oversubscribed}
		engine.Start()
		t.Cleanup(func() { _ = engine.Close(errors.New("the test has ended")) })

		comm := registry.NewComm(World, members, rank)
		x := comm.ensureExecutor()
		x.schedule.areaState = areaState{area: newSharedArea(x, &x.all, memory, oversubscribed)}
		comms = append(comms, comm)
	}
	return comms
}

// words returns n numbers that differ for each seed.
func words(seed, n int) []int64 {
	w := make([]int64, n)
	for i := range w {
		w[i] = int64(seed*1_000_003 + i)
	}
	return w
}

// doOrStartAndWait makes a call in its blocking or its nonblocking form, and waits for it.
func doOrStartAndWait(comm *Comm, call *Call, blocking bool) error {
	if blocking {
		return comm.Do(context.Background(), call)
	}
	return comm.registry.Engine.WaitPromise(context.Background(), comm.Start(call)).Err
}

// runAreaCollectives runs each collective that can use a shared area, with blocks of n words, and
// checks its result and that it did use the area. In two rounds of three, some ranks make
// nonblocking calls while the others make blocking ones.
func runAreaCollectives(comm *Comm, round, n int) error {
	size, me := len(comm.members.Ranks), comm.rank
	element := datatype.Of[int64]()
	sum, _ := reduce.Builtin(reduce.Sum, element.Signature)
	var gathered, fromEach, toEach []int64
	sums := make([]int64, n)
	for rank := range size {
		for i, word := range words(round+rank, n) {
			sums[i] += word
		}
		gathered = append(gathered, words(round+rank, n)...)
		toEach = append(toEach, words(round+me*size+rank, n)...)
		fromEach = append(fromEach, words(round+rank*size+me, n)...)
	}
	for _, c := range []struct {
		Call
		send, recv, want []int64
	}{
		{Call: Call{Kind: Barrier}},
		{Call{Kind: Bcast, Root: round % size}, nil, words(me, n), words(round%size, n)},
		{Call{Kind: Allreduce, Op: sum}, words(round+me, n), make([]int64, n), sums},
		{Call{Kind: Allgather}, words(round+me, n), make([]int64, n*size), gathered},
		{Call{Kind: Alltoall}, toEach, make([]int64, n*size), fromEach},
	} {
		c.Type = &element.Type
		c.Bytes = n * element.Size
		c.Send.Data, c.Recv.Data = datatype.Bytes(c.send), datatype.Bytes(c.recv)
		phaseBefore := comm.executor.schedule.area.phase
		err := doOrStartAndWait(comm, &c.Call, round%3 == 0 || (round+me)%2 == 0)
		switch {
		case err != nil:
			return err
		case !slices.Equal(c.recv, c.want):
			return fmt.Errorf("%v of %d words gave rank %d a wrong result", c.Kind, n, me)
		case comm.executor.schedule.area.phase == phaseBefore && (c.Kind != Bcast || size > 2 && c.Bytes >= mediumBlock):
			return fmt.Errorf("%v of %d words did not use the shared area", c.Kind, n)
		}
	}
	return nil
}

// Some of the lengths fit in a cell, some in a slot, and some in neither a slot nor a block.
func TestSharedAreaOnTheHeap(t *testing.T) {
	for _, size := range []int{2, 3, 5} {
		var ranks sync.WaitGroup
		for _, comm := range commsWithHeapArea(t, size, size == 5) {
			ranks.Go(func() {
				for round, n := range []int{1, 3, 1, 100, 100, 2, 17_000, 1, 5000, 100} {
					if err := runAreaCollectives(comm, round, n); err != nil {
						t.Errorf("%d ranks: %v", size, err)
						comm.Revoke()
						return
					}
				}
			})
		}
		ranks.Wait()
	}
}

// Overdue must cope with the last member arriving while it looks for a missing one. A goroutine
// switches that member's cell between arrived and not, so that this happens often.
func TestOverdueWhileTheLastMemberArrives(t *testing.T) {
	x := commsWithHeapArea(t, 2, false)[0].executor
	a := x.schedule.area
	a.phase = 1
	a.cell(0, 1).phase.Store(1)
	lastPhase := &a.cell(1, 1).phase
	var done atomic.Bool
	var member sync.WaitGroup
	member.Go(func() {
		for !done.Load() {
			lastPhase.Store(1 - lastPhase.Load())
		}
	})
	defer member.Wait()
	defer done.Store(true)
	defer func() {
		if cause := recover(); cause != nil {
			t.Error("Overdue panicked:", cause)
		}
	}()
	// Only calls during which the other goroutine ran count. With one core there are few of those, so
	// there is a time limit too.
	for overlaps, end := 0, time.Now().Add(time.Second); overlaps < 2000 && time.Now().Before(end); {
		before := lastPhase.Load()
		x.Overdue()
		if lastPhase.Load() != before {
			overlaps++
		}
	}
}
