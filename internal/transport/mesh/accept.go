package mesh

import (
	"container/list"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/internal/transport/handshake"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

const (
	lobbySpare  = 64 // places in the lobby beyond one for each rank
	acceptPause = 20 * time.Millisecond
)

func (m *Mesh[L]) accept(listener net.Listener) {
	var failing time.Duration
	for {
		conn, err := listener.Accept()
		if err == nil {
			failing = 0
			place := m.lobby.enter(conn)
			m.goroutines.Go(func() { m.serve(tie(m.ctx, conn), place) })
			continue
		}
		// Most likely descriptors ran out. Strangers give theirs up first.
		if m.ctx.Err() == nil && hasCaller(listener) && m.lobby.evictOldest(strangerAge) {
			continue
		}
		if !sleep(m.ctx, acceptPause) {
			return
		}
		if failing += acceptPause; !hasCaller(listener) {
			failing = 0
		} else if failing > m.config.Timeout || limits.Reached(err) && m.hopeless(err, failing) {
			m.failAll(fmt.Errorf("rank %d cannot accept connections: %w", m.config.Identity.Rank, err))
			m.linger(err)
			_ = listener.Close()
			return
		}
	}
}

// failAll gives up on every peer that has no connection yet: any of them may be
// the one that is waiting to be accepted.
func (m *Mesh[L]) failAll(err error) {
	for peer := range m.config.Identity.Size {
		if peer != m.config.Identity.Rank {
			m.fail(m.pair(peer), err)
		}
	}
}

func (m *Mesh[L]) serve(c candidate, place *list.Element) {
	peer, want, err := m.admit(c)
	if evicted := !m.lobby.leave(place); evicted && err == nil {
		err = net.ErrClosed
	}
	switch {
	case errors.Is(err, handshake.ErrMismatch):
		m.fail(m.pair(peer), err)
	case err != nil:
	case want == wantMain:
		err = m.settle(m.pair(peer), c)
	default:
		err = m.acceptExtra(m.pair(peer), c)
	}
	if err != nil {
		c.drop()
	}
}

// admit finds out who is calling and what for. A real peer that is too slow for
// it calls again.
func (m *Mesh[L]) admit(c candidate) (peer int, want signal, err error) {
	defer uptime.AfterFunc(m.config.Timeout, func() { _ = c.Close() })()
	if peer, err = m.config.Identity.Respond(c); err == nil {
		want, err = c.hear()
	}
	return peer, want, err
}

// The lobby holds the connections that have yet to prove themselves. When it is
// full the oldest makes way, so silent strangers cannot keep a peer out.
type lobby struct {
	capacity int
	mu       sync.Mutex
	conns    list.List // of caller, oldest first; an evicted element holds nil
}

type caller struct {
	conn  net.Conn
	since time.Time
}

func (l *lobby) enter(conn net.Conn) *list.Element {
	l.mu.Lock()
	place := l.conns.PushBack(caller{conn, time.Now()})
	full := l.conns.Len() > l.capacity
	l.mu.Unlock()
	if full {
		l.evictOldest(0)
	}
	return place
}

// evictOldest spares a caller that has waited for less than age.
func (l *lobby) evictOldest(age time.Duration) (found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	oldest := l.conns.Front()
	if oldest == nil || time.Since(oldest.Value.(caller).since) < age {
		return false
	}
	_ = l.conns.Remove(oldest).(caller).conn.Close()
	oldest.Value = nil
	return true
}

// leave reports whether the connection still had its place.
func (l *lobby) leave(place *list.Element) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conns.Remove(place) != nil
}
