package fileio

import (
	"os"

	"golang.org/x/sys/unix"
)

// allocate takes the storage for the first size bytes of a file.
func allocate(file *os.File, size int64) error {
	if size == 0 {
		return nil
	}
	return os.NewSyscallError("fallocate", unix.Fallocate(int(file.Fd()), 0, 0, size))
}
