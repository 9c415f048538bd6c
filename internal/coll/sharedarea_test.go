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

// teamsOnHeapBoard returns the ranks of one team, whose board is Go's own memory. The
// race detector watches that, as it does not watch a mapping.
func teamsOnHeapBoard(t *testing.T, size int, crowded bool) (teams []*Comm) {
	network, members := self.NewNetwork(), FirstRanks(size)
	memory := datatype.Bytes(make([]uint64, boardBytes(size)/8))
	for rank := range size {
		bell, registry := progress.NewDoorbell(), new(Registry)
		transport := network.Join(rank, bell.Ring)
		engine := progress.New(progress.Config{}, pml.Config{
			Size: size, Transports: []btl.Transport{transport}, Route: transport.Endpoint, UnexpectedLimit: 1 << 20, Supervisor: registry,
		}, bell)
		registry.Config = Config{Failures: new(failures.Log), Engine: engine, Rank: rank, Hosts: make([]int, size), SharedMemory: true, Oversubscribed: crowded}
		engine.Start()
		t.Cleanup(func() { _ = engine.Close(errors.New("the test has ended")) })

		team := registry.NewComm(World, members, rank)
		x := team.ownExecutor()
		x.schedule.sharing = sharing{board: newBoard(x, &x.all, memory, crowded)}
		teams = append(teams, team)
	}
	return teams
}

// words returns n numbers that differ for each seed.
func words(seed, n int) []int64 {
	w := make([]int64, n)
	for i := range w {
		w[i] = int64(seed*1_000_003 + i)
	}
	return w
}

// perform makes a call in either form, and waits for it.
func perform(team *Comm, call *Call, blocking bool) error {
	if blocking {
		return team.Do(context.Background(), call)
	}
	return team.registry.Engine.WaitPromise(context.Background(), team.Start(call)).Err
}

// boardCalls runs each collective that a board has, with blocks of n words. In two rounds
// of three, some ranks make nonblocking calls while the others make blocking ones.
func boardCalls(team *Comm, round, n int) error {
	size, me, element := len(team.members.Ranks), team.rank, datatype.Of[int64]()
	sum, _ := reduce.Builtin(reduce.Sum, element.Signature)
	var gathered, dealt, toDeal []int64
	sums := make([]int64, n)
	for rank := range size {
		for i, word := range words(round+rank, n) {
			sums[i] += word
		}
		gathered = append(gathered, words(round+rank, n)...)
		toDeal, dealt = append(toDeal, words(round+me*size+rank, n)...), append(dealt, words(round+rank*size+me, n)...)
	}
	for _, c := range []struct {
		Call
		send, recv, want []int64
	}{
		{Call: Call{Kind: Barrier}},
		{Call{Kind: Bcast, Root: round % size}, nil, words(me, n), words(round%size, n)},
		{Call{Kind: Allreduce, Op: sum}, words(round+me, n), make([]int64, n), sums},
		{Call{Kind: Allgather}, words(round+me, n), make([]int64, n*size), gathered},
		{Call{Kind: Alltoall}, toDeal, make([]int64, n*size), dealt},
	} {
		c.Type, c.Bytes = &element.Type, n*element.Size
		c.Send.Data, c.Recv.Data = datatype.Bytes(c.send), datatype.Bytes(c.recv)
		steps := team.executor.schedule.board.stamp
		switch err := perform(team, &c.Call, round%3 == 0 || (round+me)%2 == 0); {
		case err != nil:
			return err
		case !slices.Equal(c.recv, c.want):
			return fmt.Errorf("%v of %d words gave rank %d a wrong result", c.Kind, n, me)
		case team.executor.schedule.board.stamp == steps && (c.Kind != Bcast || size > 2 && c.Bytes >= mediumBlock):
			return fmt.Errorf("%v of %d words did not use the board", c.Kind, n)
		}
	}
	return nil
}

// The lengths fit a cell, a slot, and neither a slot nor a block.
func TestBoardOnTheHeap(t *testing.T) {
	for _, size := range []int{2, 3, 5} {
		var ranks sync.WaitGroup
		for _, team := range teamsOnHeapBoard(t, size, size == 5) {
			ranks.Go(func() {
				for round, n := range []int{1, 3, 1, 100, 100, 2, 17_000, 1, 5000, 100} {
					if err := boardCalls(team, round, n); err != nil {
						t.Errorf("%d ranks: %v", size, err)
						team.Revoke()
						return
					}
				}
			})
		}
		ranks.Wait()
	}
}

// The last member's stamp comes and goes, so that it also comes in the middle of Overdue.
func TestOverdueWhileTheLastMemberArrives(t *testing.T) {
	x := teamsOnHeapBoard(t, 2, false)[0].executor
	b := x.schedule.board
	b.stamp = 1
	b.cell(0, 1).stamp.Store(1)
	stamp := &b.cell(1, 1).stamp
	var done atomic.Bool
	var member sync.WaitGroup
	member.Go(func() {
		for !done.Load() {
			stamp.Store(1 - stamp.Load())
		}
	})
	defer member.Wait()
	defer done.Store(true)
	defer func() {
		if cause := recover(); cause != nil {
			t.Error("Overdue panicked:", cause)
		}
	}()
	// Only calls during which the other goroutine ran count, and one core has few.
	for overlaps, end := 0, time.Now().Add(time.Second); overlaps < 2000 && time.Now().Before(end); {
		before := stamp.Load()
		if x.Overdue(); stamp.Load() != before {
			overlaps++
		}
	}
}
