package sm

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/mpool"
)

// A goMemory stands in for a rank's file. It lies on Go's heap, because the race detector ignores
// mapped memory.
type goMemory []byte

func (m goMemory) Bytes() []byte        { return m }
func (goMemory) Reserve(int, int) error { return nil }

// onGoHeap returns a transport for each wake function, all connected through Go's heap. They have
// no sockets, so nothing but their shared words orders what they do.
func onGoHeap(needs mpool.Needs, wake ...func()) (transports []*transport) {
	needs.Peers = len(wake) - 1
	config := Config{Size: len(wake), Layout: must(mpool.Plan(needs, mpool.Budget{}))}
	var memories []goMemory
	for rank := range wake {
		config.Ranks = append(config.Ranks, rank)
		memories = append(memories, make(goMemory, config.Layout.Size))
	}
	for rank := range wake {
		config.Rank = rank
		t := newTransport(config, memories[rank], func() {})
		for peer := range wake {
			if peer != rank {
				l := t.newLink(peer, memories[rank], memories[peer], config.Layout)
				l.wakePeer = wake[peer]
				t.postConnEvent(connEvent{peer: peer, link: l})
			}
		}
		t.readMailbox()
		transports = append(transports, t)
	}
	return transports
}

// A stressRank sends numbered frames of every kind to its peers, and checks the frames that arrive.
type stressRank struct {
	*transport
	t              *testing.T
	random         *rand.Rand
	noise          []byte            // each body is a part of it
	sent, received []int             // by peer
	modes          map[blockMode]int // how many blocks arrived in each mode

	placed, want []byte // the destination of the latest Place, and what it must hold at Done
}

// bodyOf returns the body of n bytes that goes with a header. Bytes 2 and 3 of the header say where
// in noise the body starts.
func (r *stressRank) bodyOf(header []byte, n int) []byte {
	return r.noise[binary.LittleEndian.Uint16(header[2:]):][:n]
}

// A bodySource is a btl.Source that copies from a slice.
type bodySource []byte

func (s bodySource) Fill(body []byte) { copy(body, s) }

// trySend offers peer one frame of a random length, by Send, Stream or Pack.
func (r *stressRank) trySend(peer int) {
	e := r.endpoint(peer)
	header := make([]byte, 4+r.random.IntN(2)*r.random.IntN(btl.MaxHeader-3))
	binary.LittleEndian.PutUint16(header, uint16(r.sent[peer]))
	binary.LittleEndian.PutUint16(header[2:], uint16(r.random.Uint32()))
	body := r.bodyOf(header, 1+r.random.IntN(e.Limits().Eager>>(2*r.random.IntN(4))))
	var accepted bool
	switch r.random.IntN(3) {
	case 0:
		accepted = e.Send(header, body)
	case 1:
		accepted = e.Stream(header, body, 0)
	default:
		accepted = e.Pack(header, 1, len(body), bodySource(body)) > 0
	}
	if accepted {
		r.sent[peer]++
	}
}

// arrived checks a frame's number, and returns the body that it must have.
func (r *stressRank) arrived(peer int, header []byte, n int) []byte {
	if got := binary.LittleEndian.Uint16(header); got != uint16(r.received[peer]) {
		r.t.Errorf("frame %d came in place of %d", got, r.received[peer])
	}
	r.received[peer]++
	if n > r.longestInRing {
		r.modes[r.endpoint(peer).link.in.current.mode()]++
	}
	return r.bodyOf(header, n)
}

func (r *stressRank) Frame(peer int, header, body []byte) bool {
	// The detector sees a copy, but not the reads of a comparison, which is assembly.
	r.compare(bytes.Clone(body), r.arrived(peer, bytes.Clone(header), len(body)))
	return r.random.IntN(4) > 0
}

const placing btl.Op = 1

func (r *stressRank) Place(peer int, header []byte, n int) ([]byte, btl.Op) {
	r.placed, r.want = make([]byte, n), r.arrived(peer, bytes.Clone(header), n)
	return r.placed, placing
}

func (r *stressRank) Done(op btl.Op, _ error) {
	if op == placing {
		r.compare(r.placed, r.want)
	}
}

func (r *stressRank) Failed(peer int, err error) { r.t.Errorf("rank %d failed: %v", peer, err) }

func (r *stressRank) compare(got, want []byte) {
	if !bytes.Equal(got, want) {
		r.t.Errorf("a body of %d bytes is wrong", len(got))
	}
}

// exchange sends and polls until the given number of frames has gone each way with each peer.
func (r *stressRank) exchange(frames int) {
	for deadline, busy := time.Now().Add(time.Minute), true; busy; runtime.Gosched() {
		if time.Now().After(deadline) {
			r.t.Errorf("gave up with %d sent and %d received", r.sent, r.received)
			return
		}
		busy = false
		for peer, e := range r.endpoints {
			if e == nil {
				continue
			}
			for range min(r.random.IntN(12), frames-r.sent[peer]) {
				r.trySend(peer)
			}
			busy = busy || r.sent[peer] < frames || r.received[peer] < frames
		}
		r.Poll(r)
		if r.random.IntN(8) == 0 {
			r.sweepIdleRings()
		}
	}
}

// Under the race detector this shows that each slot and block has one owner
// at a time, and changes hands only through a shared word.
func TestRingsAndBlocksOnTheHeap(t *testing.T) {
	const ranks, frames, longest = 4, 1000, 2 << 10
	noise := make([]byte, 1<<16+longest)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	wake := make([]func(), ranks) // nobody sleeps
	needs := mpool.Needs{EagerLimit: longest, FragmentSize: longest, RingBody: ringBody, RingMessages: 3, QueueDepth: 8, Fragments: givenShare}

	var stressRanks []*stressRank
	var running sync.WaitGroup
	for rank, transport := range onGoHeap(needs, wake...) {
		r := &stressRank{
			transport: transport, t: t, random: rand.New(rand.NewPCG(uint64(rank), 0)), noise: noise,
			sent: make([]int, ranks), received: make([]int, ranks), modes: map[blockMode]int{},
		}
		stressRanks = append(stressRanks, r)
		running.Go(func() { r.exchange(frames) })
	}
	running.Wait()

	travelled := map[blockMode]int{}
	for _, r := range stressRanks {
		for how, n := range r.modes {
			travelled[how] += n
		}
		r.collectBlocks()
		if r.pool.available != needs.Fragments {
			t.Errorf("rank %d has %d of its %d blocks back", r.index, r.pool.available, needs.Fragments)
		}
	}
	if travelled[lent] == 0 || travelled[given] == 0 || travelled[returned] == 0 {
		t.Errorf("%d blocks were lent, %d given and %d returned", travelled[lent], travelled[given], travelled[returned])
	}
}
