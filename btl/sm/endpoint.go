package sm

import "github.com/gorun-mpi/mpi/btl"

type state uint8

const (
	connecting state = iota
	connected
	ending // frames may remain to be read, but nothing is sent
	failed
)

type endpoint struct {
	transport *transport
	rank      int
	state     state
	link      *link // nil until it connects, and again once the peer has let go
	cause     error // of its end
	dropped   bool  // by us, so its remaining frames are of no interest

	watched bool // in transport.watched
	heard   bool // since the last sweep

	blocked   bool   // in transport.blocked
	blockedAt uint64 // what the peer had consumed then
}

func (e *endpoint) Limits() btl.Limits {
	layout := &e.transport.config.Layout
	return btl.Limits{
		Eager: layout.EagerLimit, Pipelined: e.transport.config.Pipelined,
		Fragment: layout.FragmentSize, StreamDepth: 8,
		// Get and Put copy before they return, so depth hides only the round
		// trip for a put, and a chunk is as long as the caller should be held.
		RDMAMin: 1, RDMAChunk: 1 << 20, RDMADepth: 2, SplitMin: e.transport.config.SplitMin,
	}
}

func (e *endpoint) Drop(cause error) {
	if e.state < ending {
		e.dropped = true
		e.end(cause)
	}
}

func (e *endpoint) end(cause error) {
	if e.state >= ending {
		return
	}
	e.state, e.cause = ending, cause
	e.transport.ending = append(e.transport.ending, e)
	// A peer that went first reuses its blocks as soon as we hang up, so that waits
	// until its frames have been read.
	if e.link != nil && e.dropped {
		e.link.hangUp()
	}
}
