package pml

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// entryCost is the bookkeeping for one held message, in bytes: its node, and its share of all four
// indexes.
const entryCost = 288

// PreviewBytes is how much of its payload the announcement of a rendezvous carries.
const PreviewBytes = 64

// announcementCost is the most that holding a rendezvous announcement costs.
const announcementCost = entryCost + PreviewBytes

const sizeBuckets = 64

// sizeBucket returns 0 for no bytes, and otherwise the least m for which 2^(m-1) >= bytes.
func sizeBucket(bytes int) uint { return uint(bits.Len64(2*uint64(bytes)-1|1)) % sizeBuckets }

// bufferCapacity returns the size of the buffer that holds a payload: the next power of two, and at
// least 16.
func bufferCapacity(payload int) int { return 1 << max(sizeBucket(payload), 5) >> 1 }

// holdingCost is the memory, and so the credit, that a message takes while it
// waits for a receive. It is part of the wire protocol.
func holdingCost(payload int) int { return entryCost + bufferCapacity(payload) }

// An unexpectedQueue holds one lane's messages that no receive has matched yet. It has an index for
// each pattern, so that any receive finds its message with one look-up. Every message is in the
// exact index. An index with wildcards is built when a receive first needs it, and kept up from
// then on.
type unexpectedQueue struct {
	indexes [patterns]index[message]
	indexed [patterns]bool // which of the indexes with wildcards have been built
	order   uint64         // the latest message's
	bytes   int            // the holdingCost of all held messages, claimed ones included

	spare      [sizeBuckets][]*node[message] // released nodes with their buffers, by sizeBucket
	spareBytes int
	spareLimit int
}

// hold returns a copy of m, with room for all of its eager bytes. No receive finds the copy until
// insert.
func (q *unexpectedQueue) hold(from Envelope, m *message) *node[message] {
	n := q.newNode(m.eagerBytes())
	payload := n.item.payload[:len(m.payload)]
	cpu.Copy(payload, m.payload)
	q.order++
	n.envelope, n.order = from, q.order
	n.item = message{m.signature, m.label, m.length, payload, m.offer, m.ordinal}
	q.bytes += holdingCost(m.eagerBytes())
	return n
}

// insert adds a held message to the indexes, where receives find it.
func (q *unexpectedQueue) insert(n *node[message]) {
	for p := range pattern(patterns) {
		if p == exact || q.indexed[p] {
			q.indexes[p].insert(n, p)
		}
	}
}

// match returns the earliest message that matches a receive, or nil. The message stays in the
// queue.
func (q *unexpectedQueue) match(receive Envelope) *node[message] {
	p := receive.pattern()
	if p != exact && !q.indexed[p] {
		q.indexed[p] = true
		byArrival := func(a, b *node[message]) int { return cmp.Compare(a.order, b.order) }
		for _, n := range slices.SortedFunc(q.indexes[exact].all(exact), byArrival) {
			q.indexes[p].insert(n, p)
		}
	}
	return q.indexes[p].oldest(receive, p)
}

// findAnnouncement returns the message that a peer's request announced, or nil.
func (q *unexpectedQueue) findAnnouncement(from Envelope, sender ID) *node[message] {
	x := &q.indexes[exact]
	n := x.oldest(from, exact)
	for n != nil && (n.envelope != from || n.item.offer.sender != sender) {
		n = x.chainFor(from).after(n, exact)
	}
	return n
}

// remove takes a message out of the indexes. It is still held, until release.
func (q *unexpectedQueue) remove(n *node[message]) {
	for p := range pattern(patterns) {
		if p == exact || q.indexed[p] {
			q.indexes[p].remove(n, p)
		}
	}
}

// release frees a held message that is not in the indexes. Its node and buffer are kept for reuse,
// if the spares are within their limit.
func (q *unexpectedQueue) release(n *node[message]) {
	cost := holdingCost(n.item.eagerBytes())
	q.bytes -= cost
	if q.spareBytes+cost <= q.spareLimit {
		class := sizeBucket(n.item.eagerBytes())
		q.spare[class] = append(q.spare[class], n)
		q.spareBytes += cost
	}
}

// newNode returns a node whose buffer has room for payload bytes, and reuses a spare if it can.
func (q *unexpectedQueue) newNode(payload int) *node[message] {
	class := sizeBucket(payload)
	if last := len(q.spare[class]) - 1; last >= 0 {
		n := q.spare[class][last]
		q.spare[class] = slices.Delete(q.spare[class], last, last+1)
		q.spareBytes -= holdingCost(payload)
		return n
	}
	if q.spareBytes > q.spareLimit/2 {
		// The spares are of sizes no longer in demand; make room for this one.
		clear(q.spare[:])
		q.spareBytes = 0
	}
	return &node[message]{item: message{payload: make([]byte, 0, bufferCapacity(payload))}}
}
