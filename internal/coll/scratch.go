package coll

import (
	"slices"
	"sync"
)

// An arena hands out memory for the length of one call. It grows until it holds
// what a whole call needs, and then allocates no more.
type arena[T any] struct {
	memory []T
	used   int // in this call, whether or not it fitted
}

func (a *arena[T]) take(n int) []T {
	start := a.used
	if a.used += (n + cacheLine - 1) &^ (cacheLine - 1); a.used > len(a.memory) {
		return make([]T, n, n+cacheLine)[:n:n] // the capacity keeps it aligned
	}
	return a.memory[start : start+n : start+n]
}

func (a *arena[T]) reset() {
	if a.used > len(a.memory) {
		a.memory = slices.Grow([]T(nil), a.used)[:a.used]
	}
	a.used = 0
}

type workspace struct {
	bytes    arena[byte]
	integers arena[int]
}

// A team keeps a workspace only while it is small. The others are shared, and
// the collector takes those that lie idle.
const keptWorkspace = 4 << 10

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (s *schedule) space() *workspace {
	if s.workspace == nil {
		s.workspace = workspaces.Get().(*workspace)
	}
	return s.workspace
}

// These two return memory with any contents, valid until the call ends.

func (s *schedule) scratch(bytes int) []byte { return s.space().bytes.take(bytes) }
func (s *schedule) integers(n int) []int     { return s.space().integers.take(n) }

// forgetScratch takes back what was handed out for steps that will never run.
func (s *schedule) forgetScratch() {
	if w := s.workspace; w != nil {
		w.bytes.used, w.integers.used = 0, 0
	}
}

func (s *schedule) releaseScratch() {
	if w := s.workspace; w != nil {
		w.bytes.reset()
		w.integers.reset()
		if len(w.bytes.memory) > keptWorkspace {
			workspaces.Put(w)
			s.workspace = nil
		}
	}
}
