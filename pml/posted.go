package pml

// A postedQueue holds the receives that no message has matched yet. They are indexed by
// their envelopes, wildcards and all, so a message has at most four candidates: the oldest
// under each pattern. That takes the same few steps for two receives as for a million.
type postedQueue struct {
	receives  index[*request]
	wildcards int // receives that have any
	order     uint64
}

func (q *postedQueue) len() int { return q.receives.count }

func (q *postedQueue) add(r *request) {
	q.order++
	if r.order = q.order; r.envelope.hasWildcard() {
		q.wildcards++
	}
	q.receives.insert(&r.node, exact)
}

func (q *postedQueue) remove(r *request) {
	if r.envelope.hasWildcard() {
		q.wildcards--
	}
	q.receives.remove(&r.node, exact)
}

// oldest returns the first receive posted that matches a message, or nil.
func (q *postedQueue) oldest(message Envelope) *request {
	oldest := q.receives.oldest(message, exact)
	for p := exact + 1; q.wildcards > 0 && p < patterns; p++ {
		if n := q.receives.oldest(message.under(p), exact); n != nil && (oldest == nil || n.order < oldest.order) {
			oldest = n
		}
	}
	if oldest == nil {
		return nil
	}
	return oldest.item
}
