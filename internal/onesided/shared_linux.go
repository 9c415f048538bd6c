//go:build !portable

package onesided

import (
	"errors"
	"fmt"
	"os"

	"github.com/gorun-mpi/mpi/mpool"
)

// CreateShared makes and maps a file of size bytes, all zero, for OpenShared. Call forget once every rank
// has opened it. The file is anonymous, so it takes no room in /dev/shm and cannot be left behind.
func CreateShared(size int) (file *mpool.File, name SharedName, forget func(), err error) {
	file, err = mpool.Create(size)
	if err != nil {
		return nil, SharedName{}, nil, err
	}
	if err = file.Reserve(0, size); err == nil {
		name, err = nameOf(file.Fd(), fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), file.Fd()))
	}
	if err != nil {
		return nil, SharedName{}, nil, errors.Join(err, file.Close())
	}
	return file, name, func() {}, nil
}
