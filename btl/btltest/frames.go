package btltest

import (
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

func checkLimits(w *world) {
	a := w.ranks[0]
	endpoint := a.transport.Endpoint(1)
	limits := endpoint.Limits()
	if limits.Eager < 0 || limits.Fragment < 1 || limits.StreamDepth < 1 {
		w.Errorf("unusable limits: %+v", limits)
	}
	if _, ok := endpoint.(btl.RDMA); ok && (limits.RDMAChunk < 1 || limits.RDMADepth < 1) {
		w.Errorf("unusable RDMA limits: %+v", limits)
	}
	w.pair()
	if a.transport.Endpoint(1) != endpoint {
		w.Error("Endpoint returned another endpoint for the same peer")
	}
	if now := endpoint.Limits(); now != limits {
		w.Errorf("limits changed from %+v to %+v", limits, now)
	}
}

// The receiver never asks for an endpoint here.
func checkEverySize(w *world) {
	a, b := w.ranks[0], w.ranks[1]
	var sent []frame
	for i, size := range sizesUpTo(a.limits(1).Eager) {
		for _, headerSize := range []int{1, 1 + i%btl.MaxHeader, 1 + i*7%btl.MaxHeader, btl.MaxHeader} {
			f := newFrame(len(sent), headerSize, size)
			w.until("room for a frame", func() bool { return a.send(1, f) })
			sent = append(sent, f)
		}
	}
	w.expect(a, b, sent...)
}

func checkBackPressure(w *world) {
	a, b := w.pair()
	eager := a.limits(1).Eager
	for _, size := range []int{eager, min(eager, 200), eager / 3} {
		var sent []frame
		w.until("an idle endpoint to take a frame", func() bool { // its credits may still be on their way back
			sent = w.fill(a, b, size)
			return len(sent) > 0
		})
		w.expect(a, b, sent...)
		w.linger()
		b.compare(0, nil) // the refused frame left no trace
	}
}

func checkLoneFrame(w *world) {
	a, b := w.ranks[0], w.ranks[1]
	for i := range 20 { // the first also brings the connection
		time.Sleep(2 * time.Millisecond)
		f := newFrame(i, 16, min(8, a.limits(1).Eager))
		w.until("room for a frame", func() bool { return a.send(1, f) })
		w.pollUntil("a frame whose sender does not poll", func() bool { return len(b.frames[0]) > 0 }, b)
		b.compare(0, []frame{f})
	}
}

func checkBurst(w *world) {
	a, b := w.pair()
	for _, flush := range []func(){
		func() { a.poll() },
		func() {
			for !a.arm() {
				a.poll()
			}
		},
	} {
		var sent []frame
		for f := newFrame(0, 16, 0); len(sent) < 100 && a.send(1, f); f = newFrame(len(sent), 16, 0) {
			sent = append(sent, f)
		}
		flush()
		w.pollUntil("the tail of a burst", func() bool { return len(b.frames[0]) >= len(sent) }, b)
		b.compare(0, sent)
		a.poll()
	}
}

// Frames that a Poll leaves behind on the handler's hint must keep the receiver awake.
func checkStoppingEarly(w *world) {
	a, b := w.pair()
	b.satisfied = true
	var sent []frame
	for f := newFrame(0, 16, 0); len(sent) < 50 && a.send(1, f); f = newFrame(len(sent), 16, 0) {
		sent = append(sent, f)
	}
	a.poll()
	b.sleepUntil("frames left behind", func() bool { return len(b.frames[0]) >= len(sent) })
	b.compare(0, sent)
}

// Two ranks keep the receiver's queues from ever running dry, and a third must
// still be heard, even if every Poll is asked to return early.
func checkFairness(w *world) {
	receiver, quiet, loud := w.ranks[0], w.ranks[2], []*rank{w.ranks[1], w.ranks[3]}
	for _, r := range w.ranks[1:] {
		w.connect(r, receiver)
	}
	f := newFrame(1, 8, 0)
	for _, receiver.satisfied = range []bool{false, true} {
		polls := 0
		flood := func() {
			for _, r := range loud {
				for range 256 {
					r.send(0, f)
				}
				r.poll()
				receiver.frames[r.id] = nil
			}
		}
		flood()
		w.pollUntil("room for a frame", func() bool { return quiet.send(0, f) }, quiet)
		w.pollUntil("the quiet rank's frame", func() bool {
			if polls++; polls > 1000 {
				w.Fatalf("rank 2 went unheard for %d polls", polls)
			}
			flood()
			return len(receiver.frames[quiet.id]) > 0
		}, quiet, receiver)
		receiver.compare(quiet.id, []frame{f})
	}
}

func checkAllAtOnce(w *world) {
	greeting := func(from, to int) frame { return newFrame(from*len(w.ranks)+to, 24, 0) }
	var sending atomic.Int32
	sending.Store(int32(len(w.ranks)))
	w.concurrently(func(r *rank) {
		for peer := range w.ranks {
			if peer != r.id {
				r.transport.Endpoint(peer)
			}
		}
		for peer := range w.ranks {
			sent := peer == r.id
			r.sleepUntil("a connection", func() bool {
				sent = sent || r.send(peer, greeting(r.id, peer))
				return sent
			})
		}
		w.serveOthers(r, &sending)
	})
	for _, from := range w.ranks {
		for _, to := range w.ranks {
			if from != to {
				w.expect(from, to, greeting(from.id, to.id))
			}
		}
	}
}
