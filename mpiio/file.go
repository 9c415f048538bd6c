package mpiio

import (
	"context"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/internal/mpierr"
)

// A File is a file that the ranks of a communicator have opened together, like MPI_File.
type File struct {
	name string
	core *fileio.File
}

// Open opens a file on every rank of c. It is a collective, and all ranks must pass the same arguments.
// The name must mean the same file on every host.
//
// The flag is as for os.OpenFile, such as os.O_RDWR|os.O_CREATE, and a new file gets the permissions
// 0o666 less the umask. With os.O_APPEND the shared file pointer starts at the end of the file, and
// offsets work as ever.
func Open(ctx context.Context, c *mpi.Comm, name string, flag int) (*File, error) {
	f := &File{name: name}
	core, err := fileio.New(ctx, c)
	if err != nil {
		return nil, f.wrap("Open", err)
	}
	if err = core.Open(ctx, fileio.Open, name, flag); err == nil {
		err = core.OpenPointer(ctx)
	}
	if err != nil {
		core.Release()
		return nil, f.wrap("Open", err)
	}
	f.core = core
	return f, nil
}

// Close closes the file, after the caller's nonblocking calls on it have ended; if ctx ends first, they
// fail. It is a collective. It does not wait for stable storage; [File.Sync] does.
func (f *File) Close(ctx context.Context) error {
	return f.collectively(ctx, fileio.Close, func() error { return f.core.Close(ctx) })
}

// Sync returns once what every rank has written is on stable storage. It is a collective.
func (f *File) Sync(ctx context.Context) error {
	return f.collectively(ctx, fileio.Sync, func() error { return f.core.Sync(ctx, fileio.Sync) })
}

// Truncate shortens the file to size bytes, or lengthens it with zeros, like MPI_File_set_size. It is a
// collective, and all ranks must pass the same size.
func (f *File) Truncate(ctx context.Context, size int64) error {
	return f.collectively(ctx, fileio.Truncate, func() error { return f.core.Truncate(ctx, size) })
}

// Size returns the length of the file in bytes. It involves no other rank.
func (f *File) Size() (size int64, err error) {
	err = f.alone("Size", func() (err error) {
		size, err = f.core.Size()
		return err
	})
	return size, err
}

// SeekShared sets the shared file pointer, in bytes and as io.Seeker does, and returns its new value. It
// is a collective, and all ranks must pass the same arguments.
func (f *File) SeekShared(ctx context.Context, offset int64, whence int) (pointer int64, err error) {
	err = f.collectively(ctx, fileio.SeekShared, func() (err error) {
		pointer, err = f.core.SeekShared(ctx, offset, whence)
		return err
	})
	return pointer, err
}

var errNoFile = mpierr.Invalid("the file is nil; check the error of Open")

func (f *File) isNil() bool { return f == nil || f.core == nil }

// use begins a call that involves no other rank; see [fileio.File.Use].
func (f *File) use() (done func(), err error) {
	if f.isNil() {
		return nil, errNoFile
	}
	return f.core.Use()
}

// nextTurn begins a collective call; see [fileio.File.NextTurn].
func (f *File) nextTurn(call fileio.Call) (fileio.Turn, error) {
	if f.isNil() {
		return fileio.Turn{}, errNoFile
	}
	return f.core.NextTurn(call == fileio.Close)
}

// alone does the work of the blocking call op, which involves no other rank.
func (f *File) alone(op string, work func() error) error {
	done, err := f.use()
	if err != nil {
		return f.wrap(op, err)
	}
	defer done()
	defer f.core.Runtime.Recorder.Begin(op).End()
	return f.wrap(op, work())
}

// collectively does the work of a blocking collective call, in its turn.
func (f *File) collectively(ctx context.Context, call fileio.Call, work func() error) error {
	turn, err := f.nextTurn(call)
	if err != nil {
		return f.wrap(call.String(), err)
	}
	defer f.core.Runtime.Recorder.Begin(call.String()).End()
	return f.wrap(call.String(), turn.Run(ctx, work))
}

// wrap wraps the error of the call op. It returns nil if err is nil.
func (f *File) wrap(op string, err error) error {
	if f == nil {
		return fileio.WrapError("mpiio."+op, "", err)
	}
	return fileio.WrapError("mpiio."+op, f.name, err)
}
