package mesh

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
)

const (
	// shortageGrace is how long a step may keep failing for lack of descriptors or memory before
	// the user is told. Duplicate connections, or the program, may free some in that time.
	shortageGrace = time.Second
	// evictionAge is how long an accepted connection has to authenticate before it may be closed to
	// free its descriptor.
	evictionAge = shortageGrace / 4
	// shortagePause is the time between attempts during a shortage.
	shortagePause = 20 * time.Millisecond
)

// A Retry runs step, and repeats it for a limited time while it fails because this rank is short of
// descriptors or memory. A step that fails for that reason must leave nothing behind.
type Retry func(step func() error) error

// retrier returns a Retry that stops when ctx ends. Between attempts it evicts an unauthenticated
// connection if it can, and otherwise pauses.
func (m *Mesh[L]) retrier(ctx context.Context) Retry {
	return func(step func() error) error {
		var shortage error
		var waited time.Duration
		for {
			err := step()
			if shortage != nil && errors.Is(err, net.ErrClosed) {
				return shortage // the connection timed out during the shortage, which is the real cause
			}
			if !limits.Reached(err) {
				return err
			}
			if m.shouldGiveUp(err, waited) {
				return err
			}
			shortage = err
			// ETOOMANYREFS counts descriptors in transit over Unix sockets, and an eviction frees
			// none of those.
			if !errors.Is(err, syscall.ETOOMANYREFS) {
				evicted := m.pending.evictOldest(evictionAge)
				if evicted {
					continue
				}
			}
			if !sleep(ctx, shortagePause) {
				return err
			}
			waited += shortagePause
		}
	}
}

// shouldGiveUp reports whether to give up on a shortage that has lasted for the given time, and
// warns the user, once, of a shortage that outlasts shortageGrace and is still worth waiting for.
//
// If the limit on descriptors is too low for a job of this size, waiting beyond shortageGrace is
// pointless. Otherwise the program may be holding the resource, and has half of Config.Timeout to
// free some. The peer waits for the whole timeout, so this rank reports the real cause first.
func (m *Mesh[L]) shouldGiveUp(shortage error, lasted time.Duration) bool {
	descriptors := limits.RankDescriptors(m.config.Identity.Size)
	switch {
	case lasted > m.config.Timeout/2:
		return true
	case lasted <= shortageGrace:
		return false
	case limits.TooLow(shortage, descriptors):
		return true
	}
	m.shortageWarning.Do(func() {
		fmt.Fprintf(os.Stderr, "gorun: rank %d: cannot connect to a peer, and will try for %v: %v\n",
			m.config.Identity.Rank, m.config.Timeout/2, limits.Explain(shortage, descriptors))
	})
	return false
}

// delayClose sleeps for shortageGrace if failure is a shortage on this rank. It is called before a
// socket is closed because of that failure. The peer would take the close for this rank's death,
// and might report the death before this rank has told the launcher the real cause.
func (m *Mesh[L]) delayClose(failure error) {
	if limits.Reached(failure) {
		sleep(m.ctx, shortageGrace)
	}
}

// hasBacklog reports whether a connection may be waiting to be accepted on listener. Accept cannot
// tell: without a free descriptor it fails even if no connection is waiting.
func hasBacklog(listener net.Listener) bool {
	socket, ok := listener.(syscall.Conn)
	if !ok {
		return true
	}
	ready := 1
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0) })
	}
	return ready != 0
}
