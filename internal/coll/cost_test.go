package coll

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"testing"

	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// A simulation runs every rank's schedule for a collective, each on a goroutine, and counts rounds
// and bytes. It runs only the steps that are messages, and moves no data.
type simulation struct {
	hostOf []int

	mu        sync.Mutex
	links     map[[2]int32]chan simulatedMessage
	crossings int // messages between hosts
}

// A simulatedMessage carries its length, and the round in which it was sent.
type simulatedMessage struct{ bytes, clock int }

// A simulatedRank runs one rank's schedule.
type simulatedRank struct {
	*simulation
	rank     int32
	clock    int              // the rounds so far, on the longest chain of messages that leads to this rank
	sent     int              // bytes
	receives []pendingReceive // of the open round
	sending  bool             // the open round has a send
}

type pendingReceive struct {
	from  int32
	bytes int
}

// link returns the channel for messages from one rank to another.
func (s *simulation) link(from, to int32) chan simulatedMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.links[[2]int32{from, to}] == nil {
		s.links[[2]int32{from, to}] = make(chan simulatedMessage, 4)
	}
	return s.links[[2]int32{from, to}]
}

func (r *simulatedRank) startSend(to int32, bytes int) {
	r.link(r.rank, to) <- simulatedMessage{bytes, r.clock + 1}
	r.sent += bytes
	r.sending = true
	if r.hostOf[r.rank] != r.hostOf[to] {
		r.mu.Lock()
		r.crossings++
		r.mu.Unlock()
	}
}

// waitAll ends the open round.
func (r *simulatedRank) waitAll() {
	if r.sending || len(r.receives) > 0 {
		r.clock++
	}
	for _, want := range r.receives {
		got := <-r.link(want.from, r.rank)
		r.clock = max(r.clock, got.clock)
		if got.bytes != want.bytes {
			panic(fmt.Sprintf("rank %d expects %d bytes from rank %d, which sent %d", r.rank, want.bytes, want.from, got.bytes))
		}
	}
	r.receives = r.receives[:0]
	r.sending = false
}

func (r *simulatedRank) run(steps []step) {
	for _, s := range steps {
		switch s.kind {
		case stepStartSend, stepSend:
			r.startSend(s.peer, s.bytes)
		case stepStartReceive, stepReceive, stepExchange:
			r.receives = append(r.receives, pendingReceive{s.peer, s.bytes})
		default:
		}
		if s.endsRound() {
			r.waitAll()
		}
	}
}

// A cost is the rounds of the slowest rank, the bytes of the rank that sends most, and the number of
// messages between hosts.
type cost struct{ rounds, bytes, crossings int }

// simulate returns the cost of a collective on n ranks, placed round-robin on the hosts. Bytes is the
// length of a rank's block, or of the buffer where there are no blocks.
func simulate(n, hosts int, tuning Tuning, kind Kind, bytes int) cost {
	s := &simulation{hostOf: make([]int, n), links: map[[2]int32]chan simulatedMessage{}}
	for rank := range n {
		s.hostOf[rank] = rank % hosts
	}
	members := FirstRanks(n)
	simulated := make([]simulatedRank, n)
	var placed *placement
	if hosts > 1 {
		placed = members.placement(s.hostOf)
	}
	var ranks sync.WaitGroup
	for rank := range n {
		simulated[rank] = simulatedRank{simulation: s, rank: int32(rank)}
		send, recv := bytes, bytes
		if slices.Contains([]Kind{Gather, Allgather, Alltoall}, kind) {
			recv *= n
		}
		if slices.Contains([]Kind{Scatter, Alltoall}, kind) {
			send *= n
		}
		call := Call{Kind: kind, Root: n / 3, Type: &pml.Type{Size: 1}, Op: reduce.Op{Commutative: true}, Bytes: bytes}
		call.Send.Data, call.Recv.Data = make([]byte, send), make([]byte, recv)
		g := &group{schedule: new(schedule), ranks: members.Ranks, me: rank}
		planner := newHierarchy(g, placed, &tuning)
		planner.plan(g, &call)
		ranks.Go(func() { simulated[rank].run(g.steps) })
	}
	ranks.Wait()
	total := cost{crossings: s.crossings}
	for _, r := range simulated {
		total.rounds = max(total.rounds, r.clock)
		total.bytes = max(total.bytes, r.sent)
	}
	return total
}

