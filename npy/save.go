package npy

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/layout"
)

// Save writes an array of the given shape to the file name. The caller's elements are those of v, and at
// lists their positions in the array. Every element must be on exactly one rank. Save is a collective,
// and all ranks must pass the same name, shape and element type.
//
// An existing file is replaced only once every rank has written and synced the new one, which keeps the
// old one's permissions. So whatever fails, be it a full disk, a death or the power, the name holds a
// whole array. The ranks that survive all get an error if that is the old array, and none if it is the
// new. The one exception is a failure to sync the directory, whose error says that the file was replaced.
// If no rank survives, a file NAME.*.partial may be left, which can be deleted.
func Save(ctx context.Context, c *mpi.Comm, name string, shape []int, v mpi.View, at layout.Layout) error {
	f, s, err := begin(ctx, c, fileio.Save, name, shape, v, at)
	if err == nil {
		defer f.Release()
		err = save(ctx, f, s, name)
	}
	return fileio.WrapError("npy.Save", name, err)
}

// A replacement is a new file, which is to take the place of another.
type replacement struct {
	Target    string      // the old file, which need not exist
	Temporary string      // the new one, in the same directory
	Mode      fs.FileMode // the old one's permissions
	Exists    bool        // there is an old one
}

func save(ctx context.Context, f *fileio.File, s *share, name string) error {
	var r replacement
	var own error
	if f.Comm.Rank() == 0 {
		r, own = planReplacement(name)
	}
	if err := f.Agree(ctx, fileio.Save, own); err != nil {
		return err
	}
	r, err := mpi.BcastGob(ctx, f.Comm, r, 0)
	if err != nil {
		return mpierr.Cause(err)
	}
	if err = r.write(ctx, f, s); err == nil {
		err = r.commit(ctx, f)
	}
	if err != nil && !errors.Is(err, errNotSynced) {
		return r.abort(f, err)
	}
	return err
}

// maxBaseBytes is how much of the target's name the new file's has, so that it stays within the usual
// limit of 255.
const maxBaseBytes = 200

// planReplacement names the new file. If name is a symbolic link, the file that it leads to is replaced.
func planReplacement(name string) (r replacement, err error) {
	switch info, err := os.Stat(name); {
	case name == "":
		return r, mpierr.Invalid("the file's name is empty")
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return r, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return r, mpierr.Invalid("it is a directory or a special file, and cannot be replaced")
	default:
		r.Mode, r.Exists = info.Mode().Perm(), true
	}
	r.Target = followLinks(name)
	dir, base := filepath.Split(r.Target)
	r.Temporary = fmt.Sprintf("%s%s.%s.partial", dir, base[:min(len(base), maxBaseBytes)], rand.Text()[:12])
	return r, nil
}

// followLinks returns the name that a chain of symbolic links leads to, whether or not a file has it.
// Names are not cleaned, since ".." after a link to a directory does not undo that link.
func followLinks(name string) string {
	const maxLinks = 40 // the system's own limit, which Stat has enforced
	for range maxLinks {
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(name); !filepath.IsAbs(target) {
			target = dir + target
		}
		name = target
	}
	return name
}

// write writes the new file, and returns once every rank has synced it.
func (r *replacement) write(ctx context.Context, f *fileio.File, s *share) error {
	if err := f.Open(ctx, fileio.Save, r.Temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL); err != nil {
		return err
	}
	header := s.header.encode()
	var own error
	if f.Comm.Rank() == 0 {
		if r.Exists {
			_ = f.OS.Chmod(r.Mode) // some file systems have no permissions
		}
		_, own = f.Transfer(ctx, fileio.Access{Writing: true, Memory: datatype.SealedView(mpi.ViewOf(header))})
	}
	if err := f.Agree(ctx, fileio.Save, own); err != nil {
		return err
	}
	if _, err := f.TransferAll(ctx, fileio.Save, s.access(true, len(header))); err != nil {
		return err
	}
	return f.Sync(ctx, fileio.Save)
}

// commit has rank 0 put the new file in the old one's place.
func (r *replacement) commit(ctx context.Context, f *fileio.File) error {
	var own error
	if f.Comm.Rank() == 0 {
		if own = os.Rename(r.Temporary, r.Target); own == nil {
			own = r.syncDirectory()
		}
	}
	return f.Agree(ctx, fileio.Save, own)
}

// abort removes the new file after an error, and returns what Save should.
//
// When a rank dies, a collective can fail on one survivor and succeed on another. So rank 0 may be
// committing even now, or may have done so and died. The file system settles it, without another message:
// of its renaming and any rank's removal only the first can succeed, and after this rank's attempt the
// target is the new file or never will be.
func (r *replacement) abort(f *fileio.File, cause error) error {
	_ = os.Remove(r.Temporary)
	if !f.IsNamed(r.Target) {
		return cause
	}
	return r.syncDirectory()
}

var errNotSynced = errors.New("the file was replaced, but a loss of power may undo that")

// syncDirectory makes the renaming last through a loss of power, where the directory allows that.
func (r *replacement) syncDirectory() error {
	name, _ := filepath.Split(r.Target)
	dir, err := os.Open(name + ".")
	if err == nil {
		err = errors.Join(dir.Sync(), dir.Close())
	}
	if err == nil || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return fmt.Errorf("%w: %w", errNotSynced, err)
}
