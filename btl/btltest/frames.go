package btltest

import (
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

// checkLimits checks that the limits are usable, and that connecting changes neither the limits nor
// the endpoint.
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
	w.connectedPair()
	if a.transport.Endpoint(1) != endpoint {
		w.Error("Endpoint returned another endpoint for the same peer")
	}
	if now := endpoint.Limits(); now != limits {
		w.Errorf("limits changed from %+v to %+v", limits, now)
	}
}

// checkEverySize sends frames with many sizes of header and body, to a receiver that never asks for
// an endpoint.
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

// checkBackPressure checks that Send refuses a frame when the receiver does not poll, and that
// exactly the accepted frames arrive.
func checkBackPressure(w *world) {
	a, b := w.connectedPair()
	eager := a.limits(1).Eager
	for _, size := range []int{eager, min(eager, 200), eager / 3} {
		var sent []frame
		w.until("an idle endpoint to take a frame", func() bool { // its credits may still be on their way back
			sent = w.sendUntilRefused(a, b, size)
			return len(sent) > 0
		})
		w.expect(a, b, sent...)
		w.pollBriefly()
		b.checkFrames(0, nil) // the refused frame left no trace
	}
}

// checkLoneFrame checks that a frame outside a burst arrives though its sender does not poll again.
func checkLoneFrame(w *world) {
	a, b := w.ranks[0], w.ranks[1]
	for i := range 20 { // the first also brings the connection
		time.Sleep(2 * time.Millisecond)
		f := newFrame(i, 16, min(8, a.limits(1).Eager))
		w.until("room for a frame", func() bool { return a.send(1, f) })
		w.pollUntil("a frame whose sender does not poll", func() bool { return len(b.frames[0]) > 0 }, b)
		b.checkFrames(0, []frame{f})
	}
}

// sendBurst sends up to limit short frames without polling, and returns those that were accepted.
func sendBurst(from, to *rank, limit int) (sent []frame) {
	for len(sent) < limit {
		f := newFrame(len(sent), 16, 0)
		accepted := from.send(to.id, f)
		if !accepted {
			break
		}
		sent = append(sent, f)
	}
	return sent
}

// checkBurst checks that one Poll, or a successful Arm, sends the frames that a burst has held
// back.
func checkBurst(w *world) {
	a, b := w.connectedPair()
	for _, flush := range []func(){
		func() { a.poll() },
		func() {
			for !a.arm() {
				a.poll()
			}
		},
	} {
		sent := sendBurst(a, b, 100)
		flush()
		w.pollUntil("the tail of a burst", func() bool { return len(b.frames[0]) >= len(sent) }, b)
		b.checkFrames(0, sent)
		a.poll()
	}
}

// checkStoppingEarly has the handler ask every Poll to return early. The frames that a Poll leaves
// behind must keep the receiver from sleeping.
func checkStoppingEarly(w *world) {
	a, b := w.connectedPair()
	b.stopEarly = true
	sent := sendBurst(a, b, 50)
	a.poll()
	b.sleepUntil("frames left behind", func() bool { return len(b.frames[0]) >= len(sent) })
	b.checkFrames(0, sent)
}

// checkFairness has two ranks flood a receiver. A third rank's frame must still arrive, even if
// every Poll is asked to return early.
func checkFairness(w *world) {
	receiver, quiet, flooders := w.ranks[0], w.ranks[2], []*rank{w.ranks[1], w.ranks[3]}
	for _, r := range w.ranks[1:] {
		w.connect(r, receiver)
	}
	f := newFrame(1, 8, 0)
	for _, receiver.stopEarly = range []bool{false, true} {
		polls := 0
		flood := func() {
			for _, r := range flooders {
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
			polls++
			if polls > 1000 {
				w.Fatalf("rank 2's frame was not delivered in %d polls", polls)
			}
			flood()
			return len(receiver.frames[quiet.id]) > 0
		}, quiet, receiver)
		receiver.checkFrames(quiet.id, []frame{f})
	}
}

// checkAllAtOnce has every rank connect to every other at the same time, and send it a frame.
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
				if !sent {
					sent = r.send(peer, greeting(r.id, peer))
				}
				return sent
			})
		}
		w.pollUntilAllFinish(r, &sending)
	})
	for _, from := range w.ranks {
		for _, to := range w.ranks {
			if from != to {
				w.expect(from, to, greeting(from.id, to.id))
			}
		}
	}
}
