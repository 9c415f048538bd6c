// Package tso runs a few threads in every order that x86's memory model, total store
// order, allows. Each thread has a buffer of stores that only it can see, and that
// reach memory in order but at any time; so a load may pass an earlier store.
//
// The threads are ordinary functions that share [Word]s. Under the build tag tso, cpu.Word
// is such a Word, so they can be the runtime's own code; see [RunTagged]. Other memory
// is not modelled, and is left to the race detector.
package tso

import (
	"errors"
	"fmt"
	"strings"
)

// A Program is one run's threads, over state of their own. What a thread does must
// depend only on that state and on the values that it reads.
type Program struct {
	Threads []func()
	Check   func() error // if set, called once all have returned
}

// ErrDeadlock means that some thread sleeps, and none is left to wake it.
var ErrDeadlock = errors.New("a thread sleeps for ever")

// ErrEndless means that a run took so many steps that some thread must be spinning.
var ErrEndless = errors.New("a thread never ends")

const maxSteps = 2000

// Explore reaches every state of a program, which start builds afresh for each run, and
// returns how many there are. Its error is the first deadlock, panic or failed check,
// with the steps that led there. Only one Explore may run at a time.
func Explore(start func() Program) (states int, err error) {
	s := search{seen: map[string]bool{}}
	for {
		if err := s.run(newMachine(start(), nil)); err != nil {
			var trace strings.Builder
			_ = s.run(newMachine(start(), &trace))
			return len(s.seen), fmt.Errorf("%w, after:\n%s", err, &trace)
		}
		if !s.backtrack() {
			return len(s.seen), nil
		}
	}
}

// A search is depth first. A thread cannot be copied, so each run replays the path from
// the start.
type search struct {
	path []choice
	seen map[string]bool
}

type choice struct{ taken, of int }

// run follows the path, and extends it to the program's end or a state that is not new.
func (s *search) run(m *machine) error {
	defer m.stop()
	for depth := 0; m.panicked == nil; depth++ {
		steps := m.possibleSteps()
		if len(steps) == 0 {
			return m.verdict()
		}
		if depth == maxSteps {
			return ErrEndless
		}
		if depth == len(s.path) {
			state := m.state()
			if s.seen[state] {
				return nil
			}
			s.seen[state] = true
			s.path = append(s.path, choice{of: len(steps)})
		}
		if s.path[depth].of != len(steps) {
			return errors.New("the program is not deterministic")
		}
		m.take(steps[s.path[depth].taken])
	}
	return m.panicked
}

// backtrack moves to the next path, and reports whether there is one.
func (s *search) backtrack() bool {
	for len(s.path) > 0 {
		last := &s.path[len(s.path)-1]
		if last.taken++; last.taken < last.of {
			return true
		}
		s.path = s.path[:len(s.path)-1]
	}
	return false
}
