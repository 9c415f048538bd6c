package coll

import (
	"slices"
	"sync"
	"unsafe"
)

// A schedule is one rank's part in a collective call, as a list of steps that the executor runs in
// order. Algorithms build it with these methods, which a [group] inherits:
//
//	send, receive, exchange            transfer messages, and wait for them
//	startSend, startReceive, waitAll   start several transfers, then wait for them all
//	copy, combine                      work on local memory
//	scratch, scratchInts               get temporary memory
//
// The methods that append a step return at once and touch no data. Their comments say what happens
// when the step runs. A step refers to its buffers and does not copy them, so it sees the bytes that
// earlier steps have left there.
//
// A peer is a rank of the job, which [group.peer] returns, and not a member's number in the group.
//
// A round is a set of messages that are waited for together: one send, receive or exchange, or else
// all that were started before a waitAll. From the first start until that waitAll the round is
// open. While it is open:
//
//   - Only startSend, startReceive, copy and combine may be appended.
//   - No step may write a buffer that is being sent, or touch one that is being received into.
//
// An algorithm must leave no round open. Nothing checks these rules.
type schedule struct {
	steps   []step
	actions []func() // what the steps of kind stepAction call

	// While steps is borrowed from longSchedules, borrowed is the pointer to give back, and ownSteps
	// keeps the schedule's own, shorter slice. Otherwise both are nil.
	borrowed *[]step
	ownSteps []step

	workspace *workspace // scratch memory; nil until some is needed
	areaState
}

// A stepKind says what a step does, and so which of its fields it uses.
type stepKind uint8

const (
	stepCopy        stepKind = iota // copy src to dst
	stepCopyBypass                  // copy src to dst, bypassing the caches
	stepCombine                     // dst = src op high
	stepAreaBarrier                 // wait until all members of the shared area have arrived
	stepPackRows                    // placement.packRows from src to dst; peer holds the block length
	stepUnpackRows                  // placement.unpackRows, with the same fields
	stepAction                      // call actions[bytes]
	stepAnnounce                    // announce the messages of a SparseExchange, and wait for the answers

	// These make up a round of any number of messages.
	stepStartSend    // start to send src to peer
	stepStartReceive // start to receive from peer into dst
	stepWaitAll      // wait for the messages that have been started

	// These are whole rounds, which a blocking call can run without making requests. They must come
	// last, since executor.runMessageStep tests for kind >= stepSend.
	stepSend
	stepReceive
	stepExchange // a receive, in one round with the stepSend that follows it
)

// A step is one entry of a schedule. Its buffers all have the same length, so it stores them as
// pointers, which take half the room of slices.
type step struct {
	kind           stepKind
	peer           int32 // a rank of the job
	bytes          int   // the length of each buffer
	dst, src, high *byte
}

// buffer returns the slice that starts at one of the step's pointers.
func (s *step) buffer(start *byte) []byte { return unsafe.Slice(start, s.bytes) }

// endsRound reports whether the step waits for the messages that have been started.
func (s *step) endsRound() bool {
	return s.kind == stepWaitAll || s.kind == stepSend || s.kind == stepReceive
}

// send appends a step that sends b to a peer, and waits until b may be reused. That can take until
// the peer has started the matching receive, so two members must not both send before they receive.
// An empty b is sent too. No round may be open.
func (s *schedule) send(to int32, b []byte) { s.addSend(stepSend, to, b) }

// receive appends a step that waits for the peer's next message in this call, and stores it in b.
// The message must have exactly len(b) bytes, or the call fails with [ErrMismatch]. No round may be
// open.
func (s *schedule) receive(from int32, b []byte) { s.addReceive(stepReceive, from, b) }

// exchange appends a send of out and a receive into in that run at the same time, as in
// MPI_Sendrecv, and waits for both. The two peers may be the same. The buffers may differ in length,
// and must not overlap. No round may be open.
func (s *schedule) exchange(to int32, out []byte, from int32, in []byte) {
	s.addReceive(stepExchange, from, in)
	s.addSend(stepSend, to, out)
}

// startSend is like send, but its step does not wait. It opens a round or adds to the open one.
// No step may write to b until after the next waitAll.
func (s *schedule) startSend(to int32, b []byte) { s.addSend(stepStartSend, to, b) }

// startReceive is like receive, but its step does not wait. It opens a round or adds to the open
// one. No step may read or write b until after the next waitAll.
func (s *schedule) startReceive(from int32, b []byte) { s.addReceive(stepStartReceive, from, b) }

