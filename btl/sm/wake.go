package sm

// Sleeping and waking, and why no wake-up is lost.
//
// A writer makes no system call for a reader that is polling. A reader that stops polling must
// therefore say so, with a flag in shared memory. As its peers see it, a rank is in one of three
// states:
//
//	state    asleep  meaning                                  left when
//	polling  0       it will call Poll or Arm again           it calls Arm
//	armed    1       it may sleep, if Arm returned true       it calls Poll, or a peer clears the flag
//	woken    0       a wake-up is on its way, on the socket   it calls Poll
//
// Only the peer whose swap clears asleep sends the wake-up, so many writers cost one system call.
// The wake-up is a byte, which stays in the socket until link.readWakeUps reads it and calls the
// wake function. So it does not matter whether it is sent before or after the rank really sleeps.
//
// Each incoming ring is in one of three states as well:
//
//	state     unpolled  doorbell bit  left when
//	polled    0         0             sweepIdleRings finds it idle
//	unpolled  1         0             the writer publishes a frame, and so rings the doorbell
//	flagged   0         1             Poll drains the doorbell, and polls the ring again
//
// The danger is that one side stops checking just as the other gives it work. Each such race is
// closed by the same handshake. The side that stops sets a flag and then checks for work once
// more; the other side stores the work and then checks the flag:
//
//	            the side that stops             the other side
//	            sets        then loads          stores            then loads
//	1. sleep    asleep      stamps, doorbell    stamp, doorbell   asleep
//	2. unpoll   unpolled    the next stamp      stamp             unpolled
//	3. room     wantsRoom   consumed            consumed          wantsRoom
//
// All these accesses are sequentially consistent: no load passes the store before it. (The writer
// stores a stamp with cpu.Publish, which ends in a fence.) Whichever of the two stores comes
// first is therefore seen by the other side's load. Either the side that stops finds the work and
// carries on, or the other side finds the flag and acts on it. Both may happen, which costs only a
// needless wake-up or doorbell.
//
//  1. Arm against notifyPeer. Arm checks only the polled rings. A frame in any other ring has
//     its doorbell bit set before the writer loads asleep, and Arm checks the doorbell too.
//  2. sweepIdleRings against notifyPeer. Either the ring stays polled, or the doorbell is rung.
//  3. Arm against reader.release, for a writer whose frame was refused. Arm sets asleep before
//     wantsRoom, so a reader that finds wantsRoom also finds the writer armed, unless it has been
//     woken or is polling again. A reader holds back no lent block after a batch, and never so
//     many slots that the longest frame would not fit; see newReader.
//
// The remaining sources of work are in this process. Arm checks the queued completions and
// failures itself, and a goroutine that posts to the mailbox calls wake afterwards. A peer that
// dies between clearing asleep and sending the wake-up ends its socket, which also posts there.
//
// model_test.go runs the three handshakes in every order that x86's store buffers allow.

import (
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// Arm implements btl.Transport. It sets asleep, and then checks every source of work once more
// (handshakes 1 and 3).
func (t *transport) Arm() bool {
	t.armed = true
	t.header.asleep.Store(1)
	if t.mailbox.Pending() || len(t.completions) > 0 || len(t.failing) > 0 || t.header.doorbellPending() {
		return false
	}
	for _, e := range t.polled {
		if _, arrived := e.link.in.peek(); arrived {
			return false
		}
	}
	// Ask each peer that may make room to wake this rank when it does. A peer that has already
	// consumed more leaves the list, and the caller must try its refused frames again.
	before := len(t.awaitingRoom)
	t.awaitingRoom = slices.DeleteFunc(t.awaitingRoom, func(e *endpoint) bool {
		control := e.link.out.control
		control.wantsRoom.Store(1)
		e.awaitingRoom = control.consumed.Load() == e.consumedSeen
		return !e.awaitingRoom
	})
	return len(t.awaitingRoom) == before
}

// markAwaitingRoom records that a refused frame may fit once this peer has consumed more than it
// had at the last reclaim. Arm then asks the peer for a wake-up.
func (e *endpoint) markAwaitingRoom() {
	if !e.awaitingRoom {
		e.awaitingRoom = true
		e.consumedSeen = e.link.out.reclaimed
		e.transport.awaitingRoom = append(e.transport.awaitingRoom, e)
	}
}

// notifyPeer makes sure that the peer finds the frame just published. It rings the peer's doorbell
// if the ring is unpolled, and then wakes the peer if it is armed (handshakes 2 and 1).
func (e *endpoint) notifyPeer() {
	l := e.link
	if unpolled := &l.out.control.unpolled; unpolled.Load() != 0 {
		if unpolled.Swap(0) != 0 {
			l.header.ringDoorbell(e.transport.index)
		}
	}
	l.wakeIfAsleep()
}

// wakeIfAsleep wakes the peer if it is armed and no other rank has woken it yet.
func (l *link) wakeIfAsleep() { l.wakeIfSet(&l.header.asleep) }

// wakeIfSet clears a flag in the peer's header, and wakes the peer if the flag was set. It loads
// the flag first, because a swap would take the cache line from the other ranks that read it.
func (l *link) wakeIfSet(flag *cpu.Word) {
	if flag.Load() != 0 {
		if flag.Swap(0) != 0 {
			l.wakePeer()
		}
	}
}

// startPolling adds the ring from e's peer to those that Poll checks.
func (t *transport) startPolling(e *endpoint) {
	if !e.polled {
		e.polled, e.active = true, true
		t.polled = append(t.polled, e)
	}
}

// handleDoorbell starts to poll the ring of each peer that has rung the doorbell. It skips a peer
// that has failed or has no link yet; readMailbox starts to poll the ring of every new link.
func (t *transport) handleDoorbell() {
	t.header.drainDoorbell(func(index int) {
		if index < len(t.endpoints) && t.endpoints[index] != nil && t.endpoints[index].link != nil && t.endpoints[index].state != failed {
			t.startPolling(t.endpoints[index])
		}
	})
}

// sweepIdleRings stops polling the rings that have had no frame since the last sweep. A ring in
// which a frame arrives at the last moment stays polled (handshake 2), with unpolled still set.
func (t *transport) sweepIdleRings() {
	t.polled = slices.DeleteFunc(t.polled, func(e *endpoint) bool {
		if e.active {
			e.active = false
			return false
		}
		e.link.in.control.unpolled.Store(1)
		_, e.polled = e.link.in.peek()
		return !e.polled
	})
}
