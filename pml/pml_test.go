package pml

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/simnet"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

func TestCancelRacesWithMatching(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range 200 {
		w := newWorld(t, 2, uint64(seed), Config{})
		out, in := payload(1000, 1), make([]byte, 1000)
		send := w.ranks[0].Send(Envelope{Peer: 1}, plain(out), false)
		for i := range seed % 40 {
			w.ranks[i%2].Progress()
		}
		w.ranks[0].Cancel(send)
		for i := range seed % 7 {
			w.ranks[i%2].Progress()
		}
		receive := w.ranks[1].Receive(Envelope{}, plain(in))
		w.runUntilIdle()
		w.ranks[1].Cancel(receive)
		delivered := w.take(0, send).Err == nil
		if (w.take(1, receive).Err == nil) != delivered || bytes.Equal(in, out) != delivered {
			t.Fatalf("seed %d: the two sides disagree on whether it was delivered", seed)
		}
		outcomes[delivered]++
		w.checkNothingLeaks()
	}
	if len(outcomes) != 2 {
		t.Errorf("only one outcome was tried: %v", outcomes)
	}
}

func TestEndingAContextSparesEarlierTags(t *testing.T) {
	w, why := newWorld(t, 2, 1, Config{}), errors.New("ended")
	const last = 1<<31 - 1 // and 0 comes after it
	var sends, receives []ID
	for _, tag := range []int32{last - 1, last, 0} {
		sends = append(sends, w.ranks[0].Send(Envelope{2, 1, tag}, plain(make([]byte, 1000)), false))
	}
	w.runUntilIdle()
	for _, p := range w.ranks {
		first := p.Ban(2, last, why)
		second := p.Ban(2, 0, why)
		if !first || second {
			t.Error("only the first call should report a change")
		}
	}
	for _, tag := range []int32{last - 1, last, 0} {
		receives = append(receives, w.ranks[1].Receive(Envelope{2, 0, tag}, plain(make([]byte, 1000))))
	}
	w.runUntilIdle()
	for i, want := range []error{nil, why, why} {
		if s, r := w.take(0, sends[i]).Err, w.take(1, receives[i]).Err; !errors.Is(s, want) || !errors.Is(r, want) {
			t.Errorf("message %d: %v and %v, want %v", i, s, r, want)
		}
	}
	w.checkNothingLeaks()
}

// Whatever frames a peer sends, the worst that happens is that it fails.
func FuzzFrames(f *testing.F) {
	var space headerBuffer
	for kind := frameEager; kind < frameKinds; kind++ {
		for _, context := range []uint64{0, 1} {
			h := header{kind: kind, context: context, sender: 1, receiver: 2, length: 100, flags: flagHasKey}
			f.Add(bytes.Clone(h.encode(&space)), make([]byte, 64), kind == frameData)
		}
	}
	f.Fuzz(func(t *testing.T, raw, body []byte, streamed bool) {
		if len(raw) == 0 {
			return
		}
		w := newWorld(t, 2, 1, Config{Protocol: Send})
		p := w.ranks[0]
		w.Fault = func(simnet.Call) error { return btl.ErrUnavailable } // the network would panic at a made-up key
		ids := []ID{p.Send(Envelope{Peer: 1}, plain(make([]byte, 1000)), false), p.Receive(Envelope{0, 1, AnyTag}, plain(make([]byte, 1000)))}
		w.runUntilIdle()
		p.peers[1].loans[0] = loan{lent: 1000, unspent: 1000}
		if h := (*handler)(p); !streamed {
			h.Frame(1, raw, body)
		} else if dst, op := h.Place(1, raw, len(body)); dst != nil {
			h.Done(op, nil)
		}
		w.runUntilIdle()
		w.kill(1)
		w.runUntilIdle()
		for _, id := range ids {
			w.take(0, id)
		}
	})
}
