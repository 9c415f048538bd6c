package pml

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"testing"
)

const leastLimit, defaultLimit = 64 << 10, 64 << 20

func TestUnexpectedMessagesAreBounded(t *testing.T) {
	const limit, messages = 64 << 10, 1000
	w := newWorld(t, 3, 1, Config{UnexpectedLimit: limit})
	var sends [3][]ID
	for i := range 2 * messages {
		sends[1+i%2] = append(sends[1+i%2], w.ranks[1+i%2].Send(Envelope{}, plain(payload(200, i)), false))
	}
	w.runUntilIdle()
	library := Buffer{Type: &Type{Size: 1, Label: Label{1}}}
	send, receive := w.ranks[1].Send(Envelope{Context: 1}, library, false), w.ranks[0].Receive(Envelope{1, 1, 0}, library)
	w.runUntilIdle()
	w.take(1, send) // the library's traffic gets past
	w.take(0, receive)

	in := make([]byte, 200)
	for i := range 2 * messages {
		id := w.ranks[0].Receive(Envelope{Peer: int32(1 + i%2)}, plain(in))
		w.runUntilIdle()
		if err := w.take(0, id).Err; err != nil || !bytes.Equal(in, payload(200, i)) {
			t.Fatalf("message %d is wrong", i)
		}
		w.take(1+i%2, sends[1+i%2][i/2])
	}
	if peak := w.ranks[0].counters.UnexpectedPeakBytes; peak > limit || peak < limit/2 {
		t.Errorf("held %d bytes, with a limit of %d", peak, limit)
	}
	w.checkNothingLeaks()
}

// checkBound checks that no rank ever held more than limit bytes.
func (w *world) checkBound(limit int) {
	w.Helper()
	for rank, p := range w.ranks {
		if peak := p.counters.UnexpectedPeakBytes; peak > uint64(limit) {
			w.Fatalf("rank %d held %d bytes, with a limit of %d", rank, peak, limit)
		}
	}
}

func TestAReceiveFindsTheLastOfManySends(t *testing.T) {
	sends := 70_000 // more announcements than the default limit has room for
	if testing.Short() {
		sends = 1000
	}
	for _, limit := range []int{leastLimit, defaultLimit} {
		w, out, in := newWorld(t, 2, 1, Config{UnexpectedLimit: limit}), payload(sends+300, 1), make([]byte, 300)
		for tag := range sends {
			w.ranks[0].Abandon(w.ranks[0].Send(Envelope{0, 1, int32(tag)}, plain(out[tag:][:len(in)]), false))
		}
		w.runUntilIdle()
		for tag := sends - 1; tag >= 0; tag-- {
			id := w.ranks[1].Receive(Envelope{0, 0, int32(tag)}, plain(in))
			w.runUntilIdle()
			if err := w.take(1, id).Err; err != nil || !bytes.Equal(in, out[tag:][:len(in)]) {
				t.Fatalf("message %d is wrong", tag)
			}
		}
		if w.Frames > 10*sends {
			t.Errorf("%d messages took %d frames", sends, w.Frames)
		}
		w.checkBound(limit)
		w.checkNothingLeaks()
	}
}

// exchange has each rank send to the ranks that to lists, and then receive from those that from
// lists.
func (w *world) exchange(context uint64, to, from func(rank int) []int) {
	w.Helper()
	ids, words := make([][]ID, len(w.ranks)), Buffer{Bytes: make([]byte, 8), Type: &byteType}
	for rank, p := range w.ranks {
		for _, peer := range to(rank) {
			ids[rank] = append(ids[rank], p.Send(Envelope{Context: context, Peer: int32(peer)}, words, false))
		}
	}
	w.runUntilIdle()
	for rank, p := range w.ranks {
		for _, peer := range from(rank) {
			ids[rank] = append(ids[rank], p.Receive(Envelope{Context: context, Peer: int32(peer)}, words))
		}
	}
	w.runUntilIdle()
	for rank := range ids {
		for _, id := range ids[rank] {
			if err := w.take(rank, id).Err; err != nil {
				w.Fatalf("rank %d: %v", rank, err)
			}
		}
	}
}