// Each algorithm, when forced, must take exactly the rounds and bytes of its textbook formula.
func TestTextbookCosts(t *testing.T) {
	for _, n := range []int{2, 16, 128, 1024} {
		if n > 128 && testing.Short() {
			break
		}
		const long = 8192
		log := bits.Len(uint(n)) - 1
		share := long / n * (n - 1) // all of a long buffer but one rank's piece
		for name, test := range map[string]struct {
			kind          Kind
			tuning        Tuning
			length        int
			rounds, bytes int
		}{
			"dissemination":      {Barrier, Tuning{}, 0, log, 0},
			"binomial bcast":     {Bcast, Tuning{Bcast: "binomial"}, long, log, log * long},
			"scatter-allgather":  {Bcast, Tuning{Bcast: "scatter_allgather"}, long, log + n - 1, 2 * share},
			"binomial gather":    {Gather, Tuning{Gather: "binomial"}, 4, log, 2 * n},
			"binomial scatter":   {Scatter, Tuning{Scatter: "binomial"}, 4, log, 4 * (n - 1)},
			"binomial reduce":    {Reduce, Tuning{Reduce: "binomial"}, long, log, long},
			"recursive doubling": {Allreduce, Tuning{Allreduce: "recursive_doubling"}, long, log, log * long},
			"Rabenseifner":       {Allreduce, Tuning{Allreduce: "rabenseifner"}, long, 2 * log, 2 * share},
			"ring allreduce":     {Allreduce, Tuning{Allreduce: "segmented_ring", RingPieceBytes: long}, long, 2 * (n - 1), 2 * share},
			"Bruck allgather":    {Allgather, Tuning{Allgather: "bruck"}, 4, log, 4 * (n - 1)},
			"ring allgather":     {Allgather, Tuning{Allgather: "ring"}, 4, n - 1, 4 * (n - 1)},
			"Bruck alltoall":     {Alltoall, Tuning{Alltoall: "bruck"}, 4, log, 2 * n * log},
			"pairwise":           {Alltoall, Tuning{Alltoall: "pairwise"}, 4, n - 1, 4 * (n - 1)},
			"scan":               {Scan, Tuning{}, long, log, log * long},
		} {
			if n > 128 && name == "pairwise" { // a million links
				continue
			}
			if got, want := simulate(n, 1, test.tuning, test.kind, test.length), (cost{test.rounds, test.bytes, 0}); got != want {
				t.Errorf("%s on %d ranks costs %+v, want %+v", name, n, got, want)
			}
		}
	}
}

func TestShortCollectivesTakeLogarithmicTime(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates 1,000 ranks")
	}
	for _, kind := range []Kind{Barrier, Bcast, Gather, Scatter, Allgather, Alltoall, Reduce, Allreduce} {
		if got := simulate(1000, 1, Tuning{}, kind, 4); got.rounds > 11 {
			t.Errorf("%v takes %d rounds on 1,000 ranks", kind, got.rounds)
		}
	}
}

func TestTheNetworkIsCrossedOncePerHost(t *testing.T) {
	const hosts = 8
	for kind, want := range map[Kind]int{
		Bcast: hosts - 1, Reduce: hosts - 1, Gather: hosts - 1, Scatter: hosts - 1,
		Barrier: 3 * hosts, Allreduce: 3 * hosts, Allgather: 3*hosts + 4, Alltoall: hosts * (hosts - 1), // the 4 are ranges that wrap
	} {
		for _, n := range []int{2 * hosts, 1024} {
			if n > 128 && testing.Short() {
				break
			}
			if got := simulate(n, hosts, Tuning{}, kind, 4).crossings; got != want {
				t.Errorf("%v on %d ranks sends %d messages between hosts, want %d", kind, n, got, want)
			}
		}
	}
}
