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
	// shortagePatience is how long a call may fail in silence for lack of descriptors or memory.
	// Duplicate connections, or the program, may give some back in that time.
	shortagePatience = time.Second
	// strangerAge is how long a caller may take to prove itself, once its descriptor is needed.
	strangerAge = shortagePatience / 4
)

// A Retry repeats step for as long as it fails because this rank is short of something
// that may come back. A step that fails for that reason must leave nothing behind.
type Retry func(step func() error) error

// retrier returns a Retry that stops when ctx ends, and has strangers give their descriptors up.
func (m *Mesh[L]) retrier(ctx context.Context) Retry {
	return func(step func() error) error {
		var shortage error
		var waited time.Duration
		for {
			err := step()
			if shortage != nil && errors.Is(err, net.ErrClosed) {
				return shortage // it used up the connection's time
			}
			if !limits.Reached(err) || m.hopeless(err, waited) {
				return err
			}
			shortage = err
			inTransit := errors.Is(err, syscall.ETOOMANYREFS) // strangers have none of those
			if !inTransit && m.lobby.evictOldest(strangerAge) {
				continue
			}
			if !sleep(ctx, acceptPause) {
				return err
			}
			waited += acceptPause
		}
	}
}

// hopeless reports whether to give up on a shortage that has lasted so long. If the limit
// is high enough for the library, the user is told, and the program has until half of
// the timeout to give some back. The peer waits for all of it before it blames this rank.
func (m *Mesh[L]) hopeless(shortage error, lasted time.Duration) bool {
	descriptors := limits.RankDescriptors(m.config.Identity.Size)
	switch {
	case lasted > m.config.Timeout/2:
		return true
	case lasted <= shortagePatience:
		return false
	case limits.TooLow(shortage, descriptors):
		return true
	}
	m.shortageNote.Do(func() {
		fmt.Fprintf(os.Stderr, "gorun: rank %d: cannot connect to a peer, and will try for %v: %v\n",
			m.config.Identity.Rank, m.config.Timeout/2, limits.Explain(shortage, descriptors))
	})
	return false
}

// linger delays the hang-up that follows a failure, if that was a shortage of this
// rank's. The peer would take it for a death, and might say so before this rank
// has told the launcher the cause.
func (m *Mesh[L]) linger(failure error) {
	if limits.Reached(failure) {
		sleep(m.ctx, shortagePatience)
	}
}

// hasCaller reports whether a connection may be waiting to be accepted. Without a
// free descriptor, accepting fails even if none is.
func hasCaller(listener net.Listener) bool {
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
