package binding

import (
	"cmp"
	"fmt"
	"sort"
	"strings"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
)

// A fileView is the part of a file that a rank sees: copies of the filetype, from a displacement on. It never
// changes.
type fileView struct {
	displacement    int
	etype, filetype *typeObject // each has a reference
	representation  string
}

func byteView() *fileView { return &fileView{0, types.get(abi.BYTE), types.get(abi.BYTE), "native"} }

func (v *fileView) release() error { return cmp.Or(v.etype.release(), v.filetype.release()) }

func (f *file) currentView() *fileView {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.view
}

// locate returns where n bytes of the view are, from an offset in etypes on. The positions are relative to
// the byte start of the file.
func (v *fileView) locate(offset, n int) (start int, positions *datatype.Layout, err error) {
	t := v.filetype
	if offset < 0 || !typemap.Fits(offset, v.etype.Size) {
		return 0, nil, errorf(abi.ERR_ARG, "the offset is %d, which is in no file", offset)
	}
	skip := offset * v.etype.Size
	if t.Dense() || n == 0 {
		positions, err = datatype.Range(0, n)
		return v.displacement + t.TrueLB + skip, positions, err
	}
	if !typemap.Fits(skip/t.Size, t.Extent()) {
		return 0, nil, typemap.ErrTooLarge
	}
	start, skip = v.displacement+skip/t.Size*t.Extent(), skip%t.Size
	copies, low, err := t.Layout((skip+n+t.Size-1)/t.Size, typemap.Exact)
	if err != nil {
		return 0, nil, err
	}
	part, _ := datatype.Range(skip, n) // the copies have that many
	positions, err = copies.Select(part)
	return start + low, positions, err
}

// byteOffset returns where in the file an offset in etypes is.
func (v *fileView) byteOffset(offset int) (int, error) {
	start, positions, err := v.locate(offset, min(v.filetype.Size, 1))
	if err != nil {
		return 0, err
	}
	low, _ := positions.Bounds()
	return start + low, nil
}

// end returns the offset of the first etype that starts at or after the end of a file of that size.
func (v *fileView) end(size int) int {
	if v.filetype.Size == 0 {
		return 0
	}
	return sort.Search(size+1, func(offset int) bool {
		at, err := v.byteOffset(offset)
		return err != nil || at >= size
	})
}

// suitsFile reports whether a datatype can describe a file. If the file is only read, it may repeat bytes.
func suitsFile(t *typeObject, writable bool) bool {
	positions, low, err := t.Layout(1, typemap.Exact)
	switch {
	case err != nil || low < 0:
		return false
	case positions.Ascending() || writable:
		return positions.Ascending()
	}
	previous := 0
	for start := range positions.Runs(1, 0, positions.Len()) {
		if start < previous {
			return false
		}
		previous = start
	}
	return true
}

func (v *fileView) check(writable bool) error {
	switch isExternal := v.representation == external32; {
	case !isExternal && v.representation != "native" && v.representation != "internal":
		return errorf(abi.ERR_UNSUPPORTED_DATAREP, "the representation is %q: it must be native, internal or external32", v.representation)
	case v.displacement < 0:
		return errorf(abi.ERR_ARG, "the displacement is %d: it must be 0 or more", v.displacement)
	case !v.etype.committed.Load() || !v.filetype.committed.Load():
		return errorf(abi.ERR_TYPE, "the etype or the filetype has not been committed; call MPI_Type_commit")
	case v.etype.Size == 0 || v.filetype.Size%v.etype.Size != 0:
		return errorf(abi.ERR_TYPE, "the filetype must be made of etypes, which must not be empty")
	case !suitsFile(v.etype, writable) || !suitsFile(v.filetype, writable):
		return errorf(abi.ERR_IO, "the displacements in the etype and the filetype must be 0 or more and must not decrease; for writing they must not overlap either")
	case isExternal && v.filetype.ExternalSize() != v.filetype.Size:
		return errorf(abi.ERR_UNSUPPORTED_DATAREP, "a view in external32 cannot have long or wchar_t, which are shorter there; use types of a fixed size")
	}
	return nil
}

func fileSetView(f *file, displacement int, etype, filetype *typeObject, representation string, hints *info) error {
	v := &fileView{displacement, etype, filetype, strings.ToLower(representation)}
	return f.collectively(fileio.SetView, func() (own error) {
		if displacement == abi.DISPLACEMENT_CURRENT {
			v.displacement, own = f.sharedByteOffset()
		}
		own = cmp.Or(own, v.check(f.checkAccess(true) == nil))
		if _, err := f.core.SetPointer(ctx, fileio.SetView, own, "", func(int64) (int64, error) { return 0, nil }); err != nil {
			return err
		}
		etype.retain()
		filetype.retain()
		f.mu.Lock()
		old := f.view
		f.view, f.position = v, 0
		f.mu.Unlock()
		return cmp.Or(old.release(), fileSetInfo(f, hints))
	})
}

// sharedByteOffset returns where the shared pointer is, once every rank has come to a new view.
func (f *file) sharedByteOffset() (int, error) {
	if err := f.core.Agree(ctx, fileio.SetView, nil); err != nil {
		return 0, err
	}
	offset, err := f.core.AdvancePointer(ctx, 0)
	if err != nil {
		return 0, err
	}
	return f.currentView().byteOffset(int(offset))
}

func fileGetView(f *file, displacement out, etype, filetype *handle, representation outText) error {
	v := f.currentView()
	displacement.set(v.displacement)
	*etype, *filetype = v.etype.retain(), v.filetype.retain()
	representation.set(v.representation, abi.MAX_DATAREP_STRING)
	return nil
}

func fileGetTypeExtent(f *file, t *typeObject, extent out) error {
	if f.currentView().representation == external32 && t.Dense() {
		extent.set(t.ExternalSize())
	} else {
		extent.set(t.Extent())
	}
	return nil
}

func fileGetByteOffset(f *file, offset int, result out) error {
	at, err := f.currentView().byteOffset(offset)
	result.set(at)
	return err
}

// seek returns where a pointer goes that is at current.
func (f *file) seek(v *fileView, current, offset, whence int) (int, error) {
	switch whence {
	case abi.SEEK_SET:
	case abi.SEEK_CUR:
		offset += current
	case abi.SEEK_END:
		size, err := f.size()
		if err != nil {
			return current, err
		}
		offset += v.end(size)
	default:
		return current, errorf(abi.ERR_ARG, "whence is %d: it must be MPI_SEEK_SET, MPI_SEEK_CUR or MPI_SEEK_END", whence)
	}
	if offset < 0 {
		return current, errorf(abi.ERR_ARG, "the pointer would be at %d, before the start of the view", offset)
	}
	return offset, nil
}

func fileSeek(f *file, offset, whence int) (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.position, err = f.seek(f.view, f.position, offset, whence)
	return err
}

func fileGetPosition(f *file, offset out) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	offset.set(f.position)
	return nil
}

func fileSeekShared(f *file, offset, whence int) error {
	return f.collectively(fileio.SeekShared, func() error {
		_, err := f.core.SetPointer(ctx, fileio.SeekShared, nil, fmt.Sprintf("the offset %d and whence %d", offset, whence), func(current int64) (int64, error) {
			to, err := f.seek(f.currentView(), int(current), offset, whence)
			return int64(to), err
		})
		return err
	})
}

func fileGetPositionShared(f *file, offset out) error {
	at, err := f.core.AdvancePointer(ctx, 0)
	offset.set(int(at))
	return err
}
