package sm

import (
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// socketFd returns conn's file descriptor. It is not a duplicate, so it is valid only until conn is
// closed.
func socketFd(conn *net.UnixConn) (socket int, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	err = raw.Control(func(fd uintptr) { socket = int(fd) })
	return socket, err
}

// peekDescriptors waits for a message on conn, and returns up to limit descriptors that came with
// it. The caller must close them. The message stays unread, so the call can be retried: a plain
// read in a process that has run out of descriptors would lose them.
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

// peek is peekDescriptors without the wait. Its error is EAGAIN if no message has come.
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
