package btltest

import (
	"errors"
	"time"
)

var errDropped = errors.New("dropped by the test")

// startManyStreams leaves streams in flight in both directions, some of them half done.
func startManyStreams(a, b *rank) {
	for range 2 {
		for _, side := range [][2]*rank{{a, b}, {b, a}} {
			from, to := side[0], side[1]
			from.poll()
			limits := from.limits(to.id)
			for i := range 8 * limits.StreamDepth {
				from.stream(to.id, i, limits.Fragment)
			}
		}
	}
}

// checkDrop drops a peer while streams are in flight. Both sides must report the failure, the
// dropping side with the first cause given, and a third rank must be unaffected.
func checkDrop(w *world) {
	a, b := w.connectedPair()
	bystander := w.ranks[2]
	w.connect(a, bystander)
	startManyStreams(a, b)
	a.transport.Endpoint(1).Drop(errDropped)
	a.transport.Endpoint(1).Drop(errors.New("a second cause"))
	a.sleepUntil("Failed after Drop", func() bool { return a.failures[1] != nil })
	if !errors.Is(a.failures[1], errDropped) {
		w.Errorf("Failed reports %v, not the cause given to Drop", a.failures[1])
	}
	b.sleepUntil("Failed after the peer's Drop", func() bool { return b.failures[0] != nil })

	// After Failed, no call on the endpoint may cause another event.
	b.transport.Endpoint(0).Drop(errDropped)
	a.send(1, newFrame(0, 8, 0))
	if op := a.stream(1, 0, 1); op != nil {
		w.Error("Stream accepted a frame after Failed, so its Done must come too late or never")
	}
	w.pollBriefly()
	w.connect(a, bystander)
}

// checkEarlyDrop drops a peer before the connection to it is up.
func checkEarlyDrop(w *world) {
	a := w.ranks[0]
	a.transport.Endpoint(1).Drop(errDropped)
	a.sleepUntil("Failed after Drop", func() bool { return a.failures[1] != nil })
	if !errors.Is(a.failures[1], errDropped) {
		w.Errorf("Failed reports %v, not the cause given to Drop", a.failures[1])
	}
	// The connection may still be made. If so, the peer must see it end.
	w.ranks[1].transport.Endpoint(0)
	w.until("the peer to notice", func() bool { return w.ranks[1].failures[0] != nil })
	w.pollBriefly()
}

// checkFailedComesLast checks that frames sent before a Close are delivered before Failed. The
// frames are spaced out: a lone frame has left when Send returns, so each has arrived whole by the
// time its sender closes.
func checkFailedComesLast(w *world) {
	a, b := w.connectedPair()
	b.stopEarly = true
	var sent []frame
	for i := range 5 {
		time.Sleep(2 * time.Millisecond)
		f := newFrame(i, 8, min(i*50, a.limits(1).Eager))
		accepted := a.send(1, f)
		if accepted {
			sent = append(sent, f)
		}
	}
	a.close()
	time.Sleep(10 * time.Millisecond)
	for range 2 { // a write that fails must not hide what has arrived
		b.send(0, newFrame(0, 8, 0))
	}
	b.sleepUntil("Failed", func() bool { return b.failures[0] != nil })
	b.checkFrames(0, sent)
	w.pollBriefly()
}

// checkCloseDuringStreams checks that a peer's Close ends the streams in flight before Failed.
func checkCloseDuringStreams(w *world) {
	a, b := w.connectedPair()
	startManyStreams(a, b)
	b.close()
	a.sleepUntil("Failed", func() bool { return a.failures[1] != nil })
	w.pollBriefly()
}

// checkPeerAlreadyClosed checks that connecting to a rank that has closed ends in Failed.
func checkPeerAlreadyClosed(w *world) {
	a := w.ranks[0]
	w.ranks[1].close()
	a.send(1, newFrame(0, 8, 0))
	a.sleepUntil("Failed", func() bool { return a.failures[1] != nil })
}

// checkCloseWhileConnecting closes ranks at different stages of connecting. The one rank that stays
// open must see each of the others fail.
func checkCloseWhileConnecting(w *world) {
	w.concurrently(func(r *rank) {
		for peer := range w.ranks {
			if peer != r.id {
				r.transport.Endpoint(peer)
			}
		}
		if r.id > 0 {
			time.Sleep(time.Duration(r.id-1) * 300 * time.Microsecond)
			r.close()
		}
	})
	survivor := w.ranks[0]
	for peer := 1; peer < len(w.ranks); peer++ {
		survivor.sleepUntil("Failed", func() bool { return survivor.failures[peer] != nil })
	}
}
