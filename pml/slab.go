package pml

import "iter"

// An ID names a request, or a piece of a transfer, by slot and generation. An
// ID that is stale or made up names nothing, so it is safe to take one from a
// user or from the wire. No ID is zero.
type ID uint64

const (
	generationStep ID = 1 << 32 // the generation is the high half, and wraps freely
	slotMask          = generationStep - 1
)

// slot returns the ID's index in its slab. The low half of an ID is that index plus one.
func (id ID) slot() int { return int(uint32(id)) - 1 }

// A slab allocates and recycles values of T, and names them by ID. Their addresses never change.
type slab[T any] struct {
	cells []*cell[T]
	free  ID // the head of the free list, as the low half of an ID; zero if the list is empty
}

// A cell is one slot of a slab. A free cell's id names some other slot or none, so find never
// returns a free cell.
type cell[T any] struct {
	id    ID // while the cell is free: its next generation, and the next free cell in the low half
	value T
}

// take allocates a value, which is zero or as its last user left it.
func (s *slab[T]) take() (ID, *T) {
	if s.free == 0 {
		s.cells = append(s.cells, new(cell[T]))
		s.free = ID(len(s.cells))
	}
	c := s.cells[s.free-1]
	c.id, s.free = c.id&^slotMask|s.free, c.id&slotMask
	return c.id, &c.value
}

// find returns the value that id names, or nil if id is stale or made up.
func (s *slab[T]) find(id ID) *T {
	if slot := id.slot(); uint(slot) < uint(len(s.cells)) && s.cells[slot].id == id {
		return &s.cells[slot].value
	}
	return nil
}

// release frees the value that id names, and advances its slot's generation so that id is stale.
func (s *slab[T]) release(id ID) {
	s.cells[id.slot()].id, s.free = (id+generationStep)&^slotMask|s.free, id&slotMask
}

// all visits the values in use, which may be released along the way.
func (s *slab[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for slot, c := range s.cells {
			if c.id.slot() == slot && !yield(&c.value) {
				return
			}
		}
	}
}
