package agentproto

import (
	"io"
	"sync"
)

// A Queue is an unbounded FIFO with one consumer. Put never blocks, so the goroutine that receives
// frames can hand them on without waiting. The protocol keeps a queue short: bulk frames need
// credit, and a PMI client waits for the reply to each request.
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

// Close marks the end of the queue. The items that it already holds can still be taken.
func (q *Queue[T]) Close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.changed.Signal()
}

// Take waits for the next item. It reports false once the queue is closed and empty.
func (q *Queue[T]) Take() (item T, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.items) == 0 {
		if q.closed {
			return item, false
		}
		q.changed.Wait()
	}
	item = q.items[0]
	clear(q.items[:1]) // so that the backing array does not keep the item alive
	q.items = q.items[1:]
	return item, true
}

// All is an iterator that takes items until the queue is closed and empty.
func (q *Queue[T]) All(yield func(T) bool) {
	for {
		item, ok := q.Take()
		if !ok {
			return
		}
		if !yield(item) {
			return
		}
	}
}

// NewReader returns a reader of the chunks in q, as one stream that ends when q does.
func NewReader(q *Queue[[]byte]) io.Reader { return &queueReader{queue: q} }

type queueReader struct {
	queue *Queue[[]byte]
	rest  []byte // the unread part of the last chunk taken
}

func (r *queueReader) Read(p []byte) (int, error) {
	for len(r.rest) == 0 {
		chunk, ok := r.queue.Take()
		if !ok {
			return 0, io.EOF
		}
		r.rest = chunk
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
