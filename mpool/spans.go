package mpool

// A span is a run of an arena's cache lines: one block, or the free room between
// two. Spans live on Go's heap, out of reach of stray writes to shared memory.
type span struct {
	arena       *arena
	start, size int // within the arena
	free        bool
	left, right *span // neighbours in the arena; never two free ones in a row
	prev, next  *span // among those of its size, while free

	ownership // of a block
}

func (s *span) end() int { return s.start + s.size }

// offset returns where the span starts in the heap's file.
func (s *span) offset() int { return s.arena.offset + s.start }

// split shortens s to size bytes, and returns a new span of the rest.
func (s *span) split(size int) *span {
	rest := &span{arena: s.arena, start: s.start + size, size: s.size - size}
	adjoin(rest, s.right)
	adjoin(s, rest)
	s.size = size
	return rest
}

func adjoin(left, right *span) {
	if left != nil {
		left.right = right
	}
	if right != nil {
		right.left = left
	}
}

// freeLists hold the free spans, in a list for each size.
type freeLists struct {
	heads index // by size in cache lines
}

func (f *freeLists) insert(s *span) {
	s.free, s.prev, s.next = true, nil, f.heads.get(s.size/cacheLine)
	if s.next != nil {
		s.next.prev = s
	}
	f.heads.set(s.size/cacheLine, s)
}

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
	s.free, s.prev, s.next = false, nil, nil
}

// bestFit returns the smallest free span that holds size bytes, or nil.
func (f *freeLists) bestFit(size int) *span { return f.heads.ceiling(size / cacheLine) }

// cut takes size bytes out of a free span, skip bytes from its start.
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

// give frees s, which grows to cover its free neighbours.
func (f *freeLists) give(s *span) {
	if left := s.left; left != nil && left.free {
		f.remove(left)
		s.start, s.size = left.start, left.size+s.size
		adjoin(left.left, s)
	}
	if right := s.right; right != nil && right.free {
		f.remove(right)
		s.size += right.size
		adjoin(s, right.right)
	}
	f.insert(s)
}
