package self

import "github.com/gorun-mpi/mpi/btl"

const (
	eagerLimit = 32 << 10  // as for shared memory, so that a test blocks where a real job would
	queueLimit = 128 << 10 // bytes queued at the receiver, from which a sender is refused
	eventCost  = 64        // bytes that each frame counts for beyond its own
)

// An endpoint is one direction between two transports. It implements [btl.Endpoint] and [btl.RDMA].
type endpoint struct {
	from, to     *Transport
	reverse      *endpoint // the other direction; the endpoint itself if from == to
	queued       int       // bytes sent that the receiver has yet to poll
	refused      bool      // a frame was refused, so the sender is due a roomFreed event
	disconnected bool      // set in both directions together
}

func (e *endpoint) Limits() btl.Limits {
	return btl.Limits{
		Eager: eagerLimit, Fragment: 32 << 10, StreamDepth: 3,
		RDMAMin: 1, RDMAChunk: 1 << 20, RDMADepth: 4,
	}
}

func (e *endpoint) Send(header, body []byte) bool {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	return e.enqueue(frameSent, header, body)
}

// Stream implements btl.Endpoint. It copies the body as Send does, so Done follows at the next
// Poll.
func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	if !e.enqueue(frameStreamed, header, body) {
		return false
	}
	e.from.post(event{kind: opDone, endpoint: e, op: op}, nil, nil)
	return true
}

// enqueue copies a frame into the receiver's queue, or returns false if there is no room or no
// connection. The caller holds the network's lock.
func (e *endpoint) enqueue(kind eventKind, header, body []byte) bool {
	if e.from.frozen {
		return true
	}
	if e.disconnected || e.queued >= queueLimit {
		e.refused = true
		return false
	}
	e.queued += eventCost + len(header) + len(body)
	e.to.post(event{kind: kind, endpoint: e.reverse}, header, body)
	return true
}

func (e *endpoint) Drop(cause error) {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	e.disconnect(cause)
}

// disconnect ends both directions, unless they have ended already. This side's Failed reports
// cause, and the peer's reports errPeerClosed. The caller holds the network's lock.
func (e *endpoint) disconnect(cause error) {
	if e.disconnected {
		return
	}
	e.disconnected, e.reverse.disconnected = true, true
	e.from.post(event{kind: peerFailed, endpoint: e, err: cause}, nil, nil)
	if e.reverse != e {
		e.to.post(event{kind: peerFailed, endpoint: e.reverse, err: errPeerClosed}, nil, nil)
	}
}
