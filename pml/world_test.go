package pml

import (
	"math/rand/v2"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/simnet"
)

// fataler is what *testing.T and *rapid.T share.
type testingT interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A world is some PMLs on a simulated network.
type world struct {
	testingT
	*simnet.Network
	ranks     []*PML  // nil once killed
	connected [][]int // each rank's peers
}

func newWorld(t testingT, size int, seed uint64, config Config) *world {
	w := &world{testingT: t, Network: simnet.New(size, seed), connected: make([][]int, size)}
	config.Size, config.RetriesLimit = size, 5
	if config.UnexpectedLimit == 0 {
		config.UnexpectedLimit = 1 << 20
	}
	for rank := range size {
		config.Transports = []btl.Transport{w.Transport(rank)}
		config.Route = func(peer int) btl.Endpoint {
			w.connected[rank] = append(w.connected[rank], peer)
			return w.Transport(rank).Endpoint(peer)
		}
		w.ranks = append(w.ranks, New(config))
	}
	return w
}

// newPackingWorld has endpoints like those of shared memory.
func newPackingWorld(t testingT, size int, seed uint64, config Config) *world {
	w, random := newWorld(t, size, seed, config), rand.New(rand.NewPCG(seed, 1))
	w.Waiting = func() bool { return random.IntN(100) == 0 }
	w.Limits.SplitMin = random.IntN(2) * pageSize
	return w
}

// runUntilIdle runs until every rank sleeps. A rank that has gone to sleep runs again only if its
// transport wakes it, so a lost wake-up shows as work left undone.
func (w *world) runUntilIdle() {
	w.Helper()
	for rank := range w.ranks {
		w.run(rank)
	}
	w.runWoken()
}

// runWoken runs the ranks that their transports wake, until there are none.
func (w *world) runWoken() {
	w.Helper()
	for range livelockLimit {
		rank, ok := w.Woken()
		if !ok {
			return
		}
		w.run(rank)
	}
	w.Fatalf("the ranks wake each other for ever")
}

const livelockLimit = 10_000_000

// run polls a rank until it may sleep.
func (w *world) run(rank int) {
	p := w.ranks[rank]
	for polls := 0; p != nil; polls++ {
		worked := p.Progress()
		if !worked {
			idle := p.Arm()
			if idle {
				return
			}
		}
		if polls == livelockLimit {
			w.Fatalf("rank %d never sleeps", rank)
		}
	}
}

func (w *world) kill(rank int) {
	_ = w.Transport(rank).Close()
	w.ranks[rank] = nil
}

func (w *world) take(rank int, id ID) Result {
	w.Helper()
	result, ok := w.ranks[rank].Take(id)
	if !ok {
		w.Fatalf("rank %d: request %x is not complete", rank, id)
	}
	return result
}

// checkNothingLeaks checks that no rank has any state left. The test must have taken every request
// and received every message.
func (w *world) checkNothingLeaks() {
	w.Helper()
	w.runUntilIdle()
	if w.Registered() != 0 {
		w.Fatalf("%d regions are still registered", w.Registered())
	}
	for rank, p := range w.ranks {
		if p == nil {
			continue
		}
		for r := range p.requests.all() {
			w.Fatalf("rank %d: a request is left at stage %d", rank, r.stage)
		}
		for e := range p.Unreceived() {
			w.Fatalf("rank %d: a message is left: %+v", rank, e)
		}
		for range p.receipts.all() {
			w.Fatalf("rank %d: a receipt is left", rank)
		}
		for range p.pieces.all() {
			w.Fatalf("rank %d: a piece is left", rank)
		}
		if p.transfers != 0 || p.posted.count != 0 || p.heldBytes() != 0 || len(p.active) != 0 {
			w.Fatalf("rank %d: %d transfers, %d receives, %d bytes and %d active peers are left", rank, p.transfers, p.posted.count, p.heldBytes(), len(p.active))
		}
		w.checkCredit(rank)
	}
}

// checkCredit checks the accounts of a rank that holds no message: both ends agree on
// each, all that is not lent is back in the budget, and nobody is left waiting.
func (w *world) checkCredit(rank int) {
	w.Helper()
	p, free := w.ranks[rank], [accounts]int{}
	if len(p.backlogged[programLane])+len(p.backlogged[libraryLane]) > 0 {
		w.Fatalf("rank %d still knows of a backlog", rank)
	}
	for _, peer := range w.connected[rank] {
		for account, l := range p.peers[peer].loans {
			b, balance := &p.budgets[account], 0
			if sender := w.ranks[peer]; sender != nil && sender.peers[rank] != nil {
				balance = sender.peers[rank].credits[account].balance
			}
			if l.lent != balance || l.unspent != balance || l.need != 0 && b.total > 0 {
				w.Fatalf("rank %d: rank %d has %d of credit on account %d, whose loan is %+v", rank, peer, balance, account, l)
			}
			free[account] -= max(l.lent-b.reserve, 0)
		}
	}
	for account, b := range p.budgets {
		free[account] += b.ceiling
		if b.common != free[account] || b.common < 0 {
			w.Fatalf("rank %d: account %d has %d in common, want %d", rank, account, b.common, free[account])
		}
	}
}

var byteType = Type{Size: 1}

func plain(b []byte) Buffer { return Buffer{Bytes: b, Type: &byteType} }

func payload(n, seed int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}).Read(b)
	return b
}
