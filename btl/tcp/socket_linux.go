//go:build !portable

package tcp

import (
	"fmt"
	"io"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Reads and writes never block, so they are raw system calls, which skip the bookkeeping of Go's
// scheduler.

// read fills first and then second, which must not be empty, with the bytes that have arrived. It
// returns 0 and nil if there are none, and io.EOF at the end of the stream. Other errors are worded
// for link.fail.
func (s socket) read(first, second []byte) (int, error) {
	n, errno := s.transfer(unix.SYS_RECVFROM, unix.SYS_RECVMSG, first, second)
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return 0, nil
	case errno != 0:
		return 0, fmt.Errorf("broke: %w", errno)
	case n == 0:
		return 0, io.EOF
	}
	return n, nil
}

// write sends as much of first and then second as the socket has room for, which may be nothing.
func (s socket) write(first, second []byte) (int, error) {
	switch n, errno := s.transfer(unix.SYS_SENDTO, unix.SYS_SENDMSG, first, second); errno {
	case 0:
		return n, nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	default:
		return 0, errno
	}
}

// transfer reads or writes both buffers in one system call. It makes the call numbered vectored, or
// the cheaper call numbered single if one of the buffers is empty.
func (s socket) transfer(single, vectored uintptr, first, second []byte) (int, unix.Errno) {
	const flags = unix.MSG_DONTWAIT | unix.MSG_NOSIGNAL
	if len(first) == 0 {
		first, second = second, nil
	}
	if len(second) == 0 {
		n, _, errno := unix.RawSyscall6(single, uintptr(s), uintptr(unsafe.Pointer(unsafe.SliceData(first))), uintptr(len(first)), flags, 0, 0)
		return int(n), errno
	}
	vector := [2]unix.Iovec{{Base: &first[0]}, {Base: &second[0]}}
	vector[0].SetLen(len(first))
	vector[1].SetLen(len(second))
	message := unix.Msghdr{Iov: &vector[0], Iovlen: 2}
	n, _, errno := unix.RawSyscall(vectored, uintptr(s), uintptr(unsafe.Pointer(&message)), flags)
	return int(n), errno
}

// disablePacing switches the socket to Reno congestion control. It is for a connection within a
// host, where an algorithm such as BBR has no network to model and only costs time. Reno is always
// built into the kernel; if it is forbidden, the system's default still works.
func (s socket) disablePacing() {
	_ = unix.SetsockoptString(int(s), unix.IPPROTO_TCP, unix.TCP_CONGESTION, "reno")
}

// segmentsIn returns how many TCP segments the socket has received, or zero if that is not known.
func (s socket) segmentsIn() uint32 {
	info, err := unix.GetsockoptTCPInfo(int(s), unix.IPPROTO_TCP, unix.TCP_INFO)
	if err != nil {
		return 0
	}
	return info.Segs_in
}

// close discards any unread bytes and closes the socket. Closing with bytes unread would make the
// kernel reset the connection, and drop what it has yet to send.
func (s socket) close() {
	const everything = 1 << 30
	_, _, _ = unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(s), 0, everything, unix.MSG_DONTWAIT|unix.MSG_TRUNC, 0, 0)
	_ = unix.Close(int(s))
}