// The ranks pass messages round a ring, and then all send to rank 0 at once.
func TestSparseTrafficAtAnySize(t *testing.T) {
	// Each PML has a table of peers that it barely touches. The collector would read it all.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for _, job := range []struct{ size, limit int }{{12, leastLimit}, {300, leastLimit}, {20_000, defaultLimit}} {
		t.Run(fmt.Sprint(job.size), func(t *testing.T) {
			if job.size > 1000 && testing.Short() {
				t.Skip("takes a gigabyte under the race detector")
			}
			w := newPackingWorld(t, job.size, 1, Config{UnexpectedLimit: job.limit})
			everyone := make([]int, job.size)
			for rank := range everyone {
				everyone[rank] = job.size - 1 - rank
			}
			for range 3 {
				w.exchange(libraryLane,
					func(rank int) []int { return []int{(rank + 1) % job.size} },
					func(rank int) []int { return []int{(rank + job.size - 1) % job.size} })
				w.exchange(libraryLane,
					func(int) []int { return []int{0} },
					func(rank int) []int { return everyone[:job.size*(1-min(rank, 1))] })
			}
			w.checkBound(job.limit)
			w.checkNothingLeaks()
		})
	}
}

func TestIdleCreditComesBack(t *testing.T) {
	const size = 100
	w := newWorld(t, size, 1, Config{UnexpectedLimit: leastLimit})
	for rank := 1; rank < size; rank++ {
		send := w.ranks[rank].Send(Envelope{}, plain(make([]byte, 200)), false)
		for range 2 { // a first message that finds the credit lent out may go as an announcement
			w.runUntilIdle()
			w.ranks[0].Abandon(w.ranks[0].Receive(Envelope{Peer: int32(rank)}, plain(make([]byte, 200))))
			w.runUntilIdle()
			w.take(rank, send)
			send = w.ranks[rank].Send(Envelope{}, plain(make([]byte, 200)), false)
		}
		w.runUntilIdle()
		if !w.ranks[rank].Complete(send) {
			t.Fatalf("rank %d has no credit, though rank 0 holds nothing else", rank)
		}
		w.take(rank, send)
		w.ranks[0].Abandon(w.ranks[0].Receive(Envelope{Peer: int32(rank)}, plain(make([]byte, 200))))
	}
	w.checkNothingLeaks()
}

func TestPollingProbesCostTheSenderNothing(t *testing.T) {
	w := newWorld(t, 2, 1, Config{UnexpectedLimit: leastLimit})
	for range 1000 {
		w.ranks[0].Send(Envelope{Peer: 1}, plain(nil), true)
	}
	w.runUntilIdle()
	before := w.Frames
	for i := range 1000 {
		if w.probeOnce(1, Envelope{0, AnyPeer, int32(1 + i%2)}) {
			t.Fatal("found a message that was never sent")
		}
		w.runUntilIdle()
	}
	if frames := w.Frames - before; frames > 4 {
		t.Errorf("probing for two tags took %d frames", frames)
	}
	w.checkBound(leastLimit)
}

// probeOnce is a probe that does not wait.
func (w *world) probeOnce(rank int, from Envelope) (found bool) {
	p := w.ranks[rank]
	id := p.Claim(from, &byteType, -1)
	p.Cancel(id)
	result, _, _ := p.Claimed(id)
	return result.Err == nil
}

// Each proposal takes a round trip, so on a slow network a receive can wait for longer
// than it takes to report a stall.
func TestSearchingABacklogIsNoStall(t *testing.T) {
	const sends = 1000
	w := newWorld(t, 2, 1, Config{UnexpectedLimit: leastLimit})
	moves := func() uint64 { return w.ranks[0].Usage().Moves + w.ranks[1].Usage().Moves }
	for tag := range int32(sends) {
		w.ranks[0].Send(Envelope{0, 1, tag}, plain(nil), true)
	}
	id := w.ranks[1].Receive(Envelope{0, 0, sends - 1}, plain(nil))
	w.runUntilIdle()
	w.take(1, id)
	searched := moves()
	if searched < sends/2 {
		t.Errorf("a search through %d sends counted as %d moves", sends, searched)
	}
	for range 10 {
		w.ranks[1].Receive(Envelope{0, AnyPeer, sends}, plain(nil))
		w.probeOnce(1, Envelope{0, 0, sends + 1})
		w.runUntilIdle()
	}
	if more := moves() - searched; more != 0 {
		t.Errorf("waiting for messages that were never sent counted as %d moves", more)
	}
}
