package self

import (
	"sync/atomic"

	"github.com/gorun-mpi/mpi/btl"
)

type eventKind uint8

const (
	frameSent     eventKind = iota // for Handler.Frame
	frameStreamed                  // for Handler.Place
	opDone                         // for Handler.Done
	peerFailed                     // for Handler.Failed
	roomFreed                      // only wakes a sender whose frame was refused
)

// An event is an entry in a transport's queue.
type event struct {
	kind         eventKind
	endpoint     *endpoint // from the queue's owner to the peer that the event is about
	header, body int       // lengths of the frame's parts in batch.bytes
	op           btl.Op    // for opDone
	err          error     // for peerFailed
}

// A batch is a list of events, with the headers and bodies of their frames laid end to end.
type batch struct {
	events []event
	bytes  []byte
}

// An eventQueue is double-buffered: senders append to filling under the network's lock, while Poll
// delivers draining without the lock.
type eventQueue struct {
	nonEmpty          atomic.Bool // filling has events; lets an idle Poll skip the lock
	filling, draining batch
}

// post appends an event, with copies of header and body, to t's queue, and wakes t if it is armed.
// The caller holds the network's lock.
func (t *Transport) post(e event, header, body []byte) {
	if t.closed || t.frozen {
		return
	}
	t.network.events++
	e.header, e.body = len(header), len(body)
	b := &t.queue.filling
	b.events = append(b.events, e)
	b.bytes = append(append(b.bytes, header...), body...)
	t.queue.nonEmpty.Store(true)
	if t.armed {
		t.armed = false
		t.wake()
	}
}

// Poll implements btl.Transport.
func (t *Transport) Poll(h btl.Handler) int {
	if !t.queue.nonEmpty.Load() {
		return 0
	}
	b := t.swapBatches()
	rest := b.bytes
	for _, e := range b.events {
		header, body := rest[:e.header], rest[e.header:e.header+e.body]
		rest = rest[e.header+e.body:]
		peer := e.endpoint.to.rank
		switch e.kind {
		case frameSent:
			h.Frame(peer, header, body)
		case frameStreamed:
			if dst, op := h.Place(peer, header, len(body)); dst != nil {
				copy(dst, body)
				h.Done(op, nil)
			}
		case opDone:
			h.Done(e.op, nil)
		case peerFailed:
			h.Failed(peer, e.err)
		case roomFreed:
		}
	}
	return len(b.events)
}

// swapBatches returns the events posted since its last call, valid until its next. Their senders
// have room again, and each sender that was refused a frame gets a roomFreed event.
func (t *Transport) swapBatches() batch {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	in := &t.queue
	in.draining, in.filling = in.filling, batch{in.draining.events[:0], in.draining.bytes[:0]}
	in.nonEmpty.Store(false)
	for _, e := range in.draining.events {
		sender := e.endpoint.reverse
		sender.queued = 0
		if sender.refused {
			sender.refused = false
			sender.from.post(event{kind: roomFreed, endpoint: sender}, nil, nil)
		}
	}
	return in.draining
}
