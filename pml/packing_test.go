package pml

import (
	"bytes"
	"errors"
	"math"
	"testing"
)

const severalFrames = 3000

// halfSent returns a world in which rank 0 has sent only the first frames of a
// message, and rank 1 has taken those in.
func halfSent(t *testing.T, seed int, start func(p *PML, b Buffer) ID) (w *world, id ID, out []byte) {
	w, out = newPackingWorld(t, 2, uint64(seed), Config{}), payload(severalFrames, seed)
	warmUp := []ID{w.ranks[0].Send(Envelope{Peer: 1}, plain(out), false), w.ranks[1].Receive(Envelope{}, plain(make([]byte, len(out))))}
	w.runUntilIdle() // which brings credit
	w.take(0, warmUp[0])
	w.take(1, warmUp[1])
	id = start(w.ranks[0], plain(out))
	for w.Transport(1).Pending() {
		w.ranks[1].Progress()
	}
	if in := w.ranks[1].peers[0].incoming[programLane]; in.held == nil || in.arrived == in.length {
		t.Fatalf("the message is not half held: %+v", in)
	}
	return w, id, out
}

func TestAMessageThatHasHalfArrived(t *testing.T) {
	to := Envelope{Peer: 1}
	ordinary := func(p *PML, b Buffer) ID { return p.Send(to, b, false) }
	synchronous := func(p *PML, b Buffer) ID { return p.Send(to, b, true) }
	tracked := func(p *PML, b Buffer) ID {
		sent, delivered := p.SendTracked(to, b)
		p.Abandon(sent)
		return delivered
	}
	receive := func(room int) func(*world, ID, []byte) ID {
		return func(w *world, _ ID, in []byte) ID { return w.ranks[1].Receive(Envelope{}, plain(in[:room])) }
	}
	cancel := func(then func(*world, ID, []byte) ID) func(*world, ID, []byte) ID {
		return func(w *world, send ID, in []byte) ID {
			w.ranks[0].Cancel(send)
			return then(w, send, in)
		}
	}
	nothing, errEnded := func(*world, ID, []byte) ID { return 0 }, errors.New("ended")
	for name, test := range map[string]struct {
		start               func(*PML, Buffer) ID
		then                func(w *world, send ID, in []byte) (receive ID)
		sendErr, receiveErr error
		stored              int
	}{
		"is received":               {ordinary, receive(severalFrames), nil, nil, severalFrames},
		"is truncated early":        {tracked, receive(10), ErrTruncated, ErrTruncated, 10},
		"is truncated late":         {tracked, receive(severalFrames - 1), ErrTruncated, ErrTruncated, severalFrames - 1},
		"is too late to cancel":     {ordinary, cancel(receive(severalFrames)), nil, nil, severalFrames},
		"matches before a cancel":   {synchronous, cancel(receive(severalFrames)), nil, nil, severalFrames},
		"is cancelled, if it waits": {synchronous, cancel(nothing), ErrCancelled, nil, 0},
		"is discarded": {tracked, func(w *world, _ ID, _ []byte) ID {
			w.ranks[1].Discard(w.ranks[1].Claim(Envelope{}, &byteType, math.MaxInt))
			return 0
		}, ErrDiscarded, nil, 0},
		"is in an aborted context": {ordinary, func(w *world, _ ID, _ []byte) ID {
			w.ranks[1].AbortContext(0, AnyTag, errEnded)
			return 0
		}, nil, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range 20 {
				w, send, out := halfSent(t, seed, test.start)
				in := make([]byte, len(out))
				receive := test.then(w, send, in)
				w.runUntilIdle()
				if err := w.take(0, send).Err; !errors.Is(err, test.sendErr) {
					t.Fatalf("the send ended with %v", err)
				}
				if receive != 0 && !errors.Is(w.take(1, receive).Err, test.receiveErr) {
					t.Fatal("the receive ended otherwise")
				}
				clear(out[test.stored:])
				if !bytes.Equal(in, out) {
					t.Fatalf("the buffer does not hold the first %d bytes alone", test.stored)
				}
				w.checkNothingLeaks()
			}
		})
	}
}

