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

// A simulation runs the schedules of a collective on goroutines, and counts. A message carries
// its length and its sender's clock, which ticks once for each round.
type simulation struct {
	hostOf []int

	mu        sync.Mutex
	links     map[[2]int32]chan parcel
	crossings int
}

type parcel struct{ bytes, clock int }

type counter struct {
	*simulation
	rank        int32
	clock, sent int
	awaited     []awaited
	sending     bool
}

type awaited struct {
	from  int32
	bytes int
}

func (s *simulation) link(from, to int32) chan parcel {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.links[[2]int32{from, to}] == nil {
		s.links[[2]int32{from, to}] = make(chan parcel, 4)
	}
	return s.links[[2]int32{from, to}]
}

func (c *counter) startSend(to int32, bytes int) {
	c.link(c.rank, to) <- parcel{bytes, c.clock + 1}
	c.sent, c.sending = c.sent+bytes, true
	if c.hostOf[c.rank] != c.hostOf[to] {
		c.mu.Lock()
		c.crossings++
		c.mu.Unlock()
	}
}

func (c *counter) finish() {
	if c.sending || len(c.awaited) > 0 {
		c.clock++
	}
	for _, a := range c.awaited {
		p := <-c.link(a.from, c.rank)
		if c.clock = max(c.clock, p.clock); p.bytes != a.bytes {
			panic(fmt.Sprintf("rank %d expects %d bytes from rank %d, which sent %d", c.rank, a.bytes, a.from, p.bytes))
		}
	}
	c.awaited, c.sending = c.awaited[:0], false
}

func (c *counter) run(steps []step) {
	for _, s := range steps {
		switch s.kind {
		case stepStartSend, stepSend:
			c.startSend(s.peer, s.bytes)
		case stepStartReceive, stepReceive, stepExchange:
			c.awaited = append(c.awaited, awaited{s.peer, s.bytes})
		default:
		}
		if s.endsRound() {
			c.finish()
		}
	}
}

// A cost is that of the slowest rank, and of the one that sends most.
type cost struct{ rounds, bytes, crossings int }

func simulate(n, hosts int, tuning Tuning, kind Kind, bytes int) cost {
	s := &simulation{hostOf: make([]int, n), links: map[[2]int32]chan parcel{}}
	for rank := range n {
		s.hostOf[rank] = rank % hosts
	}
	members, counters := FirstRanks(n), make([]counter, n)
	var placed *placement
	if hosts > 1 {
		placed = members.placement(s.hostOf)
	}
	var ranks sync.WaitGroup
	for rank := range n {
		counters[rank] = counter{simulation: s, rank: int32(rank)}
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
		ranks.Go(func() { counters[rank].run(g.steps) })
	}
	ranks.Wait()
	total := cost{crossings: s.crossings}
	for _, c := range counters {
		total.rounds, total.bytes = max(total.rounds, c.clock), max(total.bytes, c.sent)
	}
	return total
}

func TestTextbookCosts(t *testing.T) {
	for _, n := range []int{2, 16, 128, 1024} {
		if n > 128 && testing.Short() {
			break
		}
		const long = 8192
		log, share := bits.Len(uint(n))-1, long/n*(n-1)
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
			"ring allreduce":     {Allreduce, Tuning{Allreduce: "segmented_ring", Segment: long}, long, 2 * (n - 1), 2 * share},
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
			if got := simulate(n, hosts, Tuning{}, kind, 4).crossings; got != want {
				t.Errorf("%v on %d ranks sends %d messages between hosts, want %d", kind, n, got, want)
			}
		}
	}
}
