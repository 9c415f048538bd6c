// Package fileio implements parallel files, below the typed calls of packages mpiio and npy. It deals
// in views and layouts, and its errors are bare causes, which those packages put a call's name to.
//
// Each rank of a communicator opens the same file with a descriptor of its own, and a [File] adds a
// duplicate of the communicator, on which the ranks coordinate. Every collective call begins and ends
// with [File.Agree], so the ranks find out together that their calls differ, or that one has failed.
//
// No byte is ever read in order to be written back, so writes need no file locks, and cannot undo
// another rank's write to a neighboring byte.
//
// The files:
//
//	file.go       opening, closing, and the calls on the whole file
//	agree.go      how ranks compare their calls and share their errors
//	turn.go       the order of a rank's collective calls
//	transfer.go   what one rank reads or writes, and how it does so alone
//	twophase.go   collective reads and writes
//	coverage.go   which bytes of a stripe the ranks have asked for
//	pointer.go    the shared file pointer
//	allocate_*.go taking storage in advance
package fileio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// A File is one rank's handle to a file that the ranks of a communicator have opened together. Calls
// that involve one rank are safe from any goroutine. A collective call must have its [Turn], unless the
// File is used by one goroutine only.
type File struct {
	Comm    *mpi.Comm // the File's own
	Runtime *rank.Runtime
	OS      *os.File // nil until Open has succeeded on this rank
	Kinds   []error  // more sentinel errors, for Agree to carry from rank to rank

	// NamesMayDiffer lets the ranks open the file by different names, as MPI does.
	NamesMayDiffer bool

	flag    int
	pointer *pointer // nil until OpenPointer has succeeded
	stripes stripes

	turnsEnded int   // the engine's lock guards it
	closedErr  error // some ranks have closed the file and others have not; whoever has the turn owns it

	mu         sync.Mutex // guards the next two
	turnsGiven int
	closed     bool
	users      progress.Count // rises only under mu
}

var errClosed = fmt.Errorf("%w: %w", mpi.ErrInvalidArgument, fs.ErrClosed)

// WrapError returns the error of the call op on the file of that name, or nil if err is nil.
func WrapError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	return &mpi.Error{Op: op, Peer: mpi.ProcNull, Tag: mpi.AnyTag, Err: Named(name, err)}
}

// Named returns err with the name of the file in front, unless there is no err or no name.
func Named(name string, err error) error {
	if err == nil || name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// bare returns a system call's error without the file's name, which Named adds.
func bare(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", e.Op, e.Err)
	}
	return err
}

// New returns a File that is not open yet. It is a collective on c. Close or Release must follow.
func New(ctx context.Context, c *mpi.Comm) (*File, error) {
	if c.IsInter() {
		return nil, mpierr.ErrIntercomm
	}
	dup, err := c.Dup(ctx)
	if err != nil {
		return nil, mpierr.Cause(err)
	}
	rt, _ := rank.Unwrap(dup)
	return &File{Comm: dup, Runtime: rt}, nil
}

// accessModes are the flags that say whether a file may be read or written.
const accessModes = os.O_RDONLY | os.O_WRONLY | os.O_RDWR

// Open opens the file on every rank, as os.OpenFile would. Only rank 0 creates or truncates it, and only
// once all ranks are known to have the same arguments.
func (f *File) Open(ctx context.Context, call Call, name string, flag int) error {
	f.flag = flag
	flag &^= os.O_APPEND // under it, the system would ignore every offset
	arguments := fmt.Sprintf("the flags %#x", f.flag)
	if !f.NamesMayDiffer {
		arguments = fmt.Sprintf("%q with %s", name, arguments)
	}
	if err := f.AgreeOn(ctx, call, nil, arguments); err != nil {
		return err
	}
	for range maxOpens {
		if err := f.openEverywhere(ctx, call, name, flag); err != nil || flag&os.O_EXCL != 0 {
			return err
		}
		// If another program has put a new file in the name's place meanwhile, as a Save does, the ranks
		// may have different files. Those with the old one can tell.
		same, err := mpi.AllreduceValue(ctx, f.Comm, f.IsNamed(name), mpi.LogicalAnd)
		if err != nil || same {
			return mpierr.Cause(err)
		}
		_ = f.OS.Close() // nothing has been written
	}
	return fmt.Errorf("it was replaced each of the %d times that the ranks opened it", maxOpens)
}

const maxOpens = 100

