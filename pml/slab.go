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
	free  *cell[T] // the first of a list
}

type cell[T any] struct {
	id       ID // zero while the cell is free
	nextID   ID
	nextFree *cell[T]
	value    T
}

// take returns a cell whose value is zero, or as its last user left it.
func (s *slab[T]) take() *cell[T] {
	c := s.free
	if c == nil {
		c = &cell[T]{nextID: ID(len(s.cells) + 1)}
		s.cells = append(s.cells, c)
	}
	s.free, c.id = c.nextFree, c.nextID
	return c
}

// find returns nil unless id is current.
func (s *slab[T]) find(id ID) *T {
	if slot := id.slot(); uint(slot) < uint(len(s.cells)) && s.cells[slot].id == id {
		return &s.cells[slot].value
	}
	return nil
}

func (s *slab[T]) release(c *cell[T]) {
	c.id, c.nextID = 0, c.id+generationStep
	c.nextFree, s.free = s.free, c
}

// all visits the values in use, which may be released along the way.
func (s *slab[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, c := range s.cells {
			if c.id != 0 && !yield(&c.value) {
				return
			}
		}
	}
}