// waitAll appends a step that waits for every send and receive of the open round, and so closes the
// round. If no round is open, the step does nothing. There is no way to wait for part of a round.
func (s *schedule) waitAll() { s.add(stepWaitAll, 0) }

// copy appends a step that copies min(len(dst), len(src)) bytes from src to dst, and returns that
// number. The buffers must not overlap, unless they start at the same byte, as they do in a call
// that is in place. In that case, or if there are no bytes, it appends nothing.
func (s *schedule) copy(dst, src []byte) int { return s.addCopy(stepCopy, dst, src) }

// copyBypass is like copy, but its step writes to memory without bringing dst into the caches.
func (s *schedule) copyBypass(dst, src []byte) { s.addCopy(stepCopyBypass, dst, src) }

// combine appends a step that stores low op high in dst, element by element, where op is the
// operation of the call, which must be a reduction. Unless op is commutative, low must come from
// lower ranks than high.
//
// len(dst) must be a whole number of elements, and that many bytes of each operand are used. Dst
// may start at the same byte as either operand, and must not otherwise overlap them. If dst is
// empty, combine appends nothing.
func (s *schedule) combine(dst, low, high []byte) {
	if n := len(dst); n > 0 {
		added := s.add(stepCombine, n)
		added.dst, added.src, added.high = &dst[0], &low[:n][0], &high[:n][0]
	}
}

// combineInOrder is combine for a member that may hold either the lower or the higher operand.
func (s *schedule) combineInOrder(dst, mine, theirs []byte, mineIsLow bool) {
	if mineIsLow {
		s.combine(dst, mine, theirs)
	} else {
		s.combine(dst, theirs, mine)
	}
}

// reorder appends a stepPackRows or a stepUnpackRows, which moves each block of src to its place in
// dst. The buffers have the same length, and do not overlap.
func (s *schedule) reorder(kind stepKind, dst, src []byte, blockBytes int) {
	if len(src) > 0 {
		added := s.add(kind, len(src))
		added.dst, added.src = &dst[0], &src[0]
		added.peer = int32(blockBytes)
	}
}

// addAction appends a step that calls action, for work that depends on the data that earlier steps
// have received. The action runs with the engine unlocked, on any goroutine, and must not wait. It
// may append steps, which go at the end of the schedule. It is not called if an earlier step fails.
func (s *schedule) addAction(action func()) {
	s.add(stepAction, len(s.actions))
	s.actions = append(s.actions, action)
}

func (s *schedule) addSend(kind stepKind, to int32, b []byte) {
	added := s.add(kind, len(b))
	added.peer, added.src = to, unsafe.SliceData(b)
}

func (s *schedule) addReceive(kind stepKind, from int32, b []byte) {
	added := s.add(kind, len(b))
	added.peer, added.dst = from, unsafe.SliceData(b)
}

func (s *schedule) addCopy(kind stepKind, dst, src []byte) int {
	n := min(len(dst), len(src))
	if n > 0 && &dst[0] != &src[0] {
		added := s.add(kind, n)
		added.dst, added.src = &dst[0], &src[0]
	}
	return n
}

// add appends a step, and returns it for the caller to complete. The pointer is valid until the
// next step is appended.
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

// maxKeptSteps is about the longest schedule that a communicator keeps room for between calls. A
// longer one borrows a slice from longSchedules, which all communicators share and from which the
// garbage collector takes idle slices.
const maxKeptSteps = 64

var longSchedules = sync.Pool{New: func() any { return new([]step) }}

// grow makes room for one more step.
func (s *schedule) grow() {
	if s.borrowed == nil && len(s.steps) >= maxKeptSteps {
		s.ownSteps = s.steps
		s.borrowed = longSchedules.Get().(*[]step)
		*s.borrowed = append(*s.borrowed, s.ownSteps...)
		s.steps = *s.borrowed
		clear(s.ownSteps)
	}
	s.steps = slices.Grow(s.steps, 1)
}

// truncate drops all but the first n steps. It clears their pointers, which would otherwise keep
// the caller's buffers alive.
func (s *schedule) truncate(n int) {
	for i := n; i < len(s.steps); i++ {
		dropped := &s.steps[i]
		dropped.dst, dropped.src, dropped.high = nil, nil, nil
	}
	s.steps = s.steps[:n]
}

// reset empties the schedule for the next call, and takes back its scratch memory.
func (s *schedule) reset() {
	s.truncate(0)
	if s.borrowed != nil {
		*s.borrowed = s.steps
		longSchedules.Put(s.borrowed)
		s.steps = s.ownSteps[:0]
		s.borrowed, s.ownSteps = nil, nil
	}
	s.actions = nil
	s.releaseScratch()
}
