package mpool

import "math/bits"

// A span is a run of an arena's bytes: one block, or the free room between two.
// Spans live on Go's heap, out of reach of stray writes to shared memory.
type span struct {
	arena       *arena
	start, size int // within the arena
	free        bool
	left, right *span // neighbours in the arena; never two free ones in a row
	prev, next  *span // in a bin, while free
}

func (s *span) end() int { return s.start + s.size }

// bins hold the free spans by the bit length of their size, so that taking and
// returning one costs the same however many there are.
type bins [64]*span

func binOf(size int) int { return bits.Len(uint(size)) }

func (b *bins) insert(s *span) {
	head := &b[binOf(s.size)]
	s.free, s.prev, s.next = true, nil, *head
	if s.next != nil {
		s.next.prev = s
	}
	*head = s
}

func (b *bins) remove(s *span) {
	if s.prev != nil {
		s.prev.next = s.next
	} else {
		b[binOf(s.size)] = s.next
	}
	if s.next != nil {
		s.next.prev = s.prev
	}
	s.free, s.prev, s.next = false, nil, nil
}

// take cuts out a span of size bytes, or returns nil. It looks only at the first
// span of each bin: beyond the size's own bin, that always fits.
func (b *bins) take(size int) *span {
	for _, s := range b[binOf(size):] {
		if s == nil || s.size < size {
			continue
		}
		b.remove(s)
		if s.size > size {
			rest := &span{arena: s.arena, start: s.start + size, size: s.size - size}
			adjoin(rest, s.right)
			adjoin(s, rest)
			s.size = size
			b.insert(rest)
		}
		return s
	}
	return nil
}

// give frees s, which grows to cover its free neighbours.
func (b *bins) give(s *span) {
	if left := s.left; left != nil && left.free {
		b.remove(left)
		s.start, s.size = left.start, left.size+s.size
		adjoin(left.left, s)
	}
	if right := s.right; right != nil && right.free {
		b.remove(right)
		s.size += right.size
		adjoin(s, right.right)
	}
	b.insert(s)
}

func adjoin(left, right *span) {
	if left != nil {
		left.right = right
	}
	if right != nil {
		right.left = left
	}
}
