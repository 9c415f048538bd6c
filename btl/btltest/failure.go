package btltest

import (
	"errors"
	"time"
)

var errDropped = errors.New("dropped by the test")

// saturate leaves streams in flight in both directions, some of them half done.
func saturate(a, b *rank) {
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

func checkDrop(w *world) {
	a, b := w.pair()
	bystander := w.ranks[2]
	w.connect(a, bystander)
	saturate(a, b)
	a.transport.Endpoint(1).Drop(errDropped)
	a.transport.Endpoint(1).Drop(errors.New("a second cause"))
	a.sleepUntil("Failed after Drop", func() bool { return a.failures[1] != nil })
	if !errors.Is(a.failures[1], errDropped) {
		w.Errorf("Failed reports %v, not the cause given to Drop", a.failures[1])
	}
	b.sleepUntil("Failed after the peer's Drop", func() bool { return b.failures[0] != nil })

	// Nothing more comes of a peer that has failed.
	b.transport.Endpoint(0).Drop(errDropped)
	a.send(1, newFrame(0, 8, 0))
	if a.stream(1, 0, 1) != nil {
		w.Error("Stream accepted a frame after Failed, so its Done must come too late or never")
	}
	w.linger()
	w.connect(a, bystander)
}

func checkEarlyDrop(w *world) {
	a := w.ranks[0]
	a.transport.Endpoint(1).Drop(errDropped)
	a.sleepUntil("Failed after Drop", func() bool { return a.failures[1] != nil })
	if !errors.Is(a.failures[1], errDropped) {
		w.Errorf("Failed reports %v, not the cause given to Drop", a.failures[1])
	}
	// The connection may still come about. If so, the peer must see it end.
	w.ranks[1].transport.Endpoint(0)
	w.until("the peer to notice", func() bool { return w.ranks[1].failures[0] != nil })
	w.linger()
}

// Lone frames have left when Send returns, so they have arrived whole by the
// time that their sender closes.
func checkFailedComesLast(w *world) {
	a, b := w.pair()
	b.satisfied = true
	var sent []frame
	for i := range 5 {
		time.Sleep(2 * time.Millisecond)
		if f := newFrame(i, 8, min(i*50, a.limits(1).Eager)); a.send(1, f) {
			sent = append(sent, f)
		}
	}
	a.close()
	time.Sleep(10 * time.Millisecond)
	for range 2 { // a write that fails must not hide what has arrived
		b.send(0, newFrame(0, 8, 0))
	}
	b.sleepUntil("Failed", func() bool { return b.failures[0] != nil })
	b.compare(0, sent)
	w.linger()
}

func checkCloseDuringStreams(w *world) {
	a, b := w.pair()
	saturate(a, b)
	b.close()
	a.sleepUntil("Failed", func() bool { return a.failures[1] != nil })
	w.linger()
}

func checkPeerAlreadyClosed(w *world) {
	a := w.ranks[0]
	w.ranks[1].close()
	a.send(1, newFrame(0, 8, 0))
	a.sleepUntil("Failed", func() bool { return a.failures[1] != nil })
}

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