// IsNamed reports whether this rank has a file open, and name now means that file.
func (f *File) IsNamed(name string) bool {
	opened, openedErr := f.OS.Stat() // fails for nil
	named, namedErr := os.Stat(name)
	return openedErr == nil && namedErr == nil && os.SameFile(opened, named)
}

// openEverywhere opens the file on rank 0, and then on the others.
func (f *File) openEverywhere(ctx context.Context, call Call, name string, flag int) error {
	var err error
	if f.Comm.Rank() == 0 {
		err = f.openHere(name, flag)
	}
	if err := f.Agree(ctx, call, err); err != nil {
		return err
	}
	if f.Comm.Rank() != 0 {
		err = f.openHere(name, flag&^(os.O_CREATE|os.O_EXCL|os.O_TRUNC))
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w, although rank 0 has opened it; put it on a file system that all the hosts share", err)
		}
	}
	return f.Agree(ctx, call, err)
}

func (f *File) openHere(name string, flag int) error {
	file, err := os.OpenFile(name, flag, 0o666)
	if err != nil {
		return bare(err)
	}
	f.OS = file
	if info, err := file.Stat(); err != nil || info.IsDir() {
		return cmp.Or(bare(err), mpierr.Invalid("it is a directory"))
	}
	return nil
}

// Use begins a call that involves this rank only. Unless it fails, the caller must end that call with
// done, for which Close waits.
func (f *File) Use() (done func(), err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.checkOpen(); err != nil {
		return nil, err
	}
	f.users.Add(1)
	return f.endUse, nil
}

func (f *File) endUse() {
	f.users.Add(-1)
	f.mu.Lock()
	closed := f.closed
	f.mu.Unlock()
	if closed {
		f.Runtime.Engine.Locked(func(*pml.PML) {}) // has the engine look at Close's condition
	}
}

// checkOpen refuses a file that is closed, or whose rank has finalized. The caller holds f.mu.
func (f *File) checkOpen() error {
	switch {
	case f.Runtime.Finalized():
		return mpi.ErrFinalized
	case f.closed:
		return errClosed
	}
	return nil
}

// Size returns the length of the file in bytes.
func (f *File) Size() (int64, error) {
	info, err := f.OS.Stat()
	if err != nil {
		return 0, bare(err)
	}
	return info.Size(), nil
}

// Truncate changes the length of the file, after all the ranks' earlier writes and before their later
// ones. It is a collective.
func (f *File) Truncate(ctx context.Context, size int64) error {
	return f.resize(ctx, Truncate, size, f.OS.Truncate)
}

// Preallocate is Truncate that takes the storage for size bytes, and never shortens the file.
func (f *File) Preallocate(ctx context.Context, size int64) error {
	return f.resize(ctx, Preallocate, size, func(size int64) error { return allocate(f.OS, size) })
}

// resize has rank 0 call change while the others wait.
func (f *File) resize(ctx context.Context, call Call, size int64, change func(size int64) error) error {
	err := f.checkAccess(true)
	if size < 0 {
		err = mpierr.Invalid("the size is %d: it must be 0 or more", size)
	}
	if err := f.AgreeOn(ctx, call, err, fmt.Sprint("the size ", size)); err != nil {
		return err
	}
	if f.Comm.Rank() == 0 {
		err = bare(change(size))
	}
	return f.Agree(ctx, call, err)
}

// Sync returns once every rank has had what it wrote put on stable storage. It is a collective.
func (f *File) Sync(ctx context.Context, call Call) error {
	return f.Agree(ctx, call, bare(f.OS.Sync()))
}

// checkAccess checks that the file was opened for writing, or else for reading.
func (f *File) checkAccess(writing bool) error {
	switch mode := f.flag & accessModes; {
	case writing && mode == os.O_RDONLY:
		return mpierr.Invalid("the file was opened only for reading")
	case !writing && mode == os.O_WRONLY:
		return mpierr.Invalid("the file was opened only for writing")
	}
	return nil
}

// Close closes the file on every rank, and tells all of them if that fails on one: some file systems
// report a failed write only then. It is a collective, and releases the File even if it fails.
func (f *File) Close(ctx context.Context) error {
	_ = f.Runtime.Engine.WaitCondition(ctx, &f.users) // if it fails, so does Agree
	defer f.Release()
	return f.Agree(ctx, Close, bare(f.OS.Close()))
}

// Release gives up what the File holds on this rank, and waits for no other.
func (f *File) Release() {
	if f.OS != nil {
		_ = f.OS.Close() // the callers have synced, only read, or already have an error
	}
	f.pointer.release()
	_ = f.Comm.Free() // fails only after Finalize
}
