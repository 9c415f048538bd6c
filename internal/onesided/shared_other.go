//go:build !linux || portable

package onesided

import (
	"errors"
	"os"

	"github.com/gorun-mpi/mpi/mpool"
)

// CreateShared makes and maps a temporary file of size bytes, for OpenShared. Call forget once
// every rank has opened it, which removes its name.
func CreateShared(size int) (file *mpool.File, name SharedName, forget func(), err error) {
	temporary, err := os.CreateTemp("", "gorun-window")
	if err != nil {
		return nil, SharedName{}, nil, err
	}
	forget = func() { _ = os.Remove(temporary.Name()) }
	name, err = nameOf(int(temporary.Fd()), temporary.Name())
	if err = errors.Join(err, temporary.Truncate(int64(size)), temporary.Close()); err == nil {
		file, err = OpenShared(name, size)
	}
	if err != nil {
		forget()
		return nil, SharedName{}, nil, err
	}
	return file, name, forget, nil
}
