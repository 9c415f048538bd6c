package mesh

import (
	"net"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/limits"
)

const (
	// shortagePatience is how long a call may fail for lack of descriptors or memory.
	// Duplicate connections, or the program, may give some back in that time.
	shortagePatience = time.Second
	// strangerAge is how long a caller may take to prove itself, once its descriptor is needed.
	strangerAge = shortagePatience / 4
)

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
