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

// heapMemory is memory that the race detector watches, as it does no mapping.
type heapMemory []byte

func (m heapMemory) Bytes() []byte        { return m }
func (heapMemory) Reserve(int, int) error { return nil }

// onHeap returns a transport for each wake function, all connected. They have no sockets,
// so nothing but their shared words orders what they do.
func onHeap(needs mpool.Needs, wake ...func()) (transports []*transport) {
	needs.Peers = len(wake) - 1
	config := Config{Size: len(wake), Layout: must(mpool.Plan(needs, mpool.Budget{}))}
	var memories []heapMemory
	for rank := range wake {
		config.Ranks, memories = append(config.Ranks, rank), append(memories, make(heapMemory, config.Layout.Size))
	}
	for rank := range wake {
		config.Rank = rank
		t := newTransport(config, memories[rank], func() {})
		for peer := range wake {
			if peer != rank {
				l := t.newLink(peer, memories[rank], memories[peer], config.Layout)
				l.wakePeer = wake[peer]
				t.report(connEvent{peer: peer, link: l})
			}
		}
		t.readMailbox()
		transports = append(transports, t)
	}
	return transports
}

// A trader sends numbered frames of every kind to its peers, and checks those that arrive.
type trader struct {
	*transport
	t              *testing.T
	random         *rand.Rand
	noise          []byte // each body is a part of it
	sent, received []int  // by peer
	terms          map[terms]int

	placed, want []byte
}

// bodyOf returns the n bytes that go with a header, which says where they start.
func (r *trader) bodyOf(header []byte, n int) []byte {
	return r.noise[binary.LittleEndian.Uint16(header[2:]):][:n]
}

type bodySource []byte

func (s bodySource) Fill(body []byte) { copy(body, s) }

func (r *trader) trySend(peer int) {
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
func (r *trader) arrived(peer int, header []byte, n int) []byte {
	if got := binary.LittleEndian.Uint16(header); got != uint16(r.received[peer]) {
		r.t.Errorf("frame %d came in place of %d", got, r.received[peer])
	}
	r.received[peer]++
	if n > r.longestInRing {
		r.terms[r.endpoint(peer).link.in.current.terms()]++
	}
	return r.bodyOf(header, n)
}

func (r *trader) Frame(peer int, header, body []byte) bool {
	// The detector sees a copy, but not the reads of a comparison, which is assembly.
	r.compare(bytes.Clone(body), r.arrived(peer, bytes.Clone(header), len(body)))
	return r.random.IntN(4) > 0
}

const placing btl.Op = 1

func (r *trader) Place(peer int, header []byte, n int) ([]byte, btl.Op) {
	r.placed, r.want = make([]byte, n), r.arrived(peer, bytes.Clone(header), n)
	return r.placed, placing
}

func (r *trader) Done(op btl.Op, _ error) {
	if op == placing {
		r.compare(r.placed, r.want)
	}
}

func (r *trader) Failed(peer int, err error) { r.t.Errorf("rank %d failed: %v", peer, err) }

func (r *trader) compare(got, want []byte) {
	if !bytes.Equal(got, want) {
		r.t.Errorf("a body of %d bytes is wrong", len(got))
	}
}

// trade returns once that many frames have gone each way with each peer.
func (r *trader) trade(frames int) {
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
		if r.Poll(r); r.random.IntN(8) == 0 {
			r.sweep()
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

	var traders []*trader
	var trading sync.WaitGroup
	for rank, transport := range onHeap(needs, wake...) {
		r := &trader{
			transport: transport, t: t, random: rand.New(rand.NewPCG(uint64(rank), 0)), noise: noise,
			sent: make([]int, ranks), received: make([]int, ranks), terms: map[terms]int{},
		}
		traders = append(traders, r)
		trading.Go(func() { r.trade(frames) })
	}
	trading.Wait()

	travelled := map[terms]int{}
	for _, r := range traders {
		for how, n := range r.terms {
			travelled[how] += n
		}
		if r.collectBlocks(); r.pool.available != needs.Fragments {
			t.Errorf("rank %d has %d of its %d blocks back", r.index, r.pool.available, needs.Fragments)
		}
	}
	if travelled[lent] == 0 || travelled[given] == 0 || travelled[returned] == 0 {
		t.Errorf("%d blocks were lent, %d given and %d returned", travelled[lent], travelled[given], travelled[returned])
	}
}
