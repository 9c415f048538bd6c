//go:build !linux || portable

package mpool

import (
	"errors"
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// These are the functions of memfd_linux.go for systems without memfds. The memory is that of an
// unlinked temporary file. No transport shares it, so it only has to serve Alloc: it is not sealed,
// and its pages are neither reserved nor released.

func newMemfd(name string) (fd int, err error) {
	file, err := os.CreateTemp("", name)
	if err != nil {
		return -1, err
	}
	fd, err = unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	return fd, errors.Join(err, os.Remove(file.Name()), file.Close())
}

func grow(fd, size int) error { return unix.Ftruncate(fd, int64(size)) }

func mapRange(fd, offset, n int) ([]byte, error) {
	data, err := unix.Mmap(fd, int64(offset), n, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("map %d bytes: %w", n, err)
	}
	return data, nil
}

func reserve(int, int, int) error { return nil }
func release(int, int, int) error { return errors.ErrUnsupported }
func machineMemory() (int, error) { return math.MaxInt / 2, nil }
