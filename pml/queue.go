package pml

// A queue is first in, first out. It keeps its memory, so it stops allocating
// once it has been as long as it gets.
type queue[T any] struct {
	items []T // a ring whose length is a power of two
	head  int
	count int
}

func (q *queue[T]) empty() bool { return q.count == 0 }

func (q *queue[T]) push(item T) {
	if q.count == len(q.items) {
		q.grow()
	}
	q.items[(q.head+q.count)&(len(q.items)-1)] = item
	q.count++
}

func (q *queue[T]) grow() {
	grown := make([]T, max(4, 2*q.count))
	n := copy(grown, q.items[q.head:])
	copy(grown[n:], q.items[:q.head])
	q.items, q.head = grown, 0
}

// front is valid until the next push or pop.
func (q *queue[T]) front() *T { return &q.items[q.head] }

func (q *queue[T]) pop() T {
	var item T
	item, q.items[q.head] = q.items[q.head], item
	q.head = (q.head + 1) & (len(q.items) - 1)
	q.count--
	return item
}