func TestDeathInTheMiddleOfAnEagerMessage(t *testing.T) {
	for seed := range 40 {
		w, send, out := halfSent(t, seed, func(p *PML, b Buffer) ID { return p.Send(Envelope{Peer: 1}, b, seed%4 < 2) })
		ids, victim := []ID{send, w.ranks[1].Receive(Envelope{}, plain(make([]byte, len(out))))}, seed%2
		w.kill(victim)
		w.runUntilIdle()
		if err := w.take(1-victim, ids[1-victim]).Err; !errors.Is(err, ErrPeerFailed) {
			t.Fatalf("seed %d: %v", seed, err)
		}
		w.checkNothingLeaks()
	}
}

func TestAWaitingSenderSendsAndAComputingOneIsRead(t *testing.T) {
	for want, busyPolls := range map[Protocol]int{Send: busyPollLimit - 1, Get: math.MaxInt} {
		w := newPackingWorld(t, 2, 1, Config{})
		w.Waiting = func() bool {
			busyPolls--
			return busyPolls < 0
		}
		if u := w.transfer(); u.Total().Received[want] != (Tally{1, fivePieces}) {
			t.Errorf("want rung %d, got %+v", want, u.Total().Received)
		}
	}
}

func TestWhenAWaitingSenderPutsHalfOfAMessage(t *testing.T) {
	const length = 4 * pageSize
	got, split, sent := [3]int{length, 0, 0}, [3]int{length / 2, length / 2, 0}, [3]int{0, 0, length}
	for name, c := range map[string]struct {
		splitMin            int
		outShared, inShared bool
		want                [3]int
	}{
		"no SplitMin":        {want: sent},
		"below SplitMin":     {splitMin: length + 1, want: sent},
		"from SplitMin":      {splitMin: length, want: split},
		"both shared":        {outShared: true, inShared: true, want: split},
		"only source shared": {splitMin: length, outShared: true, want: got},
	} {
		out, in := payload(length, 1), make([]byte, length)
		w := newPackingWorld(t, 2, 1, Config{})
		w.Limits.SplitMin, w.Waiting = c.splitMin, func() bool { return true }
		w.Shared = func(buf []byte) bool {
			end := &buf[len(buf)-1]
			return c.outShared && end == &out[length-1] || c.inShared && end == &in[length-1]
		}
		send, receive := w.ranks[0].Send(Envelope{Peer: 1}, plain(out), false), w.ranks[1].Receive(Envelope{}, plain(in))
		w.runUntilIdle()
		if err := errors.Join(w.take(0, send).Err, w.take(1, receive).Err); err != nil || !bytes.Equal(in, out) {
			t.Fatalf("%s: the message is wrong (%v)", name, err)
		}
		w.checkNothingLeaks()
		u := w.ranks[1].Usage()
		by := u.Total().Received
		if moved := [3]int{int(by[Get].Bytes), int(by[Put].Bytes), int(by[Send].Bytes)}; moved != c.want {
			t.Errorf("%s: got, put and sent %v, want %v", name, moved, c.want)
		}
	}
}

// A send that lacks credit registers its buffer, to announce it. If there is no room
// for that, credit may come first, and the payload then leaves eagerly after all.
func TestAnEagerSendLeavesNoRegistration(t *testing.T) {
	for seed := range 50 {
		w := newWorld(t, 2, uint64(seed), Config{UnexpectedLimit: 64 << 10})
		sender, receiver, to := w.ranks[0], w.ranks[1], Envelope{Peer: 1}
		var sends []ID
		for len(sends) == 0 || !sender.peers[1].credits[payloadAccount(0)].refused || sender.Complete(sends[len(sends)-1]) {
			sends = append(sends, sender.Send(to, plain(payload(200, 0)), false))
			w.runUntilIdle()
		}
		for range w.Room + 1 {
			sends = append(sends, sender.Send(to, plain(payload(200, 0)), false))
		}
		for range sends {
			receiver.Abandon(receiver.Receive(Envelope{}, plain(make([]byte, 200))))
		}
		w.runUntilIdle()
		for _, id := range sends {
			w.take(0, id)
		}
		w.checkNothingLeaks()
	}
}
