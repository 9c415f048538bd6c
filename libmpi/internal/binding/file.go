package binding

import (
	"cmp"
	"fmt"
	"math/bits"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A file is an MPI_File.
type file struct {
	core   *fileio.File
	path   string
	mode   int
	atomic atomic.Bool

	mu       sync.Mutex // guards the next three
	view     *fileView
	position int     // the individual file pointer, in etypes
	split    *status // of the split collective that has begun, or nil

	errorTarget
	hints *info
}

var files = table[file]{null: abi.FILE_NULL, noun: "file", class: abi.ERR_FILE}

// nullFile stands for MPI_FILE_NULL, which has the error handler that files start with.
var nullFile file

// named gives an error of the file its name, and the class MPI_ERR_IO unless it has a better one.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	class := classOf(err)
	if class == abi.ERR_OTHER {
		class = abi.ERR_IO
	}
	return classError{class, fileio.Named(path, err)}
}

// localPath returns a file's name without a prefix by which MPICH is told the kind of file system.
func localPath(name string) string {
	prefix, rest, _ := strings.Cut(name, ":")
	switch strings.ToLower(prefix) {
	case "ufs", "nfs", "lustre", "gpfs", "xfs", "panfs":
		return cmp.Or(rest, name)
	}
	return name
}

// openFlag translates an access mode.
func openFlag(mode int) (flag int, err error) {
	switch access := mode & (abi.MODE_RDONLY | abi.MODE_WRONLY | abi.MODE_RDWR); {
	case bits.OnesCount(uint(access)) != 1:
		return 0, errorf(abi.ERR_AMODE, "it must have exactly one of MPI_MODE_RDONLY, MPI_MODE_WRONLY and MPI_MODE_RDWR")
	case access == abi.MODE_RDONLY && mode&(abi.MODE_CREATE|abi.MODE_EXCL) != 0:
		return 0, errorf(abi.ERR_AMODE, "MPI_MODE_RDONLY excludes MPI_MODE_CREATE and MPI_MODE_EXCL")
	case access == abi.MODE_RDWR && mode&abi.MODE_SEQUENTIAL != 0:
		return 0, errorf(abi.ERR_AMODE, "MPI_MODE_RDWR excludes MPI_MODE_SEQUENTIAL")
	}
	for bit, system := range map[int]int{
		abi.MODE_WRONLY: os.O_WRONLY, abi.MODE_RDWR: os.O_RDWR, abi.MODE_CREATE: os.O_CREATE, abi.MODE_EXCL: os.O_EXCL, abi.MODE_APPEND: os.O_APPEND,
	} {
		if mode&bit != 0 {
			flag |= system
		}
	}
	return flag, nil
}

func fileOpen(communicator handle, name string, mode int, hints *info, result out) error {
	result.set(abi.FILE_NULL)
	c, err := comms.find(communicator)
	if err != nil {
		return nullFile.mark(err)
	}
	f := &file{path: localPath(name), mode: mode, view: byteView(), hints: newInfo(hints.snapshot())}
	if err := f.open(c); err != nil {
		return nullFile.mark(err)
	}
	f.hints.set(memoryKinds.key, memoryKinds.value)
	f.setHandler(nullFile.handler.Load())
	f.handle = files.add(f)
	result.set(int(f.handle))
	return nil
}

func (f *file) open(c *comm) error {
	flag, err := openFlag(f.mode)
	if c.inter {
		err = errInter
	}
	if err != nil {
		c.coll.Reject()
		return err
	}
	if f.core, err = fileio.New(ctx, c.Comm); err != nil {
		return err
	}
	f.core.NamesMayDiffer = true
	if err = f.core.Open(ctx, fileio.Open, f.path, flag); err == nil && flag&os.O_APPEND != 0 {
		f.position, err = f.size() // before the next collective, after which ranks may write
	}
	if err == nil {
		err = f.core.OpenPointer(ctx)
	}
	if err != nil {
		f.core.Release()
	}
	return named(f.path, err)
}

func (f *file) size() (int, error) {
	size, err := f.core.Size()
	return int(size), err
}

// collectively does the work of a blocking collective call, after those that have been started.
func (f *file) collectively(call fileio.Call, work func() error) error {
	turn, err := f.core.NextTurn(call == fileio.Close)
	if err == nil {
		err = turn.Run(ctx, work)
	}
	return named(f.path, err)
}

func fileClose(r ref[file]) error {
	f := r.object
	err := f.collectively(fileio.Close, func() error {
		var removeErr error
		if f.mode&abi.MODE_DELETE_ON_CLOSE != 0 && f.core.Comm.Rank() == 0 { // the others have it open still
			removeErr = os.Remove(f.path)
		}
		return cmp.Or(f.core.Close(ctx), removeErr)
	})
	f.handler.Load().release()
	files.remove(f.handle)
	out{addressOfValue(r.variable), true}.set(abi.FILE_NULL)
	return cmp.Or(err, f.view.release())
}

func fileDelete(name string, _ *info) error {
	return nullFile.mark(named("", os.Remove(localPath(name))))
}

// checkAccess checks that the file was opened for writing, or else for reading.
func (f *file) checkAccess(writing bool) error {
	switch {
	case writing && f.mode&abi.MODE_RDONLY != 0:
		return errorf(abi.ERR_READ_ONLY, "%s was opened only for reading", f.path)
	case !writing && f.mode&abi.MODE_WRONLY != 0:
		return errorf(abi.ERR_ACCESS, "%s was opened only for writing", f.path)
	}
	return nil
}

func fileSetSize(f *file, size int) error {
	if err := f.checkAccess(true); err != nil {
		return err
	}
	return f.collectively(fileio.Truncate, func() error { return f.core.Truncate(ctx, int64(size)) })
}

func filePreallocate(f *file, size int) error {
	if err := f.checkAccess(true); err != nil {
		return err
	}
	return f.collectively(fileio.Preallocate, func() error { return f.core.Preallocate(ctx, int64(size)) })
}

func fileSync(f *file) error {
	return f.collectively(fileio.Sync, func() error { return f.core.Sync(ctx, fileio.Sync) })
}

func fileSetAtomicity(f *file, flag int) error {
	return f.collectively(fileio.SetAtomicity, func() error {
		f.atomic.Store(flag != 0)
		return f.core.AgreeOn(ctx, fileio.SetAtomicity, nil, fmt.Sprint("the flag ", flag != 0))
	})
}

func fileGetSize(f *file, size out) error {
	n, err := f.size()
	size.set(n)
	return named(f.path, err)
}

func fileGetAtomicity(f *file, flag out) error   { flag.setBool(f.atomic.Load()); return nil }
func fileGetAmode(f *file, mode out) error       { mode.set(f.mode); return nil }
func fileGetGroup(f *file, result *handle) error { return newGroup(f.core.Comm.Group(), result) }
func fileGetInfo(f *file, result *handle) error  { return infoDup(f.hints, result) }

// fileSetInfo keeps the hints, and acts on none.
func fileSetInfo(f *file, hints *info) error {
	for _, p := range hints.snapshot() {
		f.hints.set(p.key, p.value)
	}
	return nil
}
