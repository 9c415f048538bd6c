package onesided

import (
	"bytes"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/pml"
)

// A backlog holds the accumulations that found a segment's atomic lock busy, and the later
// accumulations, notifications and unlocks from the same origins, which must not overtake them. The
// owner's engine meanwhile goes on with everything else, even from those origins.
//
// One-sided frames have no flow control, so the backlog has its own:
//
//  1. With an origin's first frame in the backlog, the owner sends it a framePause.
//  2. The origin holds back its further operations on the segment, flushes included. So the
//     backlog grows only by the frames that were already on their way.
//  3. Releasing the atomic lock wakes nobody, so a timer retries the backlog, with backoff.
//  4. Once the backlog is empty the owner sends each origin a frameResume, and the origin queues
//     its held operations again.
type backlog struct {
	frames fifo.Queue[backlogFrame]
	paused map[int]bool  // the ranks that were sent a framePause, and have not failed
	delay  time.Duration // before the next retry
}

// A backlogFrame is a frame in the backlog. It owns its body.
type backlogFrame struct {
	from *peer
	frame
	body []byte
}

// addToBacklog appends a frame, with a copy of its body, to the backlog, and pauses its origin.
func (s *Segment) addToBacklog(from *peer, f *frame, body []byte) {
	if s.backlog == nil {
		s.backlog = &backlog{paused: map[int]bool{}}
		s.scheduleRetry()
	}
	if !s.backlog.paused[from.rank] {
		s.backlog.paused[from.rank] = true
		s.service.queueResponse(from.rank, operation{frame: s.newFrame(framePause)})
	}
	s.backlog.frames.Push(backlogFrame{from, *f, bytes.Clone(body)})
}

// isPaused reports whether a rank has been paused, so that its next frames must join the backlog.
func (s *Segment) isPaused(rank int) bool { return s.backlog != nil && s.backlog.paused[rank] }

// scheduleRetry drains the backlog after a delay, and again until the backlog is empty.
func (s *Segment) scheduleRetry() {
	s.backlog.delay = nextBackoff(s.backlog.delay)
	time.AfterFunc(s.backlog.delay, func() {
		// Do fails only if the engine is closed, and then nobody is waiting for the backlog.
		_ = s.service.Engine.Do(func(*pml.PML) {
			s.drainBacklog()
			if s.backlog != nil {
				s.scheduleRetry()
			}
		})
	})
}

// drainBacklog applies the backlog's frames in order, and stops if the atomic lock is busy. After
// the last frame it resumes the origins, and removes the backlog.
func (s *Segment) drainBacklog() {
	b := s.backlog
	if b == nil {
		return
	}
	for ; !b.frames.Empty(); b.frames.Pop() {
		d := b.frames.Front()
		if !b.paused[d.from.rank] { // the origin has failed, and its window locks are released
			continue
		}
		d.body = s.apply(d.from, &d.frame, d.body)
		if len(d.body) > 0 {
			return
		}
		b.delay = 0
	}
	for rank := range b.paused {
		s.service.queueResponse(rank, operation{frame: s.newFrame(frameResume)})
	}
	s.backlog = nil
}

// The rest of this file runs at the origin.

// holdOperation sets aside an operation of a paused handle, so that it does not block the
// operations of other handles in the peer's queue. A fetch is failed with errLockBusy instead, so
// that its caller can check its context before trying again.
func (svc *Service) holdOperation(p *peer, op *operation) {
	if op.kind == frameFetchAdd || op.kind == frameCompareAndSwap {
		svc.failOperation(p, op, errLockBusy)
	} else {
		op.handle.held = append(op.handle.held, *op)
	}
}

// resumeHandle puts h's held operations back at the front of the peer's queue, ahead of the
// operations that were started after them.
func (svc *Service) resumeHandle(p *peer, h *Handle) {
	for _, op := range slices.Backward(h.held) {
		p.requests.PushFront(op)
	}
	h.paused, h.held = false, nil
	_ = svc.pml.Activate(p.rank)
}
