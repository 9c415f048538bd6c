package sm

import (
	"bytes"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

const (
	blockSize = 4 << 10
	poolSize  = 64 // blocks, of which a peer may be given 8
)

// A rank is a transport, and a handler that keeps what arrives.
type rank struct {
	*transport
	bodies [][]byte
	last   *byte // where the latest body lay
	failed map[int]error
}

func (r *rank) Frame(_ int, _, body []byte) bool {
	if len(body) > 0 {
		r.bodies, r.last = append(r.bodies, bytes.Clone(body)), &body[0]
	}
	return true
}
func (r *rank) Place(int, []byte, int) ([]byte, btl.Op) { return nil, 0 }
func (r *rank) Done(btl.Op, error)                      {}
func (r *rank) Failed(peer int, err error)              { r.failed[peer] = err }

// send sends a body that fills a block with one byte value, and reports whether it was accepted.
func (r *rank) send(to int, fill byte) bool {
	return r.Endpoint(to).Send([]byte{1}, bytes.Repeat([]byte{fill}, blockSize))
}

// flood sends until a frame is refused, and returns how many were accepted.
func (r *rank) flood(to int) (sent int) {
	for r.send(to, byte(to)) {
		sent++
	}
	return sent
}

// star returns ranks that are all connected to the first.
func star(t *testing.T, size int) (ranks []*rank) {
	wake := make([]func(), size)
	for i := range wake {
		wake[i] = func() {}
	}
	for _, each := range host(t, Needs(Sizes{size, blockSize, blockSize, 256, poolSize * 3 / 8}), wake) {
		r := &rank{transport: each.(*transport), failed: map[int]error{}}
		t.Cleanup(func() { _ = r.Close() })
		ranks = append(ranks, r)
	}
	for peer := 1; peer < size; peer++ {
		ranks[0].Endpoint(peer)
		pollUntil(t, func() bool {
			return ranks[0].endpoint(peer).state == connected && ranks[peer].endpoint(0).state == connected
		}, ranks[0], ranks[peer])
	}
	return ranks
}

// pollUntil polls the ranks until done returns true, and fails the test if that takes minutes.
func pollUntil(t *testing.T, done func() bool, ranks ...*rank) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); runtime.Gosched() {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting")
		}
		for _, r := range ranks {
			r.Poll(r)
		}
	}
}

// drain polls until a Poll has no events.
func (r *rank) drain() {
	for r.Poll(r) > 0 {
		runtime.Gosched()
	}
}

func TestAnAnswerGoesInTheBlockJustRead(t *testing.T) {
	ranks := star(t, 2)
	a, b := ranks[0], ranks[1]
	if a.pool.reserved+b.pool.reserved != 0 {
		t.Error("ranks that have sent nothing have blocks with pages")
	}
	for round := range byte(200) {
		a.send(1, round)
		b.drain()
		b.send(0, ^round)
		a.drain()
		if a.last != &a.pool.at(0)[0] || b.bodies[round][0] != round || a.bodies[round][0] != ^round {
			t.Fatalf("round %d came back in another block, or wrong", round)
		}
	}
	if a.pool.reserved != 1 || b.pool.reserved != 0 || a.pool.available != poolSize {
		t.Errorf("the ranks used %d and %d blocks, and %d are free", a.pool.reserved, b.pool.reserved, a.pool.available)
	}
}

func TestOneWayTrafficGoesRoundHalfThePool(t *testing.T) {
	ranks := star(t, 2)
	a, b := ranks[0], ranks[1]
	for range 10 {
		a.flood(1)
		b.drain()
	}
	if out := a.endpoint(1).link.out; a.pool.reserved != poolSize/2 || out.given != initialGiven {
		t.Errorf("%d blocks were used, and %d given away", a.pool.reserved, out.given)
	}
}

func TestThePoolGrowsOnlyAsTrafficPaysForIt(t *testing.T) {
	ranks := star(t, 2)
	a, b := ranks[0], ranks[1]
	sendEachInTurn := func(n int) {
		for range n {
			a.send(1, 1)
			b.drain()
		}
	}
	if sendEachInTurn(reusesPerNewBlock); a.pool.reserved > initialGiven+1 {
		t.Errorf("%d bodies, each read at once, have taken %d blocks", reusesPerNewBlock, a.pool.reserved)
	}
	if sendEachInTurn(2 * reusesPerNewBlock * poolSize); a.pool.reserved != poolSize/2 {
		t.Errorf("a long stream goes round %d blocks, want %d", a.pool.reserved, poolSize/2)
	}
}

// A filler is a btl.Source that fills a body with one byte value.
type filler byte

func (f filler) Fill(body []byte) { copy(body, bytes.Repeat([]byte{byte(f)}, len(body))) }

