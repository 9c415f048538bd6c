package onesided

import "github.com/gorun-mpi/mpi/pml"

// A windowLock is the lock that a program takes on a rank's part of a window. The
// owner's engine grants it, in the order asked for. The zero value is free.
type windowLock struct {
	requests    map[locker]*lockRequest // granted or waiting
	first, last *lockRequest            // of those that wait
	holders     int
	exclusive   bool // the one holder is
}

// A locker names one request for the lock.
type locker struct {
	peer   int
	ticket pml.ID
}

type lockRequest struct {
	locker
	exclusive, granted bool
	prev, next         *lockRequest // while it waits
}

func (l *windowLock) enqueue(r *lockRequest) {
	if r.prev = l.last; r.prev != nil {
		r.prev.next = r
	} else {
		l.first = r
	}
	l.last = r
}

func (l *windowLock) dequeue(r *lockRequest) {
	if r.prev != nil {
		r.prev.next = r.next
	} else {
		l.first = r.next
	}
	if r.next != nil {
		r.next.prev = r.prev
	} else {
		l.last = r.prev
	}
	r.prev, r.next = nil, nil
}

func (l *windowLock) remove(r *lockRequest) {
	delete(l.requests, r.locker)
	if r.granted {
		l.holders--
	} else {
		l.dequeue(r)
	}
}

func (s *Segment) lockFor(who locker, exclusive bool) {
	l, r := &s.windowLock, &lockRequest{locker: who, exclusive: exclusive}
	if l.requests == nil {
		l.requests = map[locker]*lockRequest{}
	}
	l.requests[who] = r
	l.enqueue(r)
	s.grantLock()
}

// unlockFor releases the lock, or ends the wait for it.
func (s *Segment) unlockFor(who locker) {
	r := s.windowLock.requests[who]
	if r == nil {
		return
	}
	if !r.granted { // this releases the promise of the wait that was given up
		s.answerLocker(who, accepted)
	}
	s.windowLock.remove(r)
	s.grantLock()
}

// unlockAllOf removes the requests of a rank that has failed.
func (s *Segment) unlockAllOf(rank int) {
	for who, r := range s.windowLock.requests {
		if who.peer == rank {
			s.windowLock.remove(r)
		}
	}
	s.grantLock()
}

// refuseLockers ends the lock with its segment.
func (s *Segment) refuseLockers() {
	for r := s.windowLock.first; r != nil; r = r.next {
		s.answerLocker(r.locker, isStale)
	}
	s.windowLock = windowLock{}
}

func (s *Segment) grantLock() {
	l := &s.windowLock
	for r := l.first; r != nil && (l.holders == 0 || !l.exclusive && !r.exclusive); r = l.first {
		l.dequeue(r)
		l.holders++
		l.exclusive, r.granted = r.exclusive, true
		s.answerLocker(r.locker, accepted)
	}
}

func (s *Segment) answerLocker(who locker, r refusal) {
	s.node.answer(who.peer, operation{frame: frame{kind: reply, flag: r, ticket: who.ticket}})
}
