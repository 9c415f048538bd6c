package onesided

import (
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// The ranks of one host can keep their private segments in one file, which each of them maps. Every
// access is then direct, even if the transport between them shares no memory. The file holds:
//
//	| a control block for each rank | each rank's data, end to end |
//
// A rank's mapping is its own. So its handles have grants in its own memory, which it revokes before it
// unmaps, and an owner's Unbind need not wait for it.

// SharedControlBytes is the room in the file for each rank's control block.
const SharedControlBytes = int(unsafe.Sizeof(control{}))

// A SharedName lets another process of the host open a shared file.
type SharedName struct {
	Path  string
	Inode uint64 // the path may mean another file to a process in another namespace
}

// nameOf returns the name of the open file fd, which can be reached at path.
func nameOf(fd int, path string) (SharedName, error) {
	var stat unix.Stat_t
	err := unix.Fstat(fd, &stat)
	return SharedName{path, stat.Ino}, os.NewSyscallError("fstat", err)
}

// OpenShared maps the file of size bytes that another rank has made with CreateShared.
func OpenShared(name SharedName, size int) (*mpool.File, error) {
	var stat unix.Stat_t
	if err := unix.Stat(name.Path, &stat); err != nil {
		return nil, &os.PathError{Op: "stat", Path: name.Path, Err: err}
	}
	if stat.Ino != name.Inode {
		return nil, errors.New(name.Path + " is another file here")
	}
	fd, err := unix.Open(name.Path, unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: name.Path, Err: err}
	}
	return mpool.Open(fd, size)
}

// BindShared is Bind for a private segment whose data and control block are in a shared file.
func (svc *Service) BindShared(data, control []byte, signature uint64) (*Segment, error) {
	return svc.bind(PrivateID, data, control, signature)
}

// UseMapping makes access through h direct, given where this rank has mapped the data and the control
// block of a segment from BindShared. It must come before any operation.
func (h *Handle) UseMapping(data, control []byte) {
	if h.owner == h.service.Rank {
		return
	}
	h.service.Engine.Locked(func(*pml.PML) {
		h.grant, h.data = new(grant), data
		h.grant.generation.Store(h.generation)
		h.setControl(control)
	})
}

// EndMapping undoes UseMapping. Once it returns, nothing touches the mapping through h.
func (h *Handle) EndMapping() {
	if h.owner != h.service.Rank && h.grant != nil {
		h.grant.generation.Store(0)
		h.service.waitForAccesses(h.grant, h.service.Rank)
	}
}
