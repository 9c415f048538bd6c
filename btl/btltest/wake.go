package btltest

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// armUntilAsleep polls and arms r until r stays asleep for a moment, so that the next wake-up is
// caused by what the test does next. It calls prepare before each Arm.
func (w *world) armUntilAsleep(r *rank, prepare func()) {
	w.Helper()
	w.pollUntil("an idle rank to stay asleep", func() bool {
		prepare()
		if idle := r.arm(); !idle {
			return false
		}
		time.Sleep(5 * time.Millisecond)
		return len(r.woken) == 0
	}, r)
}

// checkWakeOnArrival checks that a frame, and a stream, wake an armed receiver.
func checkWakeOnArrival(w *world) {
	a, b := w.ranks[0], w.ranks[1]
	for i := range 3 { // the first also brings the connection
		w.armUntilAsleep(b, func() {})
		f := newFrame(i, 8, 0)
		w.pollUntil("room for a frame", func() bool {
			select {
			case <-b.woken: // setting up may need b's help
				w.armUntilAsleep(b, func() {})
			default:
			}
			return a.send(1, f)
		}, a)
		b.awaitWake("a frame")
		w.expect(a, b, f)
	}
	w.armUntilAsleep(b, func() {})
	w.pollUntil("room for a stream", func() bool { return a.stream(1, 0, 1) != nil }, a)
	w.pollUntil("a wake-up for a stream", func() bool { return len(b.woken) > 0 }, a)
}

// checkWakeOnRoom checks that a sender whose frame was refused is woken when there is room again.
func checkWakeOnRoom(w *world) {
	a, b := w.connectedPair()
	var sent []frame
	w.armUntilAsleep(a, func() { sent = append(sent, w.sendUntilRefused(a, b, a.limits(1).Eager)...) })
	w.pollUntil("a wake-up for room", func() bool { return len(a.woken) > 0 }, b)
	w.expect(a, b, sent...)
}

// checkWakeOnDeath checks that a peer's Close wakes an armed rank.
func checkWakeOnDeath(w *world) {
	a, b := w.connectedPair()
	w.armUntilAsleep(a, func() {})
	b.close()
	a.awaitWake("the peer's end")
	a.sleepUntil("Failed", func() bool { return a.failures[1] != nil })
	w.armUntilAsleep(a, func() {}) // a dead peer keeps nobody awake
}

// checkNoLostWakeUp runs a ping-pong in which each side arms at about the moment that the other
// sends. A random pause varies the timing.
func checkNoLostWakeUp(w *world) {
	rounds := 3000
	if testing.Short() {
		rounds = 500
	}
	w.connectedPair()
	f := newFrame(0, 8, 0)
	w.concurrently(func(r *rank) {
		peer := 1 - r.id
		for turn := 0; turn < 2*rounds && !w.Failed(); turn++ {
			for range rand.N(64) {
				cpu.Pause()
			}
			if turn%2 == r.id {
				r.sleepUntil("room", func() bool { return r.send(peer, f) })
				continue
			}
			arrived := r.sleepUntil("the peer's frame", func() bool { return len(r.frames[peer]) > 0 })
			if arrived {
				r.checkFrames(peer, []frame{f})
			}
		}
		r.poll()
	})
}
