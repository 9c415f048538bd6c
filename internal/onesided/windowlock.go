package onesided

import "github.com/gorun-mpi/mpi/pml"

// A windowLock is the readers-writer lock that a program takes on one rank's part of a window. It
// exists only at the owner, whose engine grants it in the order in which the requests arrive. Even
// direct origins ask by message, so the owner can release the locks of a rank that dies. The zero
// value is unlocked.
type windowLock struct {
	requests    map[lockID]*lockRequest // granted or waiting
	first, last *lockRequest            // the queue of waiting requests
	holders     int                     // how many requests are granted
	exclusive   bool                    // if there are holders: there is one, and it is exclusive
}

// A lockID identifies one request for a window lock. A rank can have several at once.
type lockID struct {
	peer      int
	requestID pml.ID
}

// A lockRequest is a request that holds a window lock or waits for it.
type lockRequest struct {
	lockID
	exclusive, granted bool
	prev, next         *lockRequest // in the queue, while the request waits
}

func (l *windowLock) enqueue(r *lockRequest) {
	r.prev = l.last
	if r.prev != nil {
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

// remove forgets a request, whether granted or waiting. The caller must then call grantWindowLock.
func (l *windowLock) remove(r *lockRequest) {
	delete(l.requests, r.lockID)
	if r.granted {
		l.holders--
	} else {
		l.dequeue(r)
	}
}

// requestWindowLock queues a request, which gets its reply when it is granted.
func (s *Segment) requestWindowLock(id lockID, exclusive bool) {
	l := &s.windowLock
	r := &lockRequest{lockID: id, exclusive: exclusive}
	if l.requests == nil {
		l.requests = map[lockID]*lockRequest{}
	}
	l.requests[id] = r
	l.enqueue(r)
	s.grantWindowLock()
}

// releaseWindowLock releases the lock that a request holds, or withdraws the request if it is still
// waiting.
func (s *Segment) releaseWindowLock(id lockID) {
	r := s.windowLock.requests[id]
	if r == nil {
		return
	}
	if !r.granted {
		// The origin has stopped waiting, but its PML keeps the promise until a reply comes.
		s.replyToLockRequest(id, statusOK)
	}
	s.windowLock.remove(r)
	s.grantWindowLock()
}

// releaseWindowLocksOf removes every request of a rank that has failed.
func (s *Segment) releaseWindowLocksOf(rank int) {
	for id, r := range s.windowLock.requests {
		if id.peer == rank {
			s.windowLock.remove(r)
		}
	}
	s.grantWindowLock()
}

// failWindowLockWaiters refuses every waiting request and resets the lock, because the segment is
// ending.
func (s *Segment) failWindowLockWaiters() {
	for r := s.windowLock.first; r != nil; r = r.next {
		s.replyToLockRequest(r.lockID, statusStale)
	}
	s.windowLock = windowLock{}
}

// grantWindowLock grants requests from the front of the queue, until it reaches one that conflicts
// with the holders.
func (s *Segment) grantWindowLock() {
	l := &s.windowLock
	for r := l.first; r != nil && (l.holders == 0 || !l.exclusive && !r.exclusive); r = l.first {
		l.dequeue(r)
		l.holders++
		l.exclusive = r.exclusive
		r.granted = true
		s.replyToLockRequest(r.lockID, statusOK)
	}
}

func (s *Segment) replyToLockRequest(id lockID, code statusCode) {
	s.service.queueResponse(id.peer, operation{frame: frame{kind: frameReply, flag: code, requestID: id.requestID}})
}
