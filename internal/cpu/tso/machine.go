package tso

import (
	"encoding/binary"
	"fmt"
	"iter"
	"path/filepath"
	"runtime"
	"strings"
)

// A machine is one run of a program. Its threads are coroutines, each of which stops just before
// every access that another thread could observe or affect.
type machine struct {
	threads  []*thread
	check    func() error
	writers  map[*Word]write // for each word, the write whose value is in memory
	steps    []step          // reused by possibleSteps
	panicked error
	trace    *strings.Builder // receives a line for each access, unless it is nil
}

// A thread is one of a program's functions, running as a coroutine, and its store buffer.
type thread struct {
	machine *machine
	id      int
	resume  func() (access, bool)
	stop    func()
	yield   func(access) bool

	next     access // the access before which the thread has stopped
	returned bool
	buffer   []store // oldest first
	history  []byte  // the value of each access so far
	visible  []byte  // for each of its writes to memory, 1 until that is overwritten
}

// An access holds the conditions under which a stopped thread may make its next access.
type access struct {
	fenced bool  // the thread's store buffer must be empty
	awaits *Word // if not nil, this word must not be zero
}

// A store is a value on its way to a word.
type store struct {
	word  *Word
	value uint64
}

// A write identifies a store that has reached memory: the nth of its thread to do so.
type write struct {
	thread *thread
	n      int
}

// A step is a thread's next access, or the oldest store in its buffer reaching memory.
type step struct {
	thread *thread
	drain  bool
}

// running is the thread that is executing. It is nil in code outside the threads, such as a
// program's set-up, whose accesses take effect at once.
var running *thread

// stopped is the panic that unwinds a thread whose run is over.
type stopped struct{}

// newMachine starts a program's threads, and runs each until it first stops.
func newMachine(p Program, trace *strings.Builder) *machine {
	m := &machine{check: p.Check, writers: map[*Word]write{}, trace: trace}
	for id, body := range p.Threads {
		t := &thread{machine: m, id: id}
		t.resume, t.stop = iter.Pull(func(yield func(access) bool) {
			defer func() {
				if cause := recover(); cause != nil && cause != (stopped{}) {
					m.panicked = fmt.Errorf("thread %d panicked: %v", id, cause)
				}
			}()
			t.yield = yield
			body()
		})
		m.threads = append(m.threads, t)
		m.take(step{thread: t})
	}
	return m
}

// stop unwinds the threads that have not returned.
func (m *machine) stop() {
	for _, t := range m.threads {
		t.stop()
	}
}

// possibleSteps returns every step that could come next. The slice is valid until the next call.
func (m *machine) possibleSteps() []step {
	m.steps = m.steps[:0]
	for _, t := range m.threads {
		blocked := t.next.fenced && len(t.buffer) > 0 || t.next.awaits != nil && t.next.awaits.value == 0
		if !t.returned && !blocked {
			m.steps = append(m.steps, step{thread: t})
		}
		if len(t.buffer) > 0 {
			m.steps = append(m.steps, step{thread: t, drain: true})
		}
	}
	return m.steps
}

// take makes one step: it drains one store, or runs the thread until it next stops.
func (m *machine) take(s step) {
	t := s.thread
	if s.drain {
		t.log("its buffer writes", t.buffer[0].value)
		t.write(t.buffer[0])
		t.buffer = t.buffer[1:]
		return
	}
	running = t
	next, more := t.resume()
	running = nil
	t.next = next
	t.returned = !more
}

// finalError returns the outcome of a run in which no step is possible: a deadlock if a thread has
// not returned, and otherwise the result of the program's check.
func (m *machine) finalError() error {
	for _, t := range m.threads {
		if !t.returned {
			return fmt.Errorf("%w: thread %d", ErrDeadlock, t.id)
		}
	}
	if m.check == nil {
		return nil
	}
	return m.check()
}

// state returns a key that identifies the machine's state. It uses no addresses, which differ from
// run to run. A thread's history decides where the thread is and what it has stored, so the key
// need only add which of those stores are in memory.
func (m *machine) state() string {
	var key []byte
	for _, t := range m.threads {
		for _, part := range [][]byte{t.history, t.visible} {
			key = append(binary.AppendUvarint(key, uint64(len(part))), part...)
		}
	}
	return string(key)
}

// await stops the thread before an access, and returns when the search has chosen to make it.
func (t *thread) await(a access) {
	if !t.yield(a) {
		panic(stopped{})
	}
}

// recordAccess adds an access's value to the thread's history and to the trace, and returns the
// value.
func (t *thread) recordAccess(what string, value uint64) uint64 {
	t.history = binary.AppendUvarint(t.history, value)
	t.log(what, value)
	return value
}

// write puts a store in memory, and records which earlier write it hides.
func (t *thread) write(s store) {
	if s.word.value == s.value { // so that the states before and after count as one
		t.visible = append(t.visible, 0)
		return
	}
	if earlier, ok := t.machine.writers[s.word]; ok {
		earlier.thread.visible[earlier.n] = 0
	}
	s.word.value = s.value
	t.machine.writers[s.word] = write{t, len(t.visible)}
	t.visible = append(t.visible, 1)
}

// log adds a line to the trace, if there is one.
func (t *thread) log(what string, value uint64) {
	if trace := t.machine.trace; trace != nil {
		fmt.Fprintf(trace, "  thread %d: %s %#x%s\n", t.id, what, value, callerLine())
	}
}

// callerLine returns " at file:line" for the code under test that is making an access, or "" if no
// thread is running.
func callerLine() string {
	for skip := 0; running != nil; skip++ {
		_, file, line, ok := runtime.Caller(skip)
		if !ok {
			break
		}
		if dir := filepath.Base(filepath.Dir(file)); dir != "tso" && dir != "cpu" || strings.HasSuffix(file, "_test.go") {
			return fmt.Sprintf(" at %s:%d", filepath.Base(file), line)
		}
	}
	return ""
}
