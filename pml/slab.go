package pml

import "iter"

// An ID names a request, or a piece of a transfer, by slot and generation. An
// ID that is stale or made up names nothing, so it is safe to take one from a
// user or from the wire. No ID is zero.
type ID uint64

const generationStep ID = 1 << 32 // the generation is the high half, and wraps freely

func (id ID) slot() int { return int(uint32(id)) - 1 }

// A slab recycles values of T, whose addresses never change.
type slab[T any] struct {
	cells []*cell[T]
	free  []*cell[T]
}

type cell[T any] struct {
	id    ID
	taken bool
	value T
}

// take returns a zero T.
func (s *slab[T]) take() (ID, *T) {
	var c *cell[T]
	if last := len(s.free) - 1; last >= 0 {
		c, s.free = s.free[last], s.free[:last]
	} else {
		c = &cell[T]{id: ID(len(s.cells) + 1)}
		s.cells = append(s.cells, c)
	}
	c.taken = true
	return c.id, &c.value
}

// find returns nil unless id is current.
func (s *slab[T]) find(id ID) *T {
	if slot := id.slot(); uint(slot) < uint(len(s.cells)) {
		if c := s.cells[slot]; c.taken && c.id == id {
			return &c.value
		}
	}
	return nil
}

func (s *slab[T]) release(id ID) {
	c := s.cells[id.slot()]
	*c = cell[T]{id: id + generationStep}
	s.free = append(s.free, c)
}

func (s *slab[T]) len() int { return len(s.cells) - len(s.free) }

// all visits the values in use, which may be released along the way.
func (s *slab[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, c := range s.cells {
			if c.taken && !yield(&c.value) {
				return
			}
		}
	}
}
