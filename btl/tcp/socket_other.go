//go:build !linux || portable

package tcp

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sys/unix"
)

// read fills first and then second, which must not be empty, with the bytes that have arrived. It
// returns 0 and nil if there are none, and io.EOF at the end of the stream. Other errors are worded
// for link.fail.
func (s socket) read(first, second []byte) (int, error) {
	n, err := s.transfer(unix.Read, first, second)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("broke: %w", err)
	}
	return n, err
}

// write sends as much of first and then second as the socket has room for, which may be nothing.
func (s socket) write(first, second []byte) (int, error) {
	return s.transfer(unix.Write, first, second)
}

// transfer applies call to first and, if all of first was moved, to second. If an error follows
// some progress, transfer returns the progress and leaves the error for the next call to find.
func (s socket) transfer(call func(fd int, b []byte) (int, error), first, second []byte) (total int, _ error) {
	for _, b := range [...][]byte{first, second} {
		if len(b) == 0 {
			continue
		}
		n, err := call(int(s), b)
		switch {
		case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EINTR), n <= 0 && total > 0:
			return total, nil
		case n <= 0:
			return 0, cmp.Or(err, io.EOF)
		case n < len(b):
			return total + n, nil
		}
		total += n
	}
	return total, nil
}

// disablePacing does nothing, since there is no portable way to choose the congestion control.
func (socket) disablePacing() {}

// segmentsIn returns zero, for not known. Only keep-alive then notices that the network is cut.
func (socket) segmentsIn() uint32 { return 0 }

// close discards any unread bytes and closes the socket. Closing with bytes unread would make the
// kernel reset the connection, and drop what it has yet to send.
func (s socket) close() {
	unread := make([]byte, 64<<10)
	for n := len(unread); n == len(unread); {
		n, _ = unix.Read(int(s), unread)
	}
	_ = unix.Close(int(s))
}
