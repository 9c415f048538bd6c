package sm

import "github.com/gorun-mpi/mpi/btl"

// A state is where an endpoint is in its life. It only ever increases; see failure.go.
type state uint8

const (
	connecting state = iota
	connected
	failing // nothing more is sent, but frames may remain to be read
	failed  // the handler has been told
)

// An endpoint is this rank's state for one peer. It implements btl.Endpoint, and also Packer,
// Presence, RDMA and Mapper.
type endpoint struct {
	transport *transport
	rank      int // the peer's
	state     state
	link      *link // nil until the pair connects, and again after closeLink
	cause     error // why the endpoint is failing or has failed
	dropped   bool  // this rank gave up on the peer, and ignores its remaining frames

	polled bool // the endpoint is in transport.polled
	active bool // a frame has arrived, or polling has started, since the last sweepIdleRings

	awaitingRoom bool   // the endpoint is in transport.awaitingRoom
	consumedSeen uint64 // slots that the peer was known to have consumed when it was added
}

// Limits implements btl.Endpoint.
func (e *endpoint) Limits() btl.Limits {
	layout := &e.transport.config.Layout
	return btl.Limits{
		Eager: layout.EagerLimit, Pipelined: e.transport.config.Pipelined,
		Fragment: layout.FragmentSize, StreamDepth: 8,
		// Get and Put copy before they return. So a depth above 1 hides only the round trip that
		// asks for a Put, and the chunk size bounds how long one call holds up its caller.
		RDMAMin: 1, RDMAChunk: 1 << 20, RDMADepth: 2, SplitMin: e.transport.config.SplitMin,
	}
}
