package sm

import (
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// descriptor returns conn's own, which is valid until conn is closed.
func descriptor(conn *net.UnixConn) (socket int, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	err = raw.Control(func(fd uintptr) { socket = int(fd) })
	return socket, err
}

// peekDescriptors waits for a message, and returns the descriptors that came with it, up
// to limit. The caller must close them. The message stays unread, since reading it in a
// process that has no room for them would lose them.
func peekDescriptors(conn *net.UnixConn, limit int) (fds []int, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var peekErr error
	err = raw.Read(func(socket uintptr) bool {
		fds, peekErr = peek(int(socket), limit)
		return !errors.Is(peekErr, unix.EAGAIN)
	})
	if err != nil {
		return nil, err
	}
	return fds, peekErr
}

// peek is peekDescriptors without the wait.
func peek(socket, limit int) (fds []int, err error) {
	syscall.ForkLock.RLock() // no child may inherit the descriptors
	defer syscall.ForkLock.RUnlock()
	rights := make([]byte, unix.CmsgSpace(4*limit))
	_, rightsLen, flags, _, err := unix.Recvmsg(socket, make([]byte, 1), rights, unix.MSG_PEEK)
	if err != nil {
		return nil, os.NewSyscallError("recvmsg", err)
	}
	if parts, err := unix.ParseSocketControlMessage(rights[:rightsLen]); err == nil && len(parts) == 1 {
		fds, _ = unix.ParseUnixRights(&parts[0])
	}
	if flags&unix.MSG_CTRUNC != 0 { // how the kernel says that it had no room for a descriptor
		closeAll(fds)
		return nil, fmt.Errorf("receive its shared memory: %w", unix.EMFILE)
	}
	for _, fd := range fds {
		unix.CloseOnExec(fd)
	}
	return fds, nil
}

func closeAll(fds []int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}
