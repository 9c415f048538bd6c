package tso

import (
	"encoding/binary"
	"fmt"
	"iter"
	"path/filepath"
	"runtime"
	"strings"
)

// A machine is one run of a program. Its threads are coroutines, each of which stops
// just before every access that another could observe or affect.
type machine struct {
	threads  []*thread
	check    func() error
	writers  map[*Word]write // of the values that are in memory
	steps    []step
	panicked error
	trace    *strings.Builder // or nil
}

type thread struct {
	machine *machine
	id      int
	resume  func() (access, bool)
	stop    func()
	yield   func(access) bool

	next     access
	returned bool
	buffer   []store // oldest first
	history  []byte  // what each of its accesses has read
	visible  []byte  // for each of its writes to memory, 1 until that is overwritten
}

// An access says when a thread can go on.
type access struct {
	fenced bool  // once its buffer is empty
	awaits *Word // once this is not zero, if it is set
}

type store struct {
	word  *Word
	value uint64
}

// A write is a thread's nth to memory.
type write struct {
	thread *thread
	n      int
}

// A step is a thread's next access, or the oldest store in its buffer reaching memory.
type step struct {
	thread *thread
	drain  bool
}

// running is nil outside the threads, where accesses take effect at once.
var running *thread

// stopped is the panic that unwinds a thread whose run is over.
type stopped struct{}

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

func (m *machine) stop() {
	for _, t := range m.threads {
		t.stop()
	}
}

// possibleSteps returns a slice that is valid until the next call.
func (m *machine) possibleSteps() []step {
	m.steps = m.steps[:0]
	for _, t := range m.threads {
		held := t.next.fenced && len(t.buffer) > 0 || t.next.awaits != nil && t.next.awaits.value == 0
		if !t.returned && !held {
			m.steps = append(m.steps, step{thread: t})
		}
		if len(t.buffer) > 0 {
			m.steps = append(m.steps, step{thread: t, drain: true})
		}
	}
	return m.steps
}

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
	running, t.next, t.returned = nil, next, !more
}

// verdict judges a run in which no step is possible.
func (m *machine) verdict() error {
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

// state identifies the machine's state, with no use of addresses, which differ from run
// to run. A thread's history decides where it is and what it has stored, so it remains
// to say which of those stores are in memory.
func (m *machine) state() string {
	var key []byte
	for _, t := range m.threads {
		for _, part := range [][]byte{t.history, t.visible} {
			key = append(binary.AppendUvarint(key, uint64(len(part))), part...)
		}
	}
	return string(key)
}

// await returns when the search has chosen to make the access.
func (t *thread) await(a access) {
	if !t.yield(a) {
		panic(stopped{})
	}
}

// observe ends an access.
func (t *thread) observe(what string, value uint64) uint64 {
	t.history = binary.AppendUvarint(t.history, value)
	t.log(what, value)
	return value
}

func (t *thread) write(s store) {
	if s.word.value == s.value { // so that the states before and after count as one
		t.visible = append(t.visible, 0)
		return
	}
	if earlier, ok := t.machine.writers[s.word]; ok {
		earlier.thread.visible[earlier.n] = 0
	}
	s.word.value, t.machine.writers[s.word] = s.value, write{t, len(t.visible)}
	t.visible = append(t.visible, 1)
}

func (t *thread) log(what string, value uint64) {
	if trace := t.machine.trace; trace != nil {
		fmt.Fprintf(trace, "  thread %d: %s %#x%s\n", t.id, what, value, site())
	}
}

// site names the line of the program that is making an access, if one is.
func site() string {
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
