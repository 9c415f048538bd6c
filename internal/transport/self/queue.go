package self

import (
	"sync/atomic"

	"github.com/gorun-mpi/mpi/btl"
)

type eventKind uint8

const (
	sent eventKind = iota
	streamed
	done
	failed
	roomFreed
)

type event struct {
	kind         eventKind
	via          *endpoint // the receiver's own, to the peer concerned
	header, body int       // lengths, in the batch's bytes
	op           btl.Op
	err          error
}

type batch struct {
	events []event
	bytes  []byte
}

// An inbox fills one batch while Poll empties the other, outside the lock.
type inbox struct {
	filled            atomic.Bool // lets Poll skip the lock
	filling, emptying batch
}

// post is called with the lock held.
func (t *Transport) post(e event, header, body []byte) {
	if t.closed {
		return
	}
	e.header, e.body = len(header), len(body)
	b := &t.inbox.filling
	b.events = append(b.events, e)
	b.bytes = append(append(b.bytes, header...), body...)
	t.inbox.filled.Store(true)
	if t.armed {
		t.armed = false
		t.wake()
	}
}

// Poll implements btl.Transport.
func (t *Transport) Poll(h btl.Handler) int {
	if !t.inbox.filled.Load() {
		return 0
	}
	b := t.swapBatches()
	rest := b.bytes
	for _, e := range b.events {
		header, body := rest[:e.header], rest[e.header:e.header+e.body]
		rest = rest[e.header+e.body:]
		peer := e.via.to.rank
		switch e.kind {
		case sent:
			h.Frame(peer, header, body)
		case streamed:
			if dst, op := h.Place(peer, header, len(body)); dst != nil {
				copy(dst, body)
				h.Done(op, nil)
			}
		case done:
			h.Done(e.op, nil)
		case failed:
			h.Failed(peer, e.err)
		case roomFreed:
		}
	}
	return len(b.events)
}

func (t *Transport) swapBatches() batch {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	in := &t.inbox
	in.emptying, in.filling = in.filling, batch{in.emptying.events[:0], in.emptying.bytes[:0]}
	in.filled.Store(false)
	for _, e := range in.emptying.events {
		sender := e.via.back
		sender.queued = 0
		if sender.refused {
			sender.refused = false
			sender.from.post(event{kind: roomFreed, via: sender}, nil, nil)
		}
	}
	return in.emptying
}
