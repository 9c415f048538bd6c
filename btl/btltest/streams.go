package btltest

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/btl"
)

// streamAll streams one body of each size, seeded by its index, and checks that
// each is placed once with that size.
func (w *world) streamAll(from, to *rank, sizes []int) {
	w.Helper()
	ops := make([]*operation, len(sizes))
	for seed, size := range sizes {
		w.until("room for a stream", func() bool {
			ops[seed] = from.stream(to.id, seed, size)
			return ops[seed] != nil
		})
	}
	w.until("streams to end", func() bool {
		return len(to.placed) >= len(sizes) && len(from.inFlight) == 0 && len(to.inFlight) == 0
	})
	w.pollBriefly()
	from.checkSucceeded(ops...)
	to.checkSucceeded(to.placed...)
	slices.SortFunc(to.placed, func(a, b *operation) int { return a.seed - b.seed })
	for i, op := range to.placed {
		if op.seed != i || op.buf != nil && len(op.buf) != sizes[i] {
			w.Fatalf("stream %d of %d bytes was placed where stream %d was due", op.seed, len(op.buf), i)
		}
	}
}

// streamSizes returns the body sizes to stream: a spread up to the limit, and then enough of the
// longest to fill the pipeline twice.
func streamSizes(limits btl.Limits) []int {
	sizes := slices.DeleteFunc(sizesUpTo(limits.Fragment), func(n int) bool { return n == 0 })
	return append(sizes, slices.Repeat([]int{limits.Fragment}, 2*limits.StreamDepth)...)
}

// checkStream streams bodies of many sizes.
func checkStream(w *world) {
	w.streamAll(w.ranks[0], w.ranks[1], streamSizes(w.ranks[0].limits(1)))
}

// checkDiscard has the receiver discard every other body. The rest, and a later frame, must be
// intact.
func checkDiscard(w *world) {
	a, b := w.connectedPair()
	b.discard = func(seed int) bool { return seed%2 == 0 }
	w.streamAll(a, b, streamSizes(a.limits(1)))
	w.exchange(a, b, newFrame(1, 8, 0))
}

// checkMixedTraffic has every rank, on a goroutine of its own, send frames and streams of random
// sizes to every other, and sleep whenever it can.
func checkMixedTraffic(w *world) {
	const rounds, streamEvery = 400, 8
	size := len(w.ranks)
	sent := make([][]frame, size*size)
	streams := (size - 1) * rounds / streamEvery
	var sending atomic.Int32
	sending.Store(int32(size))
	w.concurrently(func(r *rank) {
		random := rand.New(rand.NewPCG(1, uint64(r.id)))
		upTo := func(limit int) int { return random.IntN(limit>>random.IntN(12) + 1) }
		for i := 0; i < rounds*(size-1) && !w.Failed(); i++ {
			peer, round := (r.id+1+i%(size-1))%size, i/(size-1)
			limits := r.limits(peer)
			f, streamSize := newFrame(i, 1+random.IntN(btl.MaxHeader), upTo(limits.Eager)), 1+upTo(limits.Fragment-1)
			sent[r.id*size+peer] = append(sent[r.id*size+peer], f)
			framed, streamed := false, round%streamEvery != 0
			r.sleepUntil("room", func() bool {
				if !framed {
					framed = r.send(peer, f)
				}
				if !streamed {
					streamed = r.stream(peer, i, streamSize) != nil
				}
				return framed && streamed
			})
		}
		w.pollUntilAllFinish(r, &sending)
	})
	for _, to := range w.ranks {
		w.until("streams to end", func() bool { return len(to.placed) == streams && len(to.inFlight) == 0 })
		to.checkSucceeded(to.placed...)
		for _, from := range w.ranks {
			w.expect(from, to, sent[from.id*size+to.id]...)
		}
	}
}
