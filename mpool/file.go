package mpool

import (
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

// A File is shared memory of a fixed size, mapped whole.
type File struct {
	data []byte
	fd   int // -1 in a peer's file
}

// Create makes and maps a file of size bytes, all zero. It takes no memory until it is reserved or
// touched.
func Create(size int) (*File, error) {
	fd, err := newMemfd("gorun-queues")
	if err != nil {
		return nil, err
	}
	f := &File{fd: fd}
	err = grow(fd, size)
	if err == nil {
		f.data, err = mapRange(fd, 0, size)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Open maps the first size bytes of a file that a peer created. It closes fd,
// whether or not it succeeds.
func Open(fd, size int) (*File, error) {
	data, err := mapRange(fd, 0, size)
	_ = unix.Close(fd)
	if err != nil {
		return nil, err
	}
	return &File{data: data, fd: -1}, nil
}

// Bytes returns the mapping, which is valid until Close.
func (f *File) Bytes() []byte { return f.data }

// Fd returns the descriptor to pass to peers. The caller must not close it. It is -1 for a file
// from [Open].
func (f *File) Fd() int { return f.fd }

// Reserve gives n bytes from offset their pages, so that a shortage of memory is
// an error here and not a SIGBUS later. Only the file's creator can reserve.
func (f *File) Reserve(offset, n int) error {
	if offset < 0 || n < 0 || n > len(f.data)-offset {
		return fmt.Errorf("reserve %d bytes at %d: the shared memory has %d bytes", n, offset, len(f.data))
	}
	return reserve(f.fd, offset, n)
}

// Close unmaps the file. Peers keep their mappings. Closing again does nothing.
func (f *File) Close() error {
	err := errors.Join(unmap(f.data), closeFd(&f.fd))
	f.data = nil
	return err
}

// unmap undoes mapRange. It does nothing for nil.
func unmap(data []byte) error {
	if data == nil {
		return nil
	}
	return unix.Munmap(data)
}

// closeFd closes *fd and sets it to -1, so that a second call does nothing.
func closeFd(fd *int) error {
	open := *fd
	*fd = -1
	if open < 0 {
		return nil
	}
	return unix.Close(open)
}
