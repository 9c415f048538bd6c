package onesided

import (
	"bytes"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/pml"
)

// A backlog holds the accumulations that found a segment's atomic lock busy, and
// the frames that must not overtake them. The engine meanwhile gets on with
// everything else, from the same origins too.
//
// Each origin in it has been sent a pause, and keeps its further operations on the
// segment until it gets a resume. That bounds the backlog by what was on its way.
// A release of the lock wakes nobody, so a timer tries again.
type backlog struct {
	frames fifo.Queue[deferred]
	paused map[int]bool // by rank
	delay  time.Duration
}

// A deferred frame owns its body.
type deferred struct {
	from *peer
	frame
	body []byte
}

// postpone adds a frame, with a copy of its body, to the backlog.
func (s *Segment) postpone(from *peer, f *frame, body []byte) {
	if s.backlog == nil {
		s.backlog = &backlog{paused: map[int]bool{}}
		s.scheduleRetry()
	}
	if !s.backlog.paused[from.rank] {
		s.backlog.paused[from.rank] = true
		s.node.answer(from.rank, operation{frame: s.frame(pause)})
	}
	s.backlog.frames.Push(deferred{from, *f, bytes.Clone(body)})
}

// hasPaused reports whether the rank has frames in the backlog.
func (s *Segment) hasPaused(rank int) bool { return s.backlog != nil && s.backlog.paused[rank] }

func (s *Segment) scheduleRetry() {
	s.backlog.delay = nextPause(s.backlog.delay)
	time.AfterFunc(s.backlog.delay, func() {
		_ = s.node.Engine.Do(func(*pml.PML) { // once the engine is closed, nobody awaits the backlog
			if s.drainBacklog(); s.backlog != nil {
				s.scheduleRetry()
			}
		})
	})
}

// drainBacklog applies the frames in order, for as long as the lock is to be had.
// After the last it lets their origins resume.
func (s *Segment) drainBacklog() {
	b := s.backlog
	if b == nil {
		return
	}
	for ; !b.frames.Empty(); b.frames.Pop() {
		d := b.frames.Front()
		if !b.paused[d.from.rank] { // it has failed, and lost its locks
			continue
		}
		if d.body = s.apply(d.from, &d.frame, d.body); len(d.body) > 0 {
			return
		}
		b.delay = 0
	}
	for rank := range b.paused {
		s.node.answer(rank, operation{frame: s.frame(resume)})
	}
	s.backlog = nil
}

// The origin's side.

// hold keeps an operation of a paused handle out of the way of other handles'.
func (n *Service) hold(p *peer, op *operation) {
	if op.kind == fetchAdd || op.kind == compareAndSwap { // whose caller has a context to obey
		n.refuse(p, op, errBusy)
	} else {
		op.handle.held = append(op.handle.held, *op)
	}
}

// resume puts the held operations back, ahead of those that came after them.
func (n *Service) resume(p *peer, h *Handle) {
	for _, op := range slices.Backward(h.held) {
		p.requests.PushFront(op)
	}
	h.paused, h.held = false, nil
	_ = n.pml.Activate(p.rank)
}
