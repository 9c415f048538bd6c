package pml

import (
	"iter"
	"math/bits"
)

// A pattern says which parts of an envelope are wildcards.
type pattern uint8

const (
	exact   pattern = 0
	anyPeer pattern = 1
	anyTag  pattern = 2

	patterns = 4
)

// pattern returns which parts of a receive's envelope are wildcards.
func (e Envelope) pattern() (p pattern) {
	if e.Peer == AnyPeer {
		p |= anyPeer
	}
	if e.Tag == AnyTag {
		p |= anyTag
	}
	return p
}

// withWildcards returns e with the parts that p names replaced by wildcards. For a message's
// envelope, that is the envelope of the receive with pattern p that matches it.
func (e Envelope) withWildcards(p pattern) Envelope {
	if p&anyPeer != 0 {
		e.Peer = AnyPeer
	}
	if p&anyTag != 0 {
		e.Tag = AnyTag
	}
	return e
}

// A node is an item in intrusive lists. It has one pair of links for each pattern, so it can be in
// four chains at once.
type node[T any] struct {
	envelope Envelope
	order    uint64 // of arrival; 64 bits do not wrap for centuries
	item     T
	links    [patterns]struct{ prev, next *node[T] }
}

// A chain is a circular list of nodes, oldest first. Every call on a chain must name the same
// pattern, which selects the nodes' links.
type chain[T any] struct{ first *node[T] }

func (c *chain[T]) push(n *node[T], p pattern) {
	link := &n.links[p]
	if c.first == nil {
		c.first, link.prev, link.next = n, n, n
		return
	}
	link.prev, link.next = c.first.links[p].prev, c.first
	link.prev.links[p].next, link.next.links[p].prev = n, n
}

func (c *chain[T]) remove(n *node[T], p pattern) {
	link := &n.links[p]
	link.prev.links[p].next, link.next.links[p].prev = link.next, link.prev
	if link.next == n {
		c.first = nil
	} else if c.first == n {
		c.first = link.next
	}
	link.prev, link.next = nil, nil
}

// after returns the node that follows n, or nil.
func (c *chain[T]) after(n *node[T], p pattern) *node[T] {
	if next := n.links[p].next; next != c.first {
		return next
	}
	return nil
}

// An index is a hash table of nodes, keyed by their envelopes with the wildcards of one pattern.
// Every call on an index must name that same pattern. Nodes with equal keys stay in the order of
// their insertion.
type index[T any] struct {
	chains []chain[T] // a power of two of them, no fewer than count
	count  int
}

const (
	minChains  = 64
	keptChains = 1 << 14 // a table this small is not worth shrinking
)

func (x *index[T]) chainFor(key Envelope) *chain[T] {
	return &x.chains[key.hash()>>bits.LeadingZeros64(uint64(len(x.chains)-1))]
}

func (x *index[T]) insert(n *node[T], p pattern) {
	if x.count == len(x.chains) {
		x.resize(max(minChains, 2*x.count), p)
	}
	x.chainFor(n.envelope.withWildcards(p)).push(n, p)
	x.count++
}

func (x *index[T]) remove(n *node[T], p pattern) {
	x.chainFor(n.envelope.withWildcards(p)).remove(n, p)
	x.count--
	if len(x.chains) > keptChains && x.count < len(x.chains)/4 {
		x.resize(len(x.chains)/2, p)
	}
}

// oldest returns the first node inserted with key, or nil.
func (x *index[T]) oldest(key Envelope, p pattern) *node[T] {
	if x.count == 0 {
		return nil
	}
	c := x.chainFor(key)
	n := c.first
	for n != nil && n.envelope.withWildcards(p) != key {
		n = c.after(n, p)
	}
	return n
}

// resize rehashes the nodes into a given number of chains.
func (x *index[T]) resize(chains int, p pattern) {
	old := x.chains
	x.chains = make([]chain[T], chains)
	for i := range old {
		for n := old[i].first; n != nil; n = old[i].first {
			old[i].remove(n, p)
			x.chainFor(n.envelope.withWildcards(p)).push(n, p)
		}
	}
}

// all visits the nodes in no particular order. The index must not change meanwhile.
func (x *index[T]) all(p pattern) iter.Seq[*node[T]] {
	return func(yield func(*node[T]) bool) {
		for _, c := range x.chains {
			for n := c.first; n != nil; n = c.after(n, p) {
				if !yield(n) {
					return
				}
			}
		}
	}
}
