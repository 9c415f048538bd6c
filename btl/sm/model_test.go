//go:build tso

package sm

import (
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu/tso"
	"github.com/gorun-mpi/mpi/mpool"
)

// These tests check the handshakes in wake.go. They run the transport's own code in every order
// that a processor with store buffers allows. Each rank is a thread of the model, and a lost
// wake-up leaves a thread asleep for ever, which the model reports as a deadlock.

// Lengths of bodies, by where they go.
const (
	inSlot  = 8
	inSlots = 128
	inBlock = 256
)

// A sleeper is a rank that sleeps as soon as Arm allows. It is its own handler, and counts frames.
type sleeper struct {
	*transport
	doorbell tso.Doorbell
	received int
}

// sleepers returns connected ranks with rings of 8 slots, and the given number of blocks each.
func sleepers(ranks, blocks int) (all []*sleeper) {
	var wake []func()
	for range ranks {
		s := new(sleeper)
		all = append(all, s)
		wake = append(wake, s.doorbell.Ring)
	}
	needs := mpool.Needs{EagerLimit: inBlock, FragmentSize: inBlock, RingBody: inSlots, RingMessages: 2, QueueDepth: 8, Fragments: blocks}
	for rank, t := range onGoHeap(needs, wake...) {
		all[rank].transport = t
	}
	return all
}

func (s *sleeper) Frame(int, []byte, []byte) bool          { s.received++; return true }
func (s *sleeper) Place(int, []byte, int) ([]byte, btl.Op) { s.received++; return nil, 0 }
func (s *sleeper) Done(btl.Op, error)                      {}
func (s *sleeper) Failed(_ int, err error)                 { panic(err) }

// waitUntil polls, arms and sleeps, as the progress engine does, until done returns true.
func (s *sleeper) waitUntil(done func() bool) {
	for {
		events := s.Poll(s)
		if done() {
			return
		}
		if events > 0 {
			continue
		}
		idle := s.Arm()
		if idle {
			s.doorbell.Sleep()
		}
	}
}

func (s *sleeper) receive(total int) { s.waitUntil(func() bool { return s.received == total }) }

func (s *sleeper) trySend(to, n int) bool { return s.endpoint(to).Send([]byte{1}, make([]byte, n)) }

// send sends a body of n bytes, and waits for room if need be.
func (s *sleeper) send(to, n int) {
	if !s.trySend(to, n) {
		s.waitUntil(func() bool { return s.trySend(to, n) })
	}
}

// fill sends bodies of n bytes until one is refused, and returns how many were accepted.
func (s *sleeper) fill(to, n int) (sent int) {
	for s.trySend(to, n) {
		sent++
	}
	return sent
}

func threads(all ...func()) tso.Program { return tso.Program{Threads: all} }

// waysToSend covers every path by which a frame is published.
var waysToSend = map[string]func(s *sleeper, to int){
	"in a slot":  func(s *sleeper, to int) { s.send(to, inSlot) },
	"in slots":   func(s *sleeper, to int) { s.send(to, inSlots) },
	"in a block": func(s *sleeper, to int) { s.send(to, inBlock) },
	"streamed":   func(s *sleeper, to int) { s.endpoint(to).Stream([]byte{1}, make([]byte, inSlots), 0) },
	"packed":     func(s *sleeper, to int) { s.endpoint(to).Pack([]byte{1}, 1, inSlots, bodySource{}) },
}

func TestModelFramesWakeTheirReader(t *testing.T) {
	for name, send := range waysToSend {
		t.Run(name, func(t *testing.T) {
			tso.Verify(t, func() tso.Program {
				r := sleepers(2, 8)
				return threads(func() { send(r[0], 1); send(r[0], 1) }, func() { r[1].receive(2) })
			})
		})
	}
}

func TestModelPingPong(t *testing.T) {
	tso.Verify(t, func() tso.Program {
		r := sleepers(2, 2)
		return threads(func() { r[0].send(1, inSlot); r[0].receive(1) }, func() { r[1].receive(1); r[1].send(0, inSlot) })
	})
}

func TestModelTwoWritersShareAWakeUp(t *testing.T) {
	tso.Verify(t, func() tso.Program {
		r := sleepers(3, 2)
		return threads(func() { r[0].receive(2) }, func() { r[1].send(0, inSlot) }, func() { r[2].send(0, inSlot) })
	})
}

func TestModelAFrameIsFoundInARingThatIsSwept(t *testing.T) {
	for name, send := range waysToSend {
		t.Run(name, func(t *testing.T) {
			tso.Verify(t, func() tso.Program {
				r := sleepers(2, 8)
				r[1].sweepIdleRings() // clears active, so that the next sweep finds the ring idle
				return threads(func() { send(r[0], 1) }, func() { r[1].sweepIdleRings(); r[1].receive(1) })
			})
		})
	}
}

func TestModelRoomWakesTheWriter(t *testing.T) {
	for lacking, n := range map[string]int{"a slot": inSlot, "several": inSlots, "a block": inBlock} {
		t.Run(lacking, func(t *testing.T) {
			tso.Verify(t, func() tso.Program {
				r := sleepers(2, 2)
				r[0].fill(1, n)
				return threads(func() { r[0].send(1, n) }, func() { r[1].Poll(r[1]) })
			})
		})
	}
}

func TestModelRoomFromAThirdRankWakesTheWriter(t *testing.T) {
	tso.Verify(t, func() tso.Program {
		r := sleepers(4, 2)
		r[0].fill(1, inBlock)
		r[0].fill(2, inBlock) // rank 2 never reads
		return threads(func() { r[0].send(3, inBlock) }, func() { r[1].Poll(r[1]) })
	})
}

// The writer waits for room, and then the reader for the frame.
func TestModelBothSidesSleep(t *testing.T) {
	tso.Verify(t, func() tso.Program {
		r := sleepers(2, 2)
		sent := r[0].fill(1, inBlock)
		return threads(func() { r[0].send(1, inBlock) }, func() { r[1].receive(sent + 1) })
	})
}

// A rank whose every RequestWake was granted sleeps until it is woken. So a peer that arms and
// calls WakePeers must either make a request fail, or wake the rank.
func TestModelRequestWakeNeverMissesAnArmedPeer(t *testing.T) {
	for requests := 1; requests <= 3; requests++ {
		tso.Verify(t, func() tso.Program {
			r := sleepers(2, 2)
			return threads(func() {
				for range requests {
					granted := r[0].RequestWake()
					if !granted {
						return
					}
				}
				r[0].doorbell.Sleep()
			}, func() {
				r[1].Arm()
				r[1].WakePeers()
			})
		})
	}
}
