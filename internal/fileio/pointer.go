package fileio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// A pointer is the shared file pointer: an offset in a one-sided segment of rank 0, which every rank
// moves with a fetch-and-add. Unlike a lock file, that costs the file system nothing.
type pointer struct {
	handle  *onesided.Handle
	segment *onesided.Segment // at rank 0 only
	free    func() error      // frees the segment's memory
}

// pointerBytes is the length of the segment.
const pointerBytes = 8

// OpenPointer gives an open file its shared pointer, which starts at zero, or at the end of the file
// under os.O_APPEND. It is a collective.
func (f *File) OpenPointer(ctx context.Context) error {
	rt, worldRanks := rank.Unwrap(f.Comm)
	f.pointer = new(pointer)
	id, own := none, error(nil)
	if f.Comm.Rank() == 0 {
		id, own = f.pointer.bind(ctx, rt, worldRanks)
	}
	id, err := f.agree(ctx, Open, own, "", id)
	if err != nil {
		return err
	}
	f.pointer.handle, own = rt.OneSided.Open(int(worldRanks[0]), id)
	if own == nil && f.Comm.Rank() == 0 && f.flag&os.O_APPEND != 0 {
		_, own = f.seek(ctx, 0, io.SeekEnd)
	}
	return f.Agree(ctx, Open, own)
}

// bind makes the segment, registers it with the ranks, and returns its id.
func (p *pointer) bind(ctx context.Context, rt *rank.Runtime, worldRanks []int32) (id int, err error) {
	memory, err := rt.Heap.Alloc(pointerBytes)
	if err != nil {
		return none, err
	}
	p.free = func() error { return rt.Heap.Free(memory) }
	if p.segment, err = rt.OneSided.Bind(onesided.PrivateID, memory, pml.Untyped); err != nil {
		return none, errors.Join(err, p.free())
	}
	return p.segment.ID, p.segment.Register(ctx, worldRanks)
}

// release ends the segment, if this rank has it. P may be nil.
func (p *pointer) release() {
	if p != nil && p.segment != nil && p.segment.Unbind(context.Background()) == nil {
		_ = p.free() // like Unbind, it fails only after Finalize
	}
}

// advance moves the pointer by a number of bytes, and returns where it was. If ctx ends first, it may
// move all the same.
func (p *pointer) advance(ctx context.Context, bytes int64) (int64, error) {
	previous, err := p.handle.FetchAddOrGiveUp(ctx, 0, pointerBytes, uint64(bytes))
	return int64(previous), err
}

// TransferShared is Transfer at the shared pointer, which it moves past the elements. It ignores
// a.Offset.
func (f *File) TransferShared(ctx context.Context, a Access) (int, error) {
	t, err := f.newTransfer(a)
	if err == nil {
		a.Offset, err = f.pointer.advance(ctx, int64(t.end))
	}
	if err != nil {
		return 0, err
	}
	return f.Transfer(ctx, a)
}

// TransferOrdered is TransferAll for the ranks' elements in rank order, at the shared pointer, which it
// moves past them all. It ignores a.Offset.
func (f *File) TransferOrdered(ctx context.Context, call Call, a Access) (int, error) {
	t, own := f.newTransfer(a)
	if err := f.Agree(ctx, call, own); err != nil {
		return 0, err
	}
	upToHere := []int{t.end}
	if err := mpi.Scan(ctx, f.Comm, upToHere, upToHere, mpi.Sum); err != nil {
		return 0, mpierr.Cause(err)
	}
	start := int64(none)
	if f.Comm.Rank() == f.Comm.Size()-1 {
		start, own = f.pointer.advance(ctx, int64(upToHere[0]))
	}
	first, err := f.agree(ctx, call, own, "", int(start))
	if err != nil {
		return 0, err
	}
	a.Offset = int64(first + upToHere[0] - t.end)
	return f.TransferAll(ctx, call, a)
}

// SeekShared sets the shared pointer as io.Seeker does, after all the ranks' earlier calls, and returns
// its new value. It is a collective.
func (f *File) SeekShared(ctx context.Context, offset int64, whence int) (int64, error) {
	if err := f.AgreeOn(ctx, SeekShared, nil, fmt.Sprintf("the offset %d and whence %d", offset, whence)); err != nil {
		return 0, err
	}
	to, own := int64(none), error(nil)
	if f.Comm.Rank() == 0 {
		to, own = f.seek(ctx, offset, whence)
	}
	agreed, err := f.agree(ctx, SeekShared, own, "", int(to))
	return int64(agreed), err
}

// seek does the work of SeekShared, on one rank while the others wait.
func (f *File) seek(ctx context.Context, offset int64, whence int) (int64, error) {
	current, err := f.pointer.advance(ctx, 0)
	var base int64
	switch {
	case err != nil, whence == io.SeekStart:
	case whence == io.SeekCurrent:
		base = current
	case whence == io.SeekEnd:
		base, err = f.Size()
	default:
		err = mpierr.Invalid("whence is %d: it must be io.SeekStart, io.SeekCurrent or io.SeekEnd", whence)
	}
	if err == nil && (offset < -base || offset > maxOffset-base) {
		err = mpierr.Invalid("an offset of %d from byte %d is in no file", offset, base)
	}
	if err == nil {
		_, err = f.pointer.advance(ctx, base+offset-current)
	}
	return base + offset, err
}
