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
	free  []ID // as they will be next
}

type cell[T any] struct {
	id    ID // zero while the cell is free
	value T
}

// take returns a T that is zero, or as its last user left it.
func (s *slab[T]) take() (ID, *T) {
	if len(s.free) == 0 {
		s.grow()
	}
	id := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	c := s.cells[id.slot()]
	c.id = id
	return id, &c.value
}

func (s *slab[T]) grow() {
	s.cells = append(s.cells, new(cell[T]))
	s.free = append(s.free, ID(len(s.cells)))
}

// find returns nil unless id is current.
func (s *slab[T]) find(id ID) *T {
	if slot := id.slot(); uint(slot) < uint(len(s.cells)) && s.cells[slot].id == id {
		return &s.cells[slot].value
	}
	return nil
}

func (s *slab[T]) release(id ID) {
	s.cells[id.slot()].id = 0
	s.free = append(s.free, id+generationStep)
}

func (s *slab[T]) len() int { return len(s.cells) - len(s.free) }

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
