package tcp

import (
	"errors"
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// A socket is a non-blocking descriptor that Go's runtime knows nothing of.
type socket int32

// detachSocket takes conn's socket out of Go's network poller, by duplicating the descriptor and
// closing conn. On an error conn stays open.
func detachSocket(conn *net.TCPConn) (socket, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	var fd int
	var dupErr error
	err = raw.Control(func(original uintptr) { fd, dupErr = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) })
	if err := errors.Join(err, os.NewSyscallError("dup", dupErr)); err != nil {
		return 0, err
	}
	_ = conn.Close()
	return socket(fd), nil
}
