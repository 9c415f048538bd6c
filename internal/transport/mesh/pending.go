package mesh

import (
	"container/list"
	"net"
	"sync"
	"time"
)

// sparePending is how many connections may be pending beyond one for each rank of the job.
const sparePending = 64

// pendingConns holds the accepted connections that have yet to authenticate. When it is full the
// oldest connection is closed, so that idle connections from outside the job cannot keep a peer
// out.
type pendingConns struct {
	capacity int
	mu       sync.Mutex // guards conns
	conns    list.List  // of pendingConn, oldest first; an evicted element holds nil
}

type pendingConn struct {
	conn  net.Conn
	since time.Time // when conn was accepted
}

// add records conn, evicts the oldest connection if there are now too many, and returns the entry
// to pass to remove.
func (l *pendingConns) add(conn net.Conn) *list.Element {
	l.mu.Lock()
	entry := l.conns.PushBack(pendingConn{conn, time.Now()})
	full := l.conns.Len() > l.capacity
	l.mu.Unlock()
	if full {
		l.evictOldest(0)
	}
	return entry
}

// evictOldest closes and removes the oldest connection if it has been pending for at least age, and
// reports whether it did.
func (l *pendingConns) evictOldest(age time.Duration) (evicted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	oldest := l.conns.Front()
	if oldest == nil || time.Since(oldest.Value.(pendingConn).since) < age {
		return false
	}
	_ = l.conns.Remove(oldest).(pendingConn).conn.Close()
	oldest.Value = nil
	return true
}

// remove takes entry off the list. It returns false if the connection had been evicted.
func (l *pendingConns) remove(entry *list.Element) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conns.Remove(entry) != nil
}
