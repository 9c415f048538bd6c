package binding

import (
	"sync"
	"sync/atomic"
)

// A handle is what C has in place of an object. As in MPICH, its bits are:
//
//	| null 0, predefined 1, or made by the program 2: 2 | the kind of object 4 | an index 26 |
type handle uint32

const (
	indexBits = 26
	chunkBits = 12

	predefinedBits = 1 << 30
	madeBits       = 2 << 30

	// firstIndex leaves room for the pair datatypes, which are predefined but have madeBits, and keeps the
	// low bits of a communicator's handle apart from those of the predefined ones.
	firstIndex = 8
)

// A table holds the objects of one kind. Looking one up takes no lock.
type table[T any] struct {
	null  handle // which gives the kind
	noun  string
	class int // of the error for a bad handle

	predefined [256]struct { // by the handle's lowest byte; written only before they can be used
		handle handle
		object *T
	}
	chunks [1 << (indexBits - chunkBits)]atomic.Pointer[[1 << chunkBits]atomic.Pointer[T]]

	mu    sync.Mutex // guards the rest
	used  int        // how many indexes have ever been given out
	spare []handle
}

// get returns the object of a handle, or nil if there is none.
func (t *table[T]) get(h handle) *T {
	if p := &t.predefined[uint8(h)]; p.handle == h {
		return p.object
	}
	if h>>indexBits != (madeBits|t.null)>>indexBits {
		return nil
	}
	if chunk := t.chunks[h%(1<<indexBits)>>chunkBits].Load(); chunk != nil {
		return chunk[h%(1<<chunkBits)].Load()
	}
	return nil
}

// find is get with an error in place of nil.
func (t *table[T]) find(h handle) (*T, error) {
	if object := t.get(h); object != nil {
		return object, nil
	}
	return nil, t.invalid(h)
}

func (t *table[T]) invalid(h handle) error {
	if h == t.null || h == 0 {
		return errorf(t.class, "the %s is null", t.noun)
	}
	return errorf(t.class, "%#x is no %s: it has been freed, or was never set", h, t.noun)
}

// slot returns the place of a handle with madeBits. The caller holds t.mu.
func (t *table[T]) slot(h handle) *atomic.Pointer[T] {
	chunk := &t.chunks[h%(1<<indexBits)>>chunkBits]
	if chunk.Load() == nil {
		chunk.Store(new([1 << chunkBits]atomic.Pointer[T]))
	}
	return &chunk.Load()[h%(1<<chunkBits)]
}

// define gives an object a handle that the header has.
func (t *table[T]) define(h handle, object *T) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if h&predefinedBits == 0 {
		t.slot(h).Store(object)
		return
	}
	p := &t.predefined[uint8(h)]
	p.handle, p.object = h, object
}

// add gives an object a new handle.
func (t *table[T]) add(object *T) (h handle) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last := len(t.spare) - 1; last >= 0 {
		h, t.spare = t.spare[last], t.spare[:last]
	} else if firstIndex+t.used < 1<<indexBits {
		h = madeBits | t.null | handle(firstIndex+t.used)
		t.used++
	} else {
		abort(t.class, "the program has 67 million handles of one kind, "+t.noun+"; free those that it no longer needs")
	}
	t.slot(h).Store(object)
	return h
}

// remove frees a handle that came from add.
func (t *table[T]) remove(h handle) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.slot(h).Swap(nil) != nil {
		t.spare = append(t.spare, h)
	}
}

// isPredefined reports whether a valid handle is in the header.
func (h handle) isPredefined() bool { return h&predefinedBits != 0 || h%(1<<indexBits) < firstIndex }

// free removes the handle in one of the program's variables, and makes that null.
func (t *table[T]) free(variable *handle) error {
	if _, err := t.find(*variable); err != nil {
		return err
	}
	if variable.isPredefined() {
		return errorf(t.class, "a predefined %s cannot be freed", t.noun)
	}
	t.remove(*variable)
	*variable = t.null
	return nil
}

// A counted is embedded in an object whose handle stays valid after the program has freed it, for as long as
// other objects refer to it.
type counted struct {
	handle handle
	others atomic.Int32 // the references beyond the first
}

// retain adds a reference, and returns the handle.
func (c *counted) retain() handle {
	c.others.Add(1)
	return c.handle
}

// drop gives up a reference, and reports whether the object must now be removed.
func (c *counted) drop() bool { return c.others.Add(-1) < 0 && !c.handle.isPredefined() }

// null returns the null handle of h's kind.
func (h handle) null() handle { return h & (0xf << indexBits) }
