package coll

import (
	"slices"
	"sync"
)

// scratch returns a temporary buffer of that many bytes, aligned for any element and with
// arbitrary contents. It overlaps no other buffer, and is valid until the call ends. Nothing is
// given back before then, so an algorithm that loops should take its buffers outside the loop.
func (s *schedule) scratch(bytes int) []byte { return s.ensureWorkspace().bytes.take(bytes) }

// scratchInts is like scratch, for n counts or offsets. No step touches them, so the algorithm
// reads and writes them directly while it plans.
func (s *schedule) scratchInts(n int) []int { return s.ensureWorkspace().ints.take(n) }

// An arena hands out memory for the length of one call. Between calls it grows to hold all that
// the last call took, so a call that is repeated allocates nothing.
type arena[T any] struct {
	memory []T
	used   int // elements taken in this call, whether or not they fitted in memory
}

// take returns n elements, from the arena if they fit and otherwise newly allocated.
func (a *arena[T]) take(n int) []T {
	start := a.used
	a.used += (n + cacheLine - 1) &^ (cacheLine - 1)
	if a.used > len(a.memory) {
		return make([]T, n, n+cacheLine)[:n:n] // the extra capacity makes Go align a short slice
	}
	return a.memory[start : start+n : start+n]
}

// reset takes back all that was handed out, and grows the arena if that did not fit.
func (a *arena[T]) reset() {
	if a.used > len(a.memory) {
		a.memory = slices.Grow([]T(nil), a.used)[:a.used]
	}
	a.used = 0
}

// A workspace is the scratch memory of one schedule.
type workspace struct {
	bytes arena[byte]
	ints  arena[int]
}

// maxKeptScratchBytes is the largest arena of bytes that a communicator keeps between calls. A
// workspace with a larger one goes back to the pool, which all communicators share and from which
// the garbage collector takes idle workspaces.
const maxKeptScratchBytes = 4 << 10

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (s *schedule) ensureWorkspace() *workspace {
	if s.workspace == nil {
		s.workspace = workspaces.Get().(*workspace)
	}
	return s.workspace
}

// discardScratch takes back the memory that was handed out for a plan that will never run. The
// arenas do not grow on its account.
func (s *schedule) discardScratch() {
	if w := s.workspace; w != nil {
		w.bytes.used, w.ints.used = 0, 0
	}
}

// releaseScratch takes back the memory of a call that has ended.
func (s *schedule) releaseScratch() {
	if w := s.workspace; w != nil {
		w.bytes.reset()
		w.ints.reset()
		if len(w.bytes.memory) > maxKeptScratchBytes {
			workspaces.Put(w)
			s.workspace = nil
		}
	}
}
