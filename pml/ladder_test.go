package pml

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/simnet"
)

// fivePieces is a message length that takes five of simnet's RDMA chunks.
const fivePieces = 4500

// transfer sends one message from rank 0 to rank 1, and returns what carried it.
func (w *world) transfer() Usage {
	w.Helper()
	out, in := payload(fivePieces, 1), make([]byte, fivePieces)
	send, receive := w.ranks[0].Send(Envelope{Peer: 1}, plain(out), false), w.ranks[1].Receive(Envelope{}, plain(in))
	w.runUntilIdle()
	if err := errors.Join(w.take(0, send).Err, w.take(1, receive).Err); err != nil || !bytes.Equal(in, out) {
		w.Fatalf("the message is wrong (%v)", err)
	}
	w.checkNothingLeaks()
	u := w.ranks[1].Usage()
	if by := u.Total().Received; by[Get].Bytes+by[Put].Bytes+by[Send].Bytes != fivePieces {
		w.Fatalf("some bytes were on two rungs, or none: %+v", by)
	}
	return u
}

// Each call of the transport fails in turn: once, for a while, or from then on.
func TestFailEachRungAtEachFragment(t *testing.T) {
	for _, start := range []Protocol{Get, Put} {
		for _, fault := range []error{btl.ErrBusy, btl.ErrUnavailable} {
			for _, calls := range []int{1, 7, 1 << 30} {
				for first, faultInjected := 0, true; faultInjected; first++ {
					t.Run(fmt.Sprint(start, fault, calls, first), func(t *testing.T) {
						w, call := newWorld(t, 2, uint64(first), Config{Protocol: start}), 0
						w.Fault = func(simnet.Call) error {
							call++
							if first < call && call-first <= calls {
								return fault
							}
							return nil
						}
						w.transfer()
						faultInjected = call > first
					})
					faultInjected = faultInjected && !t.Failed()
				}
			}
		}
	}
}

func TestWhichRungCarriesIt(t *testing.T) {
	type faults = map[simnet.Call]error
	for name, test := range map[string]struct {
		start, want Protocol
		faults      faults
		counters    Counters
	}{
		"get":               {Get, Get, nil, Counters{}},
		"put":               {Put, Put, nil, Counters{}},
		"send":              {Send, Send, nil, Counters{}},
		"no get":            {Get, Put, faults{simnet.Get: btl.ErrUnavailable}, Counters{GetsUnavailable: 5}},
		"neither":           {Get, Send, faults{simnet.Get: btl.ErrUnavailable, simnet.Put: btl.ErrUnavailable}, Counters{GetsUnavailable: 5, PutsUnavailable: 5}},
		"get always busy":   {Get, Send, faults{simnet.Get: btl.ErrBusy}, Counters{RetriesExhausted: 5, Retries: 20}},
		"nothing registers": {Get, Send, faults{simnet.Register: btl.ErrBusy}, Counters{RetriesExhausted: 5, Retries: 20}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 2, 1, Config{Protocol: test.start})
			w.Fault = func(call simnet.Call) error { return test.faults[call] }
			u := w.transfer()
			u.UnexpectedPeakBytes = 0
			if u.Total().Received[test.want] != (Tally{1, fivePieces}) || u.Counters != test.counters {
				t.Errorf("got %+v and %+v", u.Total().Received, u.Counters)
			}
		})
	}
}

func TestDeathAtEveryStep(t *testing.T) {
	for _, start := range []Protocol{Get, Put, Send} {
		for step := range 120 {
			w, victim := newWorld(t, 2, uint64(step), Config{Protocol: start}), step%2
			out, in := payload(fivePieces, 1), make([]byte, fivePieces)
			ids := []ID{w.ranks[0].Send(Envelope{Peer: 1}, plain(out), false), w.ranks[1].Receive(Envelope{Peer: AnyPeer}, plain(in))}
			for i := range step {
				w.ranks[i%2].Progress()
			}
			w.kill(victim)
			w.runUntilIdle()
			if err := w.take(1-victim, ids[1-victim]).Err; !errors.Is(err, ErrPeerFailed) && (err != nil || !bytes.Equal(in, out)) {
				t.Fatalf("rung %d, step %d: %v, and the message is not whole", start, step, err)
			}
			w.checkNothingLeaks()
		}
	}
}
