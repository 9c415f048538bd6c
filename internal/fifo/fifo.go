// Package fifo is a first-in, first-out queue in a ring buffer. A queue grows as needed and never
// shrinks, so it stops allocating once it has reached its greatest length.
package fifo

// A Queue is a first-in, first-out queue. The zero value is empty. It is not safe for concurrent
// use.
type Queue[T any] struct {
	items []T // a ring whose length is a power of two
	head  int
	count int
}

// Len returns the number of items.
func (q *Queue[T]) Len() int { return q.count }

// Empty reports whether the queue has no items.
func (q *Queue[T]) Empty() bool { return q.count == 0 }

// Push adds an item at the back.
func (q *Queue[T]) Push(item T) {
	if q.count == len(q.items) {
		q.grow()
	}
	q.items[(q.head+q.count)&(len(q.items)-1)] = item
	q.count++
}

// PushFront adds an item ahead of all others.
func (q *Queue[T]) PushFront(item T) {
	if q.count == len(q.items) {
		q.grow()
	}
	q.head = (q.head - 1) & (len(q.items) - 1)
	q.items[q.head] = item
	q.count++
}

func (q *Queue[T]) grow() {
	grown := make([]T, max(4, 2*q.count))
	n := copy(grown, q.items[q.head:])
	copy(grown[n:], q.items[:q.head])
	q.items, q.head = grown, 0
}

// Front returns a pointer to the first item, which is valid until the queue next changes. The queue
// must not be empty.
func (q *Queue[T]) Front() *T { return &q.items[q.head] }

// Pop removes the first item and returns it. The queue must not be empty.
func (q *Queue[T]) Pop() T {
	var item T
	item, q.items[q.head] = q.items[q.head], item
	q.head = (q.head + 1) & (len(q.items) - 1)
	q.count--
	return item
}
