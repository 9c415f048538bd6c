package mpi

import "github.com/gorun-mpi/mpi/pml"

// Counters show which protocols carried the messages that a rank has received.
//
// A short message is sent eagerly, together with its envelope. The payload of a long message moves
// by the first rung of a ladder that works: the receiver gets it from the sender's memory, or the
// sender puts it in the receiver's memory, or the sender sends it in fragments.
type Counters struct {
	// Bytes of payload that arrived eagerly, and by each rung of the ladder.
	EagerBytes, GetBytes, PutBytes, SendBytes uint64

	// How many ranges of long messages had to move down the ladder, to put and to send.
	FallbacksToPut, FallbacksToSend uint64

	// How often a registration, get or put was retried because resources had run out.
	Retries uint64

	// The most memory held at once for messages that no receive had matched.
	UnexpectedPeakBytes uint64
}

// Counters returns the calling rank's totals so far, over all communicators.
func (c *Comm) Counters() Counters {
	if c.isNil() {
		return Counters{}
	}
	u := c.engine.Usage()
	received := u.Total().Received
	return Counters{
		EagerBytes: received[pml.Eager].Bytes, GetBytes: received[pml.Get].Bytes,
		PutBytes: received[pml.Put].Bytes, SendBytes: received[pml.Send].Bytes,
		FallbacksToPut: u.GetsUnavailable, FallbacksToSend: u.PutsUnavailable + u.RetriesExhausted,
		Retries: u.Retries, UnexpectedPeakBytes: u.UnexpectedPeakBytes,
	}
}
