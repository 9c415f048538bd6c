package pml

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// entryCost covers a held message's node and its share of all four indexes.
const entryCost = 288

// PreviewBytes is how much of its payload even a bare announcement carries.
const PreviewBytes = 64

const announcementCost = entryCost + PreviewBytes

const sizeBuckets = 64

// magnitude returns 0 for no bytes, and otherwise the least m for which 2^(m-1) >= bytes.
func sizeBucket(bytes int) uint { return uint(bits.Len64(2*uint64(bytes)-1|1)) % sizeBuckets }

// capacity returns the size of the buffer that holds a payload.
func bufferCapacity(payload int) int { return 1 << max(sizeBucket(payload), 5) >> 1 }

// holdingCost is the memory, and so the credit, that a message takes while it
// waits for a receive. It is part of the wire protocol.
func holdingCost(payload int) int { return entryCost + bufferCapacity(payload) }

// An unexpectedQueue holds the messages that no receive has matched yet. All
// are in the exact index. The index for a pattern with wildcards is kept only
// once a receive has needed it.
type unexpectedQueue struct {
	indexes [patterns]index[message]
	indexed [patterns]bool // of those with wildcards
	order   uint64
	bytes   int // the holding cost of it all

	spare      [sizeBuckets][]*node[message] // by the payload's magnitude, with their buffers
	spareBytes int
	spareLimit int
}

// hold copies m and its payload, where no receive will find them.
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

// list lets receives find a held message.
func (q *unexpectedQueue) insert(n *node[message]) {
	for p := range pattern(patterns) {
		if p == exact || q.indexed[p] {
			q.indexes[p].insert(n, p)
		}
	}
}

// oldest returns the first message to have arrived that matches a receive, or nil.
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

// announced returns the message that a peer's request announced, or nil.
func (q *unexpectedQueue) findAnnouncement(from Envelope, sender ID) *node[message] {
	x := &q.indexes[exact]
	n := x.oldest(from, exact)
	for n != nil && (n.envelope != from || n.item.offer.sender != sender) {
		n = x.chainFor(from).after(n, exact)
	}
	return n
}

func (q *unexpectedQueue) remove(n *node[message]) {
	for p := range pattern(patterns) {
		if p == exact || q.indexed[p] {
			q.indexes[p].remove(n, p)
		}
	}
}

// release ends the life of a message that is not listed, and of its payload.
func (q *unexpectedQueue) release(n *node[message]) {
	cost := holdingCost(n.item.eagerBytes())
	q.bytes -= cost
	if q.spareBytes+cost <= q.spareLimit {
		class := sizeBucket(n.item.eagerBytes())
		q.spare[class] = append(q.spare[class], n)
		q.spareBytes += cost
	}
}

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