func TestPeersThatNeverReadStarveNobody(t *testing.T) {
	ranks := star(t, 10)
	a, b := ranks[0], ranks[1]
	for peer := 2; peer < len(ranks); peer++ {
		a.flood(peer)
	}
	if a.pool.available != 0 {
		t.Fatalf("%d blocks are still free", a.pool.available)
	}
	for i := range 1000 {
		n := a.endpoint(1).Pack([]byte{1}, 1, blockSize, filler(i))
		if n != ringBody {
			t.Fatalf("frame %d took %d bytes", i, n)
		}
		b.drain()
		if !bytes.Equal(b.bodies[i], bytes.Repeat([]byte{byte(i)}, ringBody)) {
			t.Fatalf("frame %d is wrong", i)
		}
	}
}

func TestSparesAreRecalledWithoutTheirHoldersHelp(t *testing.T) {
	ranks := star(t, 12)
	a, holder := ranks[0], ranks[2]
	for peer := 2; peer < len(ranks); peer++ {
		for range initialGiven {
			a.send(peer, 1)
		}
		ranks[peer].drain()
	}
	sent := a.flood(1) + a.flood(1)
	if sent < poolSize/2 {
		t.Errorf("only %d frames found blocks", sent)
	}
	holder.send(0, 7) // must not use a recalled block, which now holds a frame for rank 1
	a.drain()
	ranks[1].drain()
	for _, body := range ranks[1].bodies {
		if !bytes.Equal(body, bytes.Repeat([]byte{1}, blockSize)) {
			t.Fatal("a recalled block was written to")
		}
	}
	if len(ranks[1].bodies) != sent || a.bodies[0][0] != 7 {
		t.Error("frames were lost")
	}
}

func TestADeadPeersBlocksComeBack(t *testing.T) {
	ranks := star(t, 2)
	a, b := ranks[0], ranks[1]
	a.flood(1)
	b.drain()
	a.flood(1)
	_ = b.Close()
	pollUntil(t, func() bool { return a.failed[1] != nil }, a)
	if a.pool.available != poolSize {
		t.Errorf("%d of %d blocks are free", a.pool.available, poolSize)
	}
}

// A peer that has been dropped, and does not know yet, still reads the blocks that it was sent.
// Their owner must not reuse them for another peer meanwhile.
func TestADroppedPeerKeepsItsBlocksUntilItClosesItsSocket(t *testing.T) {
	ranks := star(t, 3)
	a, b := ranks[0], ranks[1]
	sent := a.flood(1)
	a.Endpoint(1).Drop(errors.New("dropped"))
	pollUntil(t, func() bool { return a.failed[1] != nil }, a)
	pollUntil(t, b.endpoint(0).link.peerClosed.Load, a)
	b.readMailbox()
	for range 20 {
		a.flood(2)
		ranks[2].drain()
		a.drain()
		time.Sleep(time.Millisecond)
	}
	pollUntil(t, func() bool { return b.failed[0] != nil }, b)
	if len(b.bodies) != sent || !bytes.Equal(bytes.Join(b.bodies, nil), bytes.Repeat([]byte{1}, sent*blockSize)) {
		t.Error("frames were lost, or overwritten before they were read")
	}
	pollUntil(t, func() bool { return a.endpoint(1).link == nil }, a)
	a.collectBlocks()
	if a.pool.available != poolSize {
		t.Errorf("%d of %d blocks are free", a.pool.available, poolSize)
	}
}

func TestAMalformedStampFailsThePeer(t *testing.T) {
	for name, s := range map[string]stamp{
		"lent, past the pool":       blockStamp(lent, poolSize) | newStamp(1, 100),
		"given, past the pool":      blockStamp(given, maxBlocks-1) | newStamp(1, 100),
		"returned, past the pool":   blockStamp(returned, poolSize) | newStamp(1, 100),
		"returned, but never given": blockStamp(returned, 5) | newStamp(1, 100),
		"returned, but another's":   blockStamp(returned, 0) | newStamp(1, 100),
		"longer than a block":       blockStamp(lent, 0) | newStamp(1, blockSize+1),
		"longer than the ring":      newStamp(1, 1<<20),
		"in a block and its slot":   streamedBit | blockStamp(returned, 3) | newStamp(1, 1),
		"empty":                     newStamp(0, 0),
		"no header":                 blockStamp(lent, 0) | newStamp(0, 100),
	} {
		t.Run(name, func(t *testing.T) {
			ranks := star(t, 3)
			a := ranks[0]
			a.send(2, 0)
			ranks[1].endpoint(0).link.out.slot(0).stamp.Store(uint64(s | sequence(0)))
			pollUntil(t, func() bool { return a.failed[1] != nil }, a)
			if !errors.Is(a.failed[1], errMalformed) || len(a.bodies) > 0 {
				t.Errorf("%d frames were delivered, and then: %v", len(a.bodies), a.failed[1])
			}
		})
	}
}
