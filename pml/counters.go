package pml

// A Tally counts messages and the bytes of their payloads.
type Tally struct{ Messages, Bytes uint64 }

// Add adds other to t.
func (t *Tally) Add(other Tally) {
	t.Messages += other.Messages
	t.Bytes += other.Bytes
}

// Eager is the index in [Traffic.Received] for payloads that needed no rendezvous. The other
// indexes are the rungs of the ladder.
const Eager = Auto

// Traffic is what has passed between a rank and one peer.
type Traffic struct {
	Peer int
	Sent Tally
	// Received is indexed by what carried the bytes: Eager, Get, Put or Send. A message that
	// several rungs carried counts under the rung of its last bytes.
	Received [Send + 1]Tally
}

// Counters are running totals for one rank.
type Counters struct {
	// Ranges of received messages that moved down the ladder.
	GetsUnavailable, PutsUnavailable, RetriesExhausted uint64

	Retries             uint64 // of a registration, get or put that was out of resources
	UnexpectedPeakBytes uint64 // the most held at once for unmatched messages
}

const sizeClasses = 33

// Usage is what a PML has done so far, and what it holds now.
type Usage struct {
	Counters
	Traffic []Traffic           // with each peer that this rank has contacted
	Sizes   [sizeClasses]uint64 // received messages, by the least c with 4^c >= bytes

	// The lengths of the two queues, the memory that held messages take, and the number of payloads
	// that are moving.
	Posted, Unexpected, UnexpectedBytes, Transfers int

	// Moves shows whether the rank is making progress. It grows with each part of a payload that
	// leaves or arrives, each frame of the service's, and each proposal that arrives. It ignores
	// notes, which keep flowing in a job that is stuck.
	Moves uint64
}

// Usage returns a snapshot of the PML's statistics. It takes time in proportion to the job's size.
func (p *PML) Usage() Usage {
	u := Usage{Counters: p.counters, Posted: p.posted.count, UnexpectedBytes: p.heldBytes(), Transfers: p.transfers, Moves: p.moves}
	for m, messages := range p.sizes {
		u.Sizes[m/2] += messages
	}
	for i := range p.unexpected {
		u.Unexpected += p.unexpected[i].indexes[exact].count
	}
	for _, peer := range p.peers {
		if peer != nil {
			u.Traffic = append(u.Traffic, peer.traffic)
		}
	}
	return u
}

// Total adds up the traffic with all peers.
func (u *Usage) Total() (total Traffic) {
	for _, t := range u.Traffic {
		total.Sent.Add(t.Sent)
		for rung, tally := range t.Received {
			total.Received[rung].Add(tally)
		}
	}
	return total
}

// heldBytes returns the memory that held messages take, in both lanes.
func (p *PML) heldBytes() int {
	return p.unexpected[programLane].bytes + p.unexpected[libraryLane].bytes
}
