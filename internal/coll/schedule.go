package coll

import (
	"slices"
	"sync"
	"unsafe"
)

// A schedule is one rank's part in a call, as steps to be run in order. Algorithms
// append to it, and neither read nor write any buffer themselves. A step that fails
// ends the call, so they need not check for errors either.
//
// Peers are ranks of the job.
type schedule struct {
	steps   []step
	actions []func() // of the steps of kind stepAction

	// While steps is borrowed from longSchedules, long is its holder and short the team's own.
	long  *[]step
	short []step

	workspace *workspace
	sharing
}

type stepKind uint8

const (
	stepCopy       stepKind = iota // from src to dst
	stepCopyBypass                 // the same, past the caches
	stepCombine                    // src and high into dst
	stepBoard                      // stamp the board, and wait for all members' stamps
	stepPackRows                   // from src to dst, in blocks of peer bytes; see tradeRows
	stepUnpackRows                 // likewise
	stepAction                     // call actions[bytes]

	// A round is the messages that have been started since the last one finished.
	stepStartSend    // src
	stepStartReceive // into dst
	stepFinish

	// These are whole rounds, which a blocking call can run without making requests.
	stepSend
	stepReceive
	stepExchange // a receive, in one round with the stepSend that follows it
)

// A step's buffers all have one length. As pointers they take half the room of slices.
type step struct {
	kind           stepKind
	peer           int32
	bytes          int
	dst, src, high *byte
}

// buffer returns the bytes at one of the step's pointers.
func (s *step) buffer(start *byte) []byte { return unsafe.Slice(start, s.bytes) }

// endsRound reports whether the step waits for the messages that have been started.
func (s *step) endsRound() bool {
	return s.kind == stepFinish || s.kind == stepSend || s.kind == stepReceive
}

// keptSteps is the longest schedule that a team keeps room for. Longer ones are shared,
// and the collector takes those that lie idle.
const keptSteps = 64

var longSchedules = sync.Pool{New: func() any { return new([]step) }}

// add appends a step, for the caller to complete in place.
func (s *schedule) add(kind stepKind, bytes int) *step {
	n := len(s.steps)
	if n == cap(s.steps) {
		s.grow()
	}
	s.steps = s.steps[:n+1]
	added := &s.steps[n]
	added.kind, added.bytes = kind, bytes
	return added
}

func (s *schedule) grow() {
	if s.long == nil && len(s.steps) >= keptSteps {
		s.short, s.long = s.steps, longSchedules.Get().(*[]step)
		*s.long = append(*s.long, s.short...)
		s.steps = *s.long
		clear(s.short)
	}
	s.steps = slices.Grow(s.steps, 1)
}

// truncate drops all but the first n steps, and with them their hold on the caller's buffers.
func (s *schedule) truncate(n int) {
	for i := n; i < len(s.steps); i++ {
		dropped := &s.steps[i]
		dropped.dst, dropped.src, dropped.high = nil, nil, nil
	}
	s.steps = s.steps[:n]
}

// reset empties the schedule for the next call.
func (s *schedule) reset() {
	s.truncate(0)
	if s.long != nil {
		*s.long = s.steps
		longSchedules.Put(s.long)
		s.steps, s.long, s.short = s.short[:0], nil, nil
	}
	s.actions = nil
	s.releaseScratch()
}

// copy counts as the built-in copy does. Dst and src either start at the same byte, as in
// a call that is in place, or do not overlap.
func (s *schedule) copy(dst, src []byte) int { return s.addCopy(stepCopy, dst, src) }

func (s *schedule) copyBypass(dst, src []byte) { s.addCopy(stepCopyBypass, dst, src) }

func (s *schedule) addCopy(kind stepKind, dst, src []byte) int {
	n := min(len(dst), len(src))
	if n > 0 && &dst[0] != &src[0] {
		added := s.add(kind, n)
		added.dst, added.src = &dst[0], &src[0]
	}
	return n
}

// reorder moves all the blocks of src to their places in dst.
func (s *schedule) reorder(kind stepKind, dst, src []byte, block int) {
	if len(src) > 0 {
		added := s.add(kind, len(src))
		added.dst, added.src, added.peer = &dst[0], &src[0], int32(block)
	}
}

// combine applies the call's operation; see reduce.Op.
func (s *schedule) combine(dst, low, high []byte) {
	if n := len(dst); n > 0 {
		added := s.add(stepCombine, n)
		added.dst, added.src, added.high = &dst[0], &low[:n][0], &high[:n][0]
	}
}

// then calls action, which must not wait, once the steps before it are done. It may append more.
func (s *schedule) then(action func()) {
	s.add(stepAction, len(s.actions))
	s.actions = append(s.actions, action)
}

func (s *schedule) startSend(to int32, b []byte)      { s.addSend(stepStartSend, to, b) }
func (s *schedule) startReceive(from int32, b []byte) { s.addReceive(stepStartReceive, from, b) }
func (s *schedule) finish()                           { s.add(stepFinish, 0) }

// None of these three may come between a start and its finish.

func (s *schedule) send(to int32, b []byte)      { s.addSend(stepSend, to, b) }
func (s *schedule) receive(from int32, b []byte) { s.addReceive(stepReceive, from, b) }

func (s *schedule) exchange(to int32, out []byte, from int32, in []byte) {
	s.addReceive(stepExchange, from, in)
	s.addSend(stepSend, to, out)
}

func (s *schedule) addSend(kind stepKind, to int32, b []byte) {
	added := s.add(kind, len(b))
	added.peer, added.src = to, unsafe.SliceData(b)
}

func (s *schedule) addReceive(kind stepKind, from int32, b []byte) {
	added := s.add(kind, len(b))
	added.peer, added.dst = from, unsafe.SliceData(b)
}
