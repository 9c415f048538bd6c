package pml

// Counters are running totals for one rank.
type Counters struct {
	// Payload received, by what carried it.
	EagerBytes, GetBytes, PutBytes, SendBytes uint64

	// Ranges of received messages that moved down the ladder.
	FallbacksToPut, FallbacksToSend uint64

	Retries             uint64 // of a registration, get or put that was out of resources
	UnexpectedPeakBytes uint64 // the most held at once for unmatched messages
}

// Counters returns the totals so far.
func (p *PML) Counters() Counters { return p.counters }
