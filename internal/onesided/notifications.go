package onesided

import (
	"context"
	"sync"
)

// TakeNotification clears the first of a range that is set, and returns it. The
// value is zero if none is.
func (s *Segment) TakeNotification(first, count int) (index int, value uint64, err error) {
	if !s.own.enter(s.generation) {
		return 0, 0, ErrStale
	}
	defer s.own.leave()
	for index = first; index < first+count; index++ {
		if word := &s.notifications[index]; word.Load() != 0 {
			if value = word.Swap(0); value != 0 {
				acquired(word)
				return index, value, nil
			}
		}
	}
	return 0, 0, nil
}

// AwaitNotification is like TakeNotification, but waits for one.
func (s *Segment) AwaitNotification(ctx context.Context, first, count int) (index int, value uint64, err error) {
	for {
		if index, value, err = s.TakeNotification(first, count); value != 0 || err != nil {
			return index, value, err
		}
		if err := s.await(ctx, first, count); err != nil {
			return 0, 0, err
		}
	}
}

func (s *Segment) await(ctx context.Context, first, count int) error {
	v := vigils.Get().(*vigil)
	defer vigils.Put(v)
	*v = vigil{segment: s, first: first, count: count}
	if err := s.node.Engine.WaitCondition(ctx, v); err != nil {
		return err
	}
	return v.failure
}

// A vigil is the condition that some notification in a range is set, or that a
// rank that could have set one has failed.
type vigil struct {
	segment      *Segment
	first, count int
	failure      error
}

var vigils = sync.Pool{New: func() any { return new(vigil) }}

func (v *vigil) Met() bool {
	s := v.segment
	if s.closing {
		return true
	}
	for i := range v.count {
		if s.notifications[v.first+i].Load() != 0 {
			return true
		}
	}
	for _, f := range s.node.Failures.All()[s.reported:] {
		if a, admitted := s.admitted[int(f.Peer)]; admitted && !a.late {
			v.failure = f.Err
		}
		s.reported++
	}
	return v.failure != nil
}

func (v *vigil) Arm() {
	if s := v.segment; !s.closing {
		s.sleeps++
		s.control.sleeping.Store(s.sleeps)
	}
}
