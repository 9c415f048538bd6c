package btltest

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

// patience bounds every wait. Only a broken transport uses it up.
const patience = 2 * time.Minute

// A world is the ranks of one subtest.
type world struct {
	*testing.T
	ranks []*rank
}

func newWorld(t *testing.T, size int, factory func(*testing.T, []func()) []btl.Transport) *world {
	w := &world{T: t}
	wake := make([]func(), size)
	for id := range size {
		r := newRank(t, id, size)
		w.ranks, wake[id] = append(w.ranks, r), r.wake
	}
	for id, transport := range factory(t, wake) {
		w.ranks[id].transport = transport
		t.Cleanup(w.ranks[id].close)
	}
	return w
}

// pair returns ranks 0 and 1, connected and with nothing in flight.
func (w *world) pair() (a, b *rank) {
	w.Helper()
	w.connect(w.ranks[0], w.ranks[1])
	return w.ranks[0], w.ranks[1]
}

func (w *world) connect(a, b *rank) {
	w.Helper()
	w.exchange(a, b, newFrame(0, 1, 0))
	w.exchange(b, a, newFrame(0, 1, 0))
}

// exchange sends one frame and checks its arrival.
func (w *world) exchange(from, to *rank, f frame) {
	w.Helper()
	w.until("room for a frame", func() bool { return from.send(to.id, f) })
	w.expect(from, to, f)
}

// expect polls until the frames have arrived, and checks that nothing else has.
func (w *world) expect(from, to *rank, want ...frame) {
	w.Helper()
	w.until("frames to arrive", func() bool { return len(to.frames[from.id]) >= len(want) })
	to.compare(from.id, want)
}

// until polls every open rank until done.
func (w *world) until(what string, done func() bool) {
	w.Helper()
	w.pollUntil(what, done, w.ranks...)
}

func (w *world) pollUntil(what string, done func() bool, ranks ...*rank) {
	w.Helper()
	for deadline := time.Now().Add(patience); !done(); runtime.Gosched() {
		if w.Failed() {
			w.FailNow()
		}
		if time.Now().After(deadline) {
			w.Fatalf("gave up waiting for %s", what)
		}
		for _, r := range ranks {
			r.poll()
		}
	}
}

// linger polls a little longer, to give an event that must not come its chance.
func (w *world) linger() {
	w.Helper()
	start := time.Now()
	w.until("time to pass", func() bool { return time.Since(start) > 20*time.Millisecond })
}

// concurrently gives each rank a goroutine.
func (w *world) concurrently(run func(*rank)) {
	var group sync.WaitGroup
	for _, r := range w.ranks {
		group.Go(func() { run(r) })
	}
	group.Wait()
}

// serveOthers counts r's goroutine out of working, and keeps r responsive until
// the others are through too.
func (w *world) serveOthers(r *rank, working *atomic.Int32) {
	for working.Add(-1); working.Load() > 0; time.Sleep(50 * time.Microsecond) {
		r.poll()
	}
}

// fill sends frames with bodies of size bytes until one is refused.
func (w *world) fill(from, to *rank, size int) (sent []frame) {
	w.Helper()
	for bytes := 0; bytes < 1<<29; bytes += 64 + size {
		f := newFrame(len(sent), 8, size)
		if !from.send(to.id, f) {
			return sent
		}
		sent = append(sent, f)
	}
	w.Fatal("Send never refuses, though the peer does not poll")
	return nil
}

// noise is the source of all test data: any two offsets give different bytes.
var noise = sync.OnceValue(func() []byte {
	data := make([]byte, 9<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
})

// pattern returns n bytes that depend on seed. They must not be written to.
func pattern(seed, n int) []byte {
	start := seed * 4099 % (1 << 20)
	if start+n <= len(noise()) {
		return noise()[start : start+n : start+n]
	}
	return append(pattern(seed, 8<<20), pattern(seed+1, n-8<<20)...)
}

type frame struct{ header, body []byte }

func newFrame(seed, headerSize, bodySize int) frame {
	return frame{pattern(2*seed, headerSize), pattern(2*seed+1, bodySize)}
}

// sizesUpTo lists every small size, and the neighbours of each power of two and of limit.
func sizesUpTo(limit int) (sizes []int) {
	for n := range min(limit, 200) {
		sizes = append(sizes, n)
	}
	for n := 256; n < limit; n *= 2 {
		sizes = append(sizes, n-1, n, n+1)
	}
	return append(sizes, max(limit-1, 0), limit)
}
