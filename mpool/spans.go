package mpool

// A span is a run of an arena's cache lines: either one block, or all the free room between two.
// Spans are kept on Go's heap, out of reach of stray writes to shared memory.
type span struct {
	arena       *arena
	start, size int // in bytes, within the arena
	free        bool
	left, right *span // neighbours in the arena; never two free ones in a row
	prev, next  *span // in the free list for its size, while it is free

	ownership // meaningful only for a block
}

func (s *span) end() int { return s.start + s.size }

// offset returns where the span starts in the heap's file.
func (s *span) offset() int { return s.arena.offset + s.start }

// split shortens s to size bytes, and returns a new span of the rest.
func (s *span) split(size int) *span {
	rest := &span{arena: s.arena, start: s.start + size, size: s.size - size}
	linkNeighbours(rest, s.right)
	linkNeighbours(s, rest)
	s.size = size
	return rest
}

// linkNeighbours records that right follows left in their arena. Either may be nil.
func linkNeighbours(left, right *span) {
	if left != nil {
		left.right = right
	}
	if right != nil {
		right.left = left
	}
}

// freeLists hold the free spans, in a list for each size.
type freeLists struct {
	heads index // the first span of each list, by size in cache lines
}

// insert marks s free, and puts it at the head of the list for its size.
func (f *freeLists) insert(s *span) {
	s.free = true
	s.prev, s.next = nil, f.heads.get(s.size/cacheLine)
	if s.next != nil {
		s.next.prev = s
	}
	f.heads.set(s.size/cacheLine, s)
}

// remove takes s off its list, and marks it not free.
func (f *freeLists) remove(s *span) {
	switch {
	case s.prev != nil:
		s.prev.next = s.next
	case s.next != nil:
		f.heads.set(s.size/cacheLine, s.next)
	default:
		f.heads.delete(s.size / cacheLine)
	}
	if s.next != nil {
		s.next.prev = s.prev
	}
	s.free = false
	s.prev, s.next = nil, nil
}

// bestFit returns the smallest free span that holds size bytes, or nil.
func (f *freeLists) bestFit(size int) *span { return f.heads.ceiling(size / cacheLine) }

// cut returns a span of size bytes that starts skip bytes into the free span s. What is left on
// either side stays free.
func (f *freeLists) cut(s *span, skip, size int) *span {
	f.remove(s)
	if skip > 0 {
		skipped := s
		s = skipped.split(skip)
		f.insert(skipped)
	}
	if s.size > size {
		f.insert(s.split(size))
	}
	return s
}

// coalesce merges s with its free neighbours, and inserts the result.
func (f *freeLists) coalesce(s *span) {
	if left := s.left; left != nil && left.free {
		f.remove(left)
		s.start, s.size = left.start, left.size+s.size
		linkNeighbours(left.left, s)
	}
	if right := s.right; right != nil && right.free {
		f.remove(right)
		s.size += right.size
		linkNeighbours(s, right.right)
	}
	f.insert(s)
}
