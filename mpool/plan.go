package mpool

import (
	"fmt"
	"math/bits"
	"os"
)

const (
	// Sizes in bytes. Those of the header and the rings must agree with the structs of btl/sm.
	cacheLine   = 64
	headerFlags = 128 // the flags before the doorbell bitmap
	ringControl = 256 // the words before a ring's slots
	slotSize    = 64
	frameHeader = 128 // room for the header beside each eager body

	minQueueDepth   = 8
	minRingMessages = 2
	minFragments    = 2

	maxNeed = 1 << 30 // with maxSize, keeps every product within an int
	maxSize = 1 << 40 // bytes in a file
)

var pageSize = os.Getpagesize()

// Needs are what a transport asks of its file: a ring from each peer, and a pool of buffers for
// long bodies. Those buffers are called fragments here, and blocks in btl/sm.
type Needs struct {
	Peers        int // other ranks on the host, each of which gets a ring
	EagerLimit   int // bytes in the longest body of an eager frame
	RingBody     int // if set, longer bodies than this take a fragment, not room in a ring
	FragmentSize int // bytes in a fragment
	QueueDepth   int // slots in a ring: a power of two, at least 8
	RingMessages int // longest bodies that a ring has room for, beside its slots: at least 2
	Fragments    int // fragments, shared among the peers: at least 2
}

// A Budget holds the user's limits on the file's size, in bytes. Zero means no limit.
type Budget struct {
	Size int // the size to have; room beyond the needs becomes fragments
	Max  int // the size not to exceed
}

// A Layout places the parts of a file. Each starts on a page of its own.
//
//	file   | header | ring 0 | ... | ring Peers-1 | fragments |
//	header | 128 B of flags | a doorbell bit for each of Peers+1 ranks |
//	ring   | 256 B of control | QueueDepth slots of 64 B | RingData |
type Layout struct {
	Needs        // as granted
	Header   int // bytes in the header
	RingData int // bytes for bodies in each ring
	Ring     int // bytes in each ring
	Size     int // bytes in the file
}

// Plan lays out a file that meets needs within budget. If the needs are too large it lowers
// QueueDepth, RingMessages and Fragments, but never the sizes of messages. It fails if even the
// minimum does not fit, with an error that names the parameter to raise.
func Plan(needs Needs, budget Budget) (Layout, error) {
	if err := needs.check(); err != nil {
		return Layout{}, err
	}
	limit, parameter := budget.Size, "mpool_sm_size"
	if budget.Max > 0 && (limit == 0 || budget.Max < limit) {
		limit, parameter = budget.Max, "mpool_sm_max_size"
	}
	l := needs.layout()
	if limit == 0 {
		return l, nil
	}
	for l.Size > limit {
		smaller := l.shrink()
		if smaller == l {
			return Layout{}, fmt.Errorf("%s is %d bytes, but with %d other ranks on the host the minimum is %d bytes (%dKiB): raise %[1]s, or lower btl_sm_eager_limit and btl_sm_max_send_size",
				parameter, limit, needs.Peers, l.Size, l.Size>>10)
		}
		l = smaller
	}
	// Halving may have left room, which goes to fragments: up to the needs, or all of Budget.Size.
	granted := l.Needs
	granted.Fragments = (roundDown(limit, pageSize) - l.FragmentOffset(0)) / l.FragmentSize
	if budget.Size == 0 {
		granted.Fragments = min(granted.Fragments, needs.Fragments)
	}
	return granted.layout(), nil
}

// LongestInRing returns the length of the longest body that a ring carries itself.
func (n Needs) LongestInRing() int {
	if n.RingBody > 0 {
		return min(n.RingBody, n.EagerLimit)
	}
	return n.EagerLimit
}

// check returns an error if a need is out of range, or the file would be too large.
func (n Needs) check() error {
	within := func(v, least int) bool { return least <= v && v <= maxNeed }
	if !within(n.Peers, 0) || !within(n.EagerLimit, 0) || !within(n.FragmentSize, 1) ||
		!within(n.RingMessages, minRingMessages) || !within(n.Fragments, minFragments) ||
		!within(n.QueueDepth, minQueueDepth) || bits.OnesCount(uint(n.QueueDepth)) != 1 {
		return fmt.Errorf("no shared-memory file fits %+v: it takes a queue depth that is a power of two from %d up, %d or more ring messages, and %d or more fragments",
			n, minQueueDepth, minRingMessages, minFragments)
	}
	pair := n
	pair.Peers = 1
	if one := pair.layout(); one.Size > maxSize || n.Peers > maxSize/one.Ring {
		return fmt.Errorf("a shared-memory file for %+v would exceed 1 TiB", n)
	}
	return nil
}

// layout returns the layout that grants n in full.
func (n Needs) layout() Layout {
	l := Layout{Needs: n}
	l.Header = roundUp(headerFlags+roundUp(n.Peers+1, 64)/8, pageSize)
	l.RingData = n.RingMessages * roundUp(n.LongestInRing()+frameHeader, cacheLine)
	l.Ring = roundUp(ringControl+n.QueueDepth*slotSize+l.RingData, pageSize)
	l.Size = roundUp(l.FragmentOffset(n.Fragments), pageSize)
	return l
}

// shrink returns l with one of Fragments, RingMessages and QueueDepth halved, whichever saves most.
// If all three are at their minimum it returns l.
func (l Layout) shrink() Layout {
	options := [...]Needs{l.Needs, l.Needs, l.Needs}
	options[0].Fragments = max(l.Fragments/2, minFragments)
	options[1].RingMessages = max(l.RingMessages/2, minRingMessages)
	options[2].QueueDepth = max(l.QueueDepth/2, minQueueDepth)
	best := l
	for _, needs := range options {
		// A step that saves no whole page may still lead to one that does.
		if option := needs.layout(); option != l && (best == l || option.Size < best.Size) {
			best = option
		}
	}
	return best
}

// RingOffset returns where ring i starts, for i below Peers.
func (l Layout) RingOffset(i int) int { return l.Header + i*l.Ring }

// FragmentOffset returns where fragment i starts, for i below Fragments.
func (l Layout) FragmentOffset(i int) int { return l.RingOffset(l.Peers) + i*l.FragmentSize }

// A Term is one part of a file's size: Count things of Bytes bytes each.
type Term struct {
	Name         string
	Count, Bytes int
}

// Terms breaks the file's size down for display. Size is the sum of Count * Bytes over the result.
func (l Layout) Terms() []Term {
	terms := []Term{
		{"header", 1, l.Header},
		{"ring control", l.Peers, ringControl},
		{"queue slots", l.Peers * l.QueueDepth, slotSize},
		{"eager buffers", l.Peers * l.RingMessages, l.RingData / l.RingMessages},
		{"fragments", l.Fragments, l.FragmentSize},
	}
	padding := l.Size
	for _, term := range terms {
		padding -= term.Count * term.Bytes
	}
	return append(terms, Term{"rounding to pages", 1, padding})
}

func roundUp(n, unit int) int   { return roundDown(n+unit-1, unit) }
func roundDown(n, unit int) int { return n - n%unit }
