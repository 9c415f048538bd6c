package btltest

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

// waitLimit bounds every wait. Only a broken transport reaches it.
const waitLimit = 2 * time.Minute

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
		w.ranks = append(w.ranks, r)
		wake[id] = r.wake
	}
	for id, transport := range factory(t, wake) {
		w.ranks[id].transport = transport
		t.Cleanup(w.ranks[id].close)
	}
	return w
}

// connectedPair returns ranks 0 and 1, connected and with nothing in flight.
func (w *world) connectedPair() (a, b *rank) {
	w.Helper()
	w.connect(w.ranks[0], w.ranks[1])
	return w.ranks[0], w.ranks[1]
}

// connect passes a frame each way between a and b.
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
	to.checkFrames(from.id, want)
}

// until polls every open rank until done returns true.
func (w *world) until(what string, done func() bool) {
	w.Helper()
	w.pollUntil(what, done, w.ranks...)
}

// pollUntil polls only the given ranks until done returns true. It ends the test if that takes
// longer than waitLimit, or if the test has failed meanwhile. what names the awaited event.
func (w *world) pollUntil(what string, done func() bool, ranks ...*rank) {
	w.Helper()
	for deadline := time.Now().Add(waitLimit); !done(); runtime.Gosched() {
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

// pollBriefly polls every rank for a moment, so that an event which must not come has a chance to.
func (w *world) pollBriefly() {
	w.Helper()
	start := time.Now()
	w.until("time to pass", func() bool { return time.Since(start) > 20*time.Millisecond })
}

// concurrently calls run for each rank on a goroutine of its own, and waits for all of them.
func (w *world) concurrently(run func(*rank)) {
	var group sync.WaitGroup
	for _, r := range w.ranks {
		group.Go(func() { run(r) })
	}
	group.Wait()
}

// pollUntilAllFinish takes r's goroutine off the count in working, and polls r until the count is
// zero, since the other ranks may still need r to answer.
func (w *world) pollUntilAllFinish(r *rank, working *atomic.Int32) {
	for working.Add(-1); working.Load() > 0; time.Sleep(50 * time.Microsecond) {
		r.poll()
	}
}

// sendUntilRefused sends frames with bodies of size bytes until one is refused, and returns those
// that were accepted.
func (w *world) sendUntilRefused(from, to *rank, size int) (sent []frame) {
	w.Helper()
	for bytes := 0; bytes < 1<<29; bytes += 64 + size {
		f := newFrame(len(sent), 8, size)
		accepted := from.send(to.id, f)
		if !accepted {
			return sent
		}
		sent = append(sent, f)
	}
	w.Fatal("Send never refuses, though the peer does not poll")
	return nil
}
