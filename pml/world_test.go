package pml

import (
	"math/rand/v2"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/simnet"
)

// fataler is what *testing.T and *rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A world is some PMLs on a simulated network.
type world struct {
	fataler
	*simnet.Network
	ranks []*PML // nil once killed
}

func newWorld(t fataler, size int, seed uint64, config Config) *world {
	w := &world{fataler: t, Network: simnet.New(size, seed)}
	config.Size, config.RetriesLimit = size, 5
	if config.UnexpectedLimit == 0 {
		config.UnexpectedLimit = 1 << 20
	}
	for rank := range size {
		config.Transports, config.Route = []btl.Transport{w.Transport(rank)}, w.Transport(rank).Endpoint
		w.ranks = append(w.ranks, New(config))
	}
	return w
}

// newPackingWorld has endpoints like those of shared memory.
func newPackingWorld(t fataler, size int, seed uint64, config Config) *world {
	w, random := newWorld(t, size, seed, config), rand.New(rand.NewPCG(seed, 1))
	w.Waiting = func() bool { return random.IntN(100) == 0 }
	w.Limits.SplitMin = random.IntN(2) * page
	return w
}

// settle runs until every rank could sleep.
func (w *world) settle() {
	w.Helper()
	for range 1_000_000 {
		busy := false
		for _, p := range w.ranks {
			busy = p != nil && (p.Progress() || !p.Arm()) || busy
		}
		if !busy && w.Quiet() {
			return
		}
	}
	w.Fatalf("a livelock")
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

// checkNothingLeaks follows the taking of every request, and the receiving of every message.
func (w *world) checkNothingLeaks() {
	w.Helper()
	w.settle()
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
		for range p.pieces.all() {
			w.Fatalf("rank %d: a piece is left", rank)
		}
		if p.transfers != 0 || p.posted.len() != 0 || p.heldBytes() != 0 || len(p.active) != 0 {
			w.Fatalf("rank %d: %d transfers, %d receives, %d bytes and %d active peers are left", rank, p.transfers, p.posted.len(), p.heldBytes(), len(p.active))
		}
		for _, peer := range p.peers {
			for account := 0; peer != nil && account < accounts; account++ {
				if l := peer.loans[account]; l.lent != l.unspent {
					w.Fatalf("rank %d: rank %d has %d of credit, but %d is lent", rank, peer.rank, l.unspent, l.lent)
				}
			}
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
