package agentproto

import (
	"io"
	"sync"
)

// A Queue hands values to one consumer without ever blocking their producers.
// What bounds it is the protocol: credit, or a request awaiting its reply.
type Queue[T any] struct {
	mu      sync.Mutex
	changed sync.Cond
	items   []T
	closed  bool
}

// NewQueue returns an empty queue.
func NewQueue[T any]() *Queue[T] {
	q := &Queue[T]{}
	q.changed.L = &q.mu
	return q
}

// Put adds an item, unless the queue is closed.
func (q *Queue[T]) Put(item T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.items = append(q.items, item)
		q.changed.Signal()
	}
}

// Close ends the queue after the items that it holds.
func (q *Queue[T]) Close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.changed.Signal()
}

// Take waits for the next item. It reports false at the queue's end.
func (q *Queue[T]) Take() (item T, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.items) == 0 {
		if q.closed {
			return item, false
		}
		q.changed.Wait()
	}
	item, q.items[0] = q.items[0], item
	q.items = q.items[1:]
	return item, true
}

// All yields the items until the queue ends.
func (q *Queue[T]) All(yield func(T) bool) {
	for {
		if item, ok := q.Take(); !ok || !yield(item) {
			return
		}
	}
}

// NewReader reads the chunks in q as one stream.
func NewReader(q *Queue[[]byte]) io.Reader { return &queueReader{queue: q} }

type queueReader struct {
	queue *Queue[[]byte]
	rest  []byte
}

func (r *queueReader) Read(p []byte) (int, error) {
	for len(r.rest) == 0 {
		var ok bool
		if r.rest, ok = r.queue.Take(); !ok {
			return 0, io.EOF
		}
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
