package pml

// A postedQueue holds the receives that no message has matched yet. Each is in
// the index of its own pattern, so a message has at most four candidates.
type postedQueue struct {
	indexes [patterns]index[*request]
	count   int
	order   uint64
}

func (q *postedQueue) add(r *request) {
	q.order++
	r.order = q.order
	p := r.envelope.pattern()
	q.indexes[p].insert(&r.node, p)
	q.count++
}

func (q *postedQueue) remove(r *request) {
	p := r.envelope.pattern()
	q.indexes[p].remove(&r.node, p)
	q.count--
}

// take removes and returns the oldest receive that matches a message, or nil.
func (q *postedQueue) take(message Envelope) *request {
	oldest := q.indexes[exact].oldest(message, exact)
	if q.count > q.indexes[exact].count {
		for p := exact + 1; p < patterns; p++ {
			if n := q.indexes[p].oldest(message.under(p), p); n != nil && (oldest == nil || n.order < oldest.order) {
				oldest = n
			}
		}
	}
	if oldest == nil {
		return nil
	}
	q.remove(oldest.item)
	return oldest.item
}
