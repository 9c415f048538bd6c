package pml

import "github.com/gorun-mpi/mpi/internal/fifo"

// A postedQueue holds the receives that no message has matched yet.
//
// Messages mostly come in the order of their receives, so new receives wait in a
// plain queue. Only when a message passes over the first few are they moved
// to the indexes, each to that of its own pattern, where a message has at most
// four candidates. Every indexed receive is older than every recent one.
type postedQueue struct {
	recent  fifo.Queue[*request]
	indexes [patterns]index[*request]
	indexed int
	order   uint64
}

func (q *postedQueue) len() int { return q.indexed + q.recent.Len() }

func (q *postedQueue) add(r *request) { q.recent.Push(r) }

// scanLimit is how many recent receives are tried in turn: those of a halo exchange.
const scanLimit = 8

// findRecent returns the oldest of the first few recent receives that matches a
// message, and its place; or nil.
func (q *postedQueue) findRecent(message Envelope) (int, *request) {
	for i := range min(q.recent.Len(), scanLimit) {
		if r := q.recent.At(i); r.envelope.accepts(message) {
			return i, r
		}
	}
	return 0, nil
}

// take removes and returns the oldest receive that matches a message, or nil.
func (q *postedQueue) take(message Envelope) *request {
	if r := q.takeIndexed(message); r != nil || q.recent.Empty() {
		return r
	}
	if i, r := q.findRecent(message); r != nil {
		q.recent.Remove(i)
		return r
	}
	q.indexRecent()
	return q.takeIndexed(message)
}

// oldest returns the receive that take would, and leaves it posted.
func (q *postedQueue) oldest(message Envelope) *request {
	q.indexRecent()
	return q.findIndexed(message)
}

func (q *postedQueue) takeIndexed(message Envelope) *request {
	r := q.findIndexed(message)
	if r != nil {
		q.unindex(r)
	}
	return r
}

func (q *postedQueue) findIndexed(message Envelope) *request {
	var oldest *node[*request]
	for p, unseen := exact, q.indexed; unseen > 0; p++ {
		unseen -= q.indexes[p].count
		if n := q.indexes[p].oldest(message.under(p), p); n != nil && (oldest == nil || n.order < oldest.order) {
			oldest = n
		}
	}
	if oldest == nil {
		return nil
	}
	return oldest.item
}

func (q *postedQueue) remove(r *request) {
	q.indexRecent()
	q.unindex(r)
}

func (q *postedQueue) indexRecent() {
	for !q.recent.Empty() {
		r := q.recent.Pop()
		q.order++
		r.order = q.order
		p := r.envelope.pattern()
		q.indexes[p].insert(&r.node, p)
		q.indexed++
	}
}

func (q *postedQueue) unindex(r *request) {
	p := r.envelope.pattern()
	q.indexes[p].remove(&r.node, p)
	q.indexed--
}
