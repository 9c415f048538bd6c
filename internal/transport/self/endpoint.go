package self

import "github.com/gorun-mpi/mpi/btl"

const (
	eagerLimit = 32 << 10  // as for shared memory, so that a test blocks where a real job would
	queueLimit = 128 << 10 // bytes that one sender may have in an inbox
	eventCost  = 64
)

type endpoint struct {
	from, to *Transport
	back     *endpoint // from the peer to us
	queued   int
	refused  bool
	severed  bool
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
	return e.enqueue(sent, header, body)
}

func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	if !e.enqueue(streamed, header, body) {
		return false
	}
	e.from.post(event{kind: done, via: e, op: op}, nil, nil)
	return true
}

func (e *endpoint) enqueue(kind eventKind, header, body []byte) bool {
	if e.severed || e.queued >= queueLimit {
		e.refused = true
		return false
	}
	e.queued += eventCost + len(header) + len(body)
	e.to.post(event{kind: kind, via: e.back}, header, body)
	return true
}

func (e *endpoint) Drop(cause error) {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	e.cut(cause)
}

// cut ends the pair's connection. This side is told cause.
func (e *endpoint) cut(cause error) {
	if e.severed {
		return
	}
	e.severed, e.back.severed = true, true
	e.from.post(event{kind: failed, via: e, err: cause}, nil, nil)
	if e.back != e {
		e.to.post(event{kind: failed, via: e.back, err: errGone}, nil, nil)
	}
}
