package pml

import "math/bits"

// A postedQueue holds the receives that no message has matched yet, in a hash table keyed by their
// envelopes, wildcards included. A message has at most four candidates, the oldest receive with
// each pattern, so matching takes the same few steps among two receives or a million.
type postedQueue struct {
	chains    []link // a power of two of them, and at least count
	shift     uint8  // a hash, shifted right by this much, is an index in chains
	count     int
	wildcards int    // how many of the receives have a wildcard
	order     uint64 // the sequence number for the next receive
}

// A link is a node of a circular list, oldest first. The list's head is a link with no request.
type link struct {
	prev, next *link
	request    *request
}

// insertBefore adds l at the end of the list that has the given head.
func (l *link) insertBefore(head *link) {
	last := head.prev
	l.prev, l.next, last.next, head.prev = last, head, l, l
}

func (q *postedQueue) chainFor(e Envelope) *link { return &q.chains[e.hash()>>(q.shift&63)] }

// add posts a receive. The table must have room: count is less than len(chains). The caller passes
// chainFor(r.envelope), because add would be too long to inline if it computed that.
func (q *postedQueue) add(r *request, chain *link) {
	r.stage, r.order, r.link.request = posted, q.order, r
	q.count++
	q.order++
	q.wildcards += r.envelope.wildcardCount()
	r.link.insertBefore(chain)
}

func (q *postedQueue) remove(r *request) {
	q.count--
	q.wildcards -= r.envelope.wildcardCount()
	r.link.prev.next, r.link.next.prev = r.link.next, r.link.prev
}

// matchExact returns the oldest receive with exactly this envelope, or nil.
func (q *postedQueue) matchExact(e Envelope) *request {
	l := q.chainFor(e).next
	for l.request != nil && l.request.envelope != e {
		l = l.next
	}
	return l.request
}

// match returns the oldest receive that matches a message, or nil. The receive stays in the queue.
func (q *postedQueue) match(message Envelope) *request {
	oldest := q.matchExact(message)
	for p := exact + 1; q.wildcards > 0 && p < patterns; p++ {
		if r := q.matchExact(message.withWildcards(p)); r != nil && (oldest == nil || r.order < oldest.order) {
			oldest = r
		}
	}
	return oldest
}

// grow doubles the table. Like the requests' slab, it never shrinks.
func (q *postedQueue) grow() {
	old := q.chains
	q.chains = make([]link, max(2*len(old), minChains))
	q.shift = uint8(bits.LeadingZeros64(uint64(len(q.chains) - 1)))
	for i := range q.chains {
		q.chains[i].prev, q.chains[i].next = &q.chains[i], &q.chains[i]
	}
	for i := range old {
		for l := old[i].next; l.request != nil; {
			moved := l
			l = l.next
			moved.insertBefore(q.chainFor(moved.request.envelope))
		}
	}
}
