package onesided

import (
	"context"
	"sync"
)

// A direct origin sets a notification with a store to shared memory, which wakes nobody. So an
// owner that is about to sleep first writes a new number to control.sleeping (Arm), and the engine
// then checks the notifications again (Met). A notifier stores its notification, and then reads
// control.sleeping. At least one of them sees the other's write: either the owner stays awake, or
// the notifier sends it an empty PML note, which wakes it. Numbering the sleeps keeps a slow
// notifier's markWoken from cancelling the request of a later sleep.

// TakeNotification finds the lowest notification that is set among the count that start at first,
// clears it, and returns its index and value. The value is zero if none is set.
func (s *Segment) TakeNotification(first, count int) (index int, value uint64, err error) {
	if !s.ownGrant.tryEnter(s.generation) {
		return 0, 0, ErrStale
	}
	defer s.ownGrant.leave()
	for index = first; index < first+count; index++ {
		if word := &s.notifications[index]; word.Load() != 0 {
			value = word.Swap(0)
			if value != 0 { // else another goroutine took it first
				raceAcquire(word)
				return index, value, nil
			}
		}
	}
	return 0, 0, nil
}

// AwaitNotification is like TakeNotification, but waits until a notification in the range is set.
// It fails if ctx ends, the segment is unbound, or a registered rank fails.
func (s *Segment) AwaitNotification(ctx context.Context, first, count int) (index int, value uint64, err error) {
	for {
		index, value, err = s.TakeNotification(first, count)
		if value != 0 || err != nil {
			return index, value, err
		}
		if err := s.waitUntilSet(ctx, first, count); err != nil {
			return 0, 0, err
		}
	}
}

// waitUntilSet waits in the engine until a notificationWait is met. It takes no notification.
func (s *Segment) waitUntilSet(ctx context.Context, first, count int) error {
	w := notificationWaits.Get().(*notificationWait)
	defer notificationWaits.Put(w)
	*w = notificationWait{segment: s, first: first, count: count}
	if err := s.service.Engine.WaitCondition(ctx, w); err != nil {
		return err
	}
	return w.failure
}

// A notificationWait is the progress.Condition that some notification in a range is set, or that
// the wait must end for another reason: the segment is closing, or a rank that could have set a
// notification has failed.
type notificationWait struct {
	segment      *Segment
	first, count int
	failure      error // of the registered rank whose failure met the condition
}

// notificationWaits spares each wait an allocation.
var notificationWaits = sync.Pool{New: func() any { return new(notificationWait) }}

// Met implements progress.Condition. It advances the segment's place in the failure log, so each
// failure ends only one wait.
func (w *notificationWait) Met() bool {
	s := w.segment
	if s.closing {
		return true
	}
	for i := range w.count {
		if s.notifications[w.first+i].Load() != 0 {
			return true
		}
	}
	for _, f := range s.service.Failures.All()[s.failuresSeen:] {
		if reg, registered := s.registrations[int(f.Peer)]; registered && !reg.alreadyFailed {
			w.failure = f.Err
		}
		s.failuresSeen++
	}
	return w.failure != nil
}

// Arm implements progress.Condition. It asks the next notifier for a wake-up.
func (w *notificationWait) Arm() {
	if s := w.segment; !s.closing {
		s.sleepCount++
		s.control.sleeping.Store(s.sleepCount)
	}
}
