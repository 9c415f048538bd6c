package mpi

import "github.com/gorun-mpi/mpi/pml"

// Counters show how the messages that a rank has received were carried.
type Counters struct {
	// Bytes of payload: those that came with their envelope, and those of long
	// messages, by the rung of the ladder that moved them.
	EagerBytes, GetBytes, PutBytes, SendBytes uint64

	// Ranges of long messages that had to move down the ladder.
	FallbacksToPut, FallbacksToSend uint64

	// Retries of a registration, get or put that was out of resources.
	Retries uint64

	// The most memory held at once for messages that no receive had matched.
	UnexpectedPeakBytes uint64
}

// Counters returns the calling rank's totals so far, over all communicators.
func (c *Comm) Counters() Counters {
	if c.missing() {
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
