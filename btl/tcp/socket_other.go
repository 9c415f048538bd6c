//go:build !linux || portable

package tcp

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sys/unix"
)

// read fills first and then second, which is not empty, with what has arrived.
func (s socket) read(first, second []byte) (int, error) {
	n, err := s.transfer(unix.Read, first, second)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("broke: %w", err)
	}
	return n, err
}

// write sends as much of first and then second as there is room for.
func (s socket) write(first, second []byte) (int, error) {
	return s.transfer(unix.Write, first, second)
}

// transfer leaves an error that follows some progress for the next call to find.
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

func (socket) stopPacing() {}

// segmentsIn is not known here, which leaves it to keep-alive to notice a cut link.
func (socket) segmentsIn() uint32 { return 0 }

// close discards unread bytes first. They would make the kernel reset the
// connection, and drop what it has yet to send.
func (s socket) close() {
	unread := make([]byte, 64<<10)
	for n := len(unread); n == len(unread); {
		n, _ = unix.Read(int(s), unread)
	}
	_ = unix.Close(int(s))
}
