// Package tso is a model checker for tests. It runs a few threads in every order that x86's memory
// model, total store order, allows. Each thread has a buffer of stores that only it can see, and
// that reach memory in order but at any time; so a load may pass an earlier store.
//
// The threads are ordinary functions that share [Word]s. Under the build tag tso, cpu.Word is such
// a Word, so the threads can run the runtime's own code. Other memory is not modelled, and is left
// to the race detector.
//
// A test describes a [Program] and passes it to [Verify]. If the test needs the build tag, an
// ordinary test in the same package runs it through [RunTagged].
//
// word.go has the accesses that a thread can make, machine.go one run of a program, explore.go the
// search over all runs, and tagged.go the helpers for tests.
package tso

import (
	"errors"
	"fmt"
	"strings"
)

// A Program is the threads of one run, over state that no other run shares. What a thread does must
// depend only on that state and on the values that it reads.
type Program struct {
	Threads []func()
	Check   func() error // if set, called once all threads have returned
}

// ErrDeadlock means that some thread sleeps, and none is left to wake it.
var ErrDeadlock = errors.New("a thread sleeps for ever")

// ErrEndless means that a run took so many steps that some thread must be spinning.
var ErrEndless = errors.New("a thread never ends")

// maxSteps is the length of run at which Explore gives up with ErrEndless.
const maxSteps = 2000

// Explore visits every reachable state of a program, which start builds afresh for each run, and
// returns how many states there are. Its error is the first deadlock, panic or failed check, with
// the steps that led there. Only one Explore may run at a time.
func Explore(start func() Program) (states int, err error) {
	s := search{seen: map[string]bool{}}
	for {
		if err := s.run(newMachine(start(), nil)); err != nil {
			var trace strings.Builder // filled by running the same path again
			_ = s.run(newMachine(start(), &trace))
			return len(s.seen), fmt.Errorf("%w, after:\n%s", err, &trace)
		}
		more := s.backtrack()
		if !more {
			return len(s.seen), nil
		}
	}
}

// A search is a depth-first walk over a program's states. A thread cannot be copied, so each run
// replays the path from the start.
type search struct {
	path []choice        // the step to take at each depth
	seen map[string]bool // by machine.state
}

// A choice is the index of the step that was taken in some state, and how many steps were possible.
type choice struct{ taken, of int }

// run replays the path on a new machine, and then extends the path until the program ends or
// reaches a state that was seen before. It returns the run's failure, if any.
func (s *search) run(m *machine) error {
	defer m.stop()
	for depth := 0; m.panicked == nil; depth++ {
		steps := m.possibleSteps()
		if len(steps) == 0 {
			return m.finalError()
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
		last.taken++
		if last.taken < last.of {
			return true
		}
		s.path = s.path[:len(s.path)-1]
	}
	return false
}
