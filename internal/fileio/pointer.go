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
		_, own = f.pointer.move(ctx, func(int64) (int64, error) { return f.Size() })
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

// AdvancePointer adds to the shared pointer, and returns its previous value. It is for a caller that
// counts in units of its own, and so uses none of the transfers here.
func (f *File) AdvancePointer(ctx context.Context, by int64) (int64, error) {
	return f.pointer.advance(ctx, by)
}

// Lock waits for a lock on the whole file, which excludes only other callers of Lock. It lives with the
// shared pointer, so it needs nothing of the file system.
func (f *File) Lock(ctx context.Context, exclusive bool) (unlock func() error, err error) {
	id, err := f.pointer.handle.Lock(ctx, exclusive)
	return func() error { return f.pointer.handle.Unlock(id) }, err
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
	t, err := f.newTransfer(a)
	if a.Offset, err = f.AdvanceInOrder(ctx, call, err, t.end); err != nil {
		return 0, err
	}
	return f.TransferAll(ctx, call, a)
}

// AdvanceInOrder adds each rank's length to the shared pointer, in rank order, and returns the value from
// before the caller's. It is a collective, which fails if a rank has an error of its own.
func (f *File) AdvanceInOrder(ctx context.Context, call Call, own error, length int) (int64, error) {
	if err := f.Agree(ctx, call, own); err != nil {
		return 0, err
	}
	upToHere := []int{length}
	if err := mpi.Scan(ctx, f.Comm, upToHere, upToHere, mpi.Sum); err != nil {
		return 0, mpierr.Cause(err)
	}
	start := int64(none)
	if f.Comm.Rank() == f.Comm.Size()-1 {
		start, own = f.pointer.advance(ctx, int64(upToHere[0]))
	}
	first, err := f.agree(ctx, call, own, "", int(start))
	return int64(first + upToHere[0] - length), err
}

// SeekShared sets the shared pointer as io.Seeker does, after all the ranks' earlier calls, and returns
// its new value. It is a collective.
func (f *File) SeekShared(ctx context.Context, offset int64, whence int) (int64, error) {
	return f.SetPointer(ctx, SeekShared, nil, fmt.Sprintf("the offset %d and whence %d", offset, whence), func(current int64) (int64, error) {
		return f.seek(current, offset, whence)
	})
}

// SetPointer is AgreeOn, after which rank 0 moves the shared pointer as choose says while the others wait.
// It returns the new value.
func (f *File) SetPointer(ctx context.Context, call Call, own error, arguments string, choose func(current int64) (int64, error)) (int64, error) {
	if err := f.AgreeOn(ctx, call, own, arguments); err != nil {
		return 0, err
	}
	to := int64(none)
	if f.Comm.Rank() == 0 {
		to, own = f.pointer.move(ctx, choose)
	}
	agreed, err := f.agree(ctx, call, own, "", int(to))
	return int64(agreed), err
}

// move sets the pointer to what choose makes of its value, and returns that. No other rank may be using it.
func (p *pointer) move(ctx context.Context, choose func(current int64) (int64, error)) (to int64, err error) {
	current, err := p.advance(ctx, 0)
	if err == nil {
		to, err = choose(current)
	}
	if err == nil {
		_, err = p.advance(ctx, to-current)
	}
	return to, err
}

// seek returns where a seek takes a pointer that is at current.
func (f *File) seek(current, offset int64, whence int) (to int64, err error) {
	var base int64
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		base = current
	case io.SeekEnd:
		base, err = f.Size()
	default:
		err = mpierr.Invalid("whence is %d: it must be io.SeekStart, io.SeekCurrent or io.SeekEnd", whence)
	}
	if err == nil && (offset < -base || offset > maxOffset-base) {
		err = mpierr.Invalid("an offset of %d from byte %d is in no file", offset, base)
	}
	return base + offset, err
}
