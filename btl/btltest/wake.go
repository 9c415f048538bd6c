package btltest

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// armed polls r until it goes to sleep and stays asleep for a moment, so that
// the next wake-up is for what the test does next.
func (w *world) armed(r *rank, prepare func()) {
	w.Helper()
	w.pollUntil("an idle rank to stay asleep", func() bool {
		if prepare(); !r.arm() {
			return false
		}
		time.Sleep(5 * time.Millisecond)
		return len(r.woken) == 0
	}, r)
}

func checkWakeOnArrival(w *world) {
	a, b := w.ranks[0], w.ranks[1]
	for i := range 3 { // the first also brings the connection
		w.armed(b, func() {})
		f := newFrame(i, 8, 0)
		w.pollUntil("room for a frame", func() bool {
			select {
			case <-b.woken: // setting up may need b's help
				w.armed(b, func() {})
			default:
			}
			return a.send(1, f)
		}, a)
		b.awaitWake("a frame")
		w.expect(a, b, f)
	}
	w.armed(b, func() {})
	w.pollUntil("room for a stream", func() bool { return a.stream(1, 0, 1) != nil }, a)
	w.pollUntil("a wake-up for a stream", func() bool { return len(b.woken) > 0 }, a)
}

func checkWakeOnRoom(w *world) {
	a, b := w.pair()
	var sent []frame
	w.armed(a, func() { sent = append(sent, w.fill(a, b, a.limits(1).Eager)...) })
	w.pollUntil("a wake-up for room", func() bool { return len(a.woken) > 0 }, b)
	w.expect(a, b, sent...)
}

func checkWakeOnDeath(w *world) {
	a, b := w.pair()
	w.armed(a, func() {})
	b.close()
	a.awaitWake("the peer's end")
	a.sleepUntil("Failed", func() bool { return a.failures[1] != nil })
	w.armed(a, func() {}) // a dead peer keeps nobody awake
}

// A ping-pong in which each side arms just as the other sends.
func checkNoLostWakeUp(w *world) {
	rounds := 3000
	if testing.Short() {
		rounds = 500
	}
	w.pair()
	f := newFrame(0, 8, 0)
	w.concurrently(func(r *rank) {
		peer := 1 - r.id
		for turn := 0; turn < 2*rounds && !w.Failed(); turn++ {
			for range rand.N(64) {
				cpu.Pause()
			}
			if turn%2 == r.id {
				r.sleepUntil("room", func() bool { return r.send(peer, f) })
			} else if r.sleepUntil("the ball", func() bool { return len(r.frames[peer]) > 0 }) {
				r.compare(peer, []frame{f})
			}
		}
		r.poll()
	})
}
