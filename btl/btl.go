// Package btl defines the byte-transfer layer: what a transport owes the
// point-to-point layer above it, and what it may expect in return. Package
// btltest checks an implementation against this contract.
//
// A transport moves frames: a short header and a body, both opaque to it.
// Its caller serialises every call on a Transport and its Endpoints, though not
// always from the same goroutine. No call blocks, except Close.
package btl

// MaxHeader is the longest frame header, in bytes. A header is never empty.
const MaxHeader = 128

// An Op names an operation in flight. The layer above chooses it; a transport
// only hands it back to [Handler.Done].
type Op uint64

// A Transport connects one rank to some of its peers.
//
// It is built with a wake function, which it may call from any goroutine at any
// time, and must call as [Transport.Arm] says. That function never blocks.
type Transport interface {
	// Endpoint returns the way to peer, the same one every time, and starts to
	// connect in the background. Nothing is set up for a peer until one of the
	// two asks; frames arrive whether or not the receiver has asked.
	Endpoint(peer int) Endpoint

	// Poll hands h a bounded number of events, and returns how many it handled.
	// It starves no peer. It undoes Arm.
	Poll(h Handler) (events int)

	// Arm prepares for the caller to stop polling. False means that there may
	// be work: poll again. True promises a call of wake as soon as Poll has an
	// event, or an endpoint that refused a frame has room again.
	Arm() (idle bool)

	// Close releases everything and returns once the transport's goroutines
	// have ended and it touches no lent buffer. Frames not yet delivered may be
	// lost. Connected peers see this rank fail.
	Close() error
}

// An Endpoint sends to one peer. It may also implement [RDMA], [Packer]
// and [Presence].
//
// Send and Stream refuse a frame when there is no room for it or no connection
// yet; the caller tries again after a Poll. They report no errors: a peer that
// cannot be reached is reported once, to [Handler.Failed].
//
// An accepted frame may wait in the transport for the next Poll or Arm only
// while it is part of a burst. A lone frame leaves at once.
type Endpoint interface {
	// Limits never change, and are known before the connection is.
	Limits() Limits

	// Send copies the whole frame before it returns. Frames sent this way
	// arrive in order. The body has at most Limits.Eager bytes.
	Send(header, body []byte) (accepted bool)

	// Stream copies header but borrows body until Done(op). The frame may
	// overtake or trail any other. The body has 1 to Limits.Fragment bytes.
	Stream(header, body []byte, op Op) (accepted bool)

	// Drop gives up on the peer. A later Poll finishes the operations in
	// flight and reports Failed with cause, unless it has reported a failure
	// already. The peer, if connected, sees this rank fail.
	Drop(cause error)
}

// Limits are an endpoint's sizes, in bytes, and the pipeline depths that suit it.
type Limits struct {
	Eager       int // longest body for Send
	Fragment    int // longest body for Stream
	StreamDepth int // Stream operations to keep in flight

	// Pipelined matters only to an endpoint that implements Packer. It is the
	// longest message that is worth sending unasked, in several frames.
	Pipelined int

	// The rest matters only to an endpoint that implements RDMA.
	RDMAMin   int // shortest message that is worth a registration
	RDMAChunk int // longest range for one Get or Put
	RDMADepth int // Gets to keep in flight, and likewise Puts

	// SplitMin matters only to an endpoint that implements RDMA and Presence. It is
	// the shortest message of which a Get of one half and a Put of the other, at the
	// same time, are faster than sending it. Zero means that none is.
	SplitMin int
}

// A Handler receives a transport's events. It is called only from inside Poll,
// and calls nothing on the transport from there but Endpoint, Limits, Deregister, Map
// and Unpack.
type Handler interface {
	// Frame delivers a frame that the peer gave to Send. Both slices belong to
	// the transport and are valid only during the call. A false result is a
	// hint that nothing further is awaited, so Poll had best return soon.
	Frame(peer int, header, body []byte) (more bool)

	// Place announces a frame that the peer gave to Stream, and asks where its
	// body of n bytes belongs; header is valid only during the call. The
	// transport borrows dst, which has n bytes, until Done(op). If dst is nil
	// it discards the body and calls no Done.
	Place(peer int, header []byte, n int) (dst []byte, op Op)

	// Done ends an accepted Stream, Get or Put, or a Place, exactly once. Only
	// the failure of the peer makes a Stream or a Place end with an error.
	Done(op Op, err error)

	// Failed reports, once, that peer is gone or cannot be reached. It is the
	// last event for that peer: it follows every Done, and every frame that
	// arrived whole.
	Failed(peer int, err error)
}

// Packer is implemented by an endpoint whose peer reads a body in the memory where
// it was written. Its caller can build the body there, and save a copy.
type Packer interface {
	// Pack is like Send, for a body that source writes before Pack returns, where
	// 0 < least <= most <= Limits.Fragment. It returns the body's length, or zero if
	// it refuses the frame. The length is most, unless the transport has run out of
	// buffers; it is then a multiple of least.
	Pack(header []byte, least, most int, source Source) (n int)

	// Unpack copies the body of the frame that the peer is delivering to dst, which
	// is as long, in the way that suits its memory. It may spoil the body.
	Unpack(dst, body []byte)
}

// A Source writes a frame's body for a [Packer]. It calls nothing on the transport.
type Source interface {
	Fill(body []byte)
}

// Presence is implemented by an endpoint that can see, at no cost, what its
// peer is doing. Its transport implements [PresenceReporter].
type Presence interface {
	// PeerWaiting reports whether the peer has a core with nothing to do but
	// poll, and so would gladly do its half of a transfer. It is only a hint.
	PeerWaiting() bool
}

// PresenceReporter is the other side of [Presence]: a transport implements it to tell
// its peers what this rank is doing.
type PresenceReporter interface {
	// SetWaiting sets what this rank's peers see in PeerWaiting.
	SetWaiting(waiting bool)

	// RequestWake asks for a call of wake at a peer's next WakePeers, so that this rank
	// can afford to poll seldom. It fails if a peer is armed, and so may have called
	// WakePeers already, or if one has called it since the last RequestWake.
	RequestWake() (granted bool)

	// WakePeers wakes the connected peers that have called RequestWake.
	WakePeers()
}
