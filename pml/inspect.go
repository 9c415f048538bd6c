package pml

import "iter"

// A State is where an unfinished operation or an unreceived message stands.
type State uint8

// The first five are states of requests, and Held is the state of a message.
const (
	Posted    State = iota + 1 // a receive that no message has matched
	Moving                     // a send or receive whose payload is on its way
	Starved                    // a send that flow control holds back
	Announced                  // a send that waits for a receive
	Promised                   // see [PML.Promise]
	Held                       // a message that no receive has taken
)

// An Entry describes an unfinished operation or an unreceived message.
type Entry struct {
	Envelope
	State   State
	Bytes   int
	ID      ID      // of a request
	Watcher Watcher // of a request; may be nil
	Purpose string  // of a promise; see [PML.PromiseFor]

	Label     Label // of a message
	Signature uint64
}

// Unfinished visits the requests that are neither complete nor abandoned. It also visits each
// claim that still holds its message, as Held.
func (p *PML) Unfinished() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for r := range p.requests.all() {
			e := Entry{Envelope: r.envelope, State: p.stateOf(r), Bytes: len(r.buffer.Bytes), ID: r.id, Watcher: r.watcher}
			if r.hasPurpose() {
				e.Purpose = r.purpose.String()
			}
			if r.holdsMessage() {
				e = heldEntry(r.held)
			}
			if e.State != 0 && !r.abandoned && !yield(e) {
				return
			}
		}
	}
}

// stateOf returns the State of a request, or zero if it is complete.
func (p *PML) stateOf(r *request) State {
	switch r.stage {
	case posted:
		return Posted
	case queued, proposed:
		if p.peers[r.envelope.Peer].credits[announcementAccount(r.envelope.Context)].refused {
			return Starved
		}
	case announced, cancelling, awaitingFreeBuffer:
		if r.activeRanges == 0 {
			return Announced
		}
	case promised:
		return Promised
	case complete:
		return 0
	case sendingEager, finishing, receiving:
	}
	return Moving
}

// Unreceived visits the messages that no receive has matched, in no order.
func (p *PML) Unreceived() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for i := range p.unexpected {
			for n := range p.unexpected[i].indexes[exact].all(exact) {
				if !yield(heldEntry(n)) {
					return
				}
			}
		}
	}
}

// Oldest describes the unexpected message that a receive with envelope from would get now.
func (p *PML) Oldest(from Envelope) (e Entry, found bool) {
	if n := p.findUnexpected(from); n != nil {
		return heldEntry(n), true
	}
	return Entry{}, false
}

func heldEntry(n *node[message]) Entry {
	return Entry{Envelope: n.envelope, State: Held, Bytes: n.item.length, Label: n.item.label, Signature: n.item.signature}
}

// An Event is a step in a message's life.
type Event struct {
	Envelope
	Step    Step
	Bytes   int
	Ordinal uint64 // the same at both ends, and unique among the messages from one rank to another
}

// A Step is what an Event marks.
type Step uint8

// An Offered event has no other field set. It exists to give the Left event that follows it a time
// that is surely before the receiver's Matched.
const (
	Offered Step = iota // the PML is about to hand some message to the transport
	Left                // the transport has taken the message
	Matched             // a receive has matched the message
)
