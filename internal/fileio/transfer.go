package fileio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"sync"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// An Access holds the arguments of one rank's read or write.
type Access struct {
	Writing   bool
	Memory    datatype.SealedView
	Offset    int64                 // of position zero in the file, in bytes
	Scattered bool                  // or else the elements are side by side
	Positions datatype.SealedLayout // of the elements, if they are scattered
}

// A transfer is an Access that has been checked, and is under way. Unless the positions repeat, they and
// the memory have been put in the file's order.
type transfer struct {
	writing   bool
	memory    pml.Buffer
	offset    int
	positions *datatype.Layout
	done, end int // in the packed bytes; end is short of their length if the file is
}

// newTransfer checks an access. After an error, the transfer has nothing to do.
func (f *File) newTransfer(a Access) (t transfer, err error) {
	open := datatype.SealedView.OpenToWrite
	if a.Writing {
		open = datatype.SealedView.Open
	}
	memory, err := open(a.Memory)
	if err != nil {
		return t, mpierr.Invalid("%v", err)
	}
	width := memory.Type.Size
	positions, err := a.Positions.Open()
	if !a.Scattered {
		positions, err = datatype.Range(0, len(memory.Bytes)/width)
	}
	if err != nil {
		return t, mpierr.Invalid("the positions in the file: %v", err)
	}
	switch _, high := positions.Bounds(); {
	case positions.Len() != len(memory.Bytes)/width:
		return t, mpierr.Invalid("the view has %d elements, but there are %d positions in the file", len(memory.Bytes)/width, positions.Len())
	case a.Offset < 0 || a.Offset > maxOffset || high > (maxOffset-int(a.Offset))/width:
		return t, mpierr.Invalid("the offset is %d: it must be 0 or more, and the elements must end before byte %d", a.Offset, maxOffset)
	case positions.Ascending():
	case positions.Distinct():
		var order *datatype.Layout
		positions, order = positions.Sorted()
		if memory, err = datatype.Reorder(memory, order); err != nil {
			return t, err
		}
	case a.Writing:
		return t, mpierr.Invalid("the positions in the file: %v", datatype.ErrRepeats)
	}
	return transfer{writing: a.Writing, memory: memory, offset: int(a.Offset), positions: positions, end: len(memory.Bytes)}, f.checkAccess(a.Writing)
}

// maxOffset is beyond any file system, and keeps sums of offsets from overflowing.
const maxOffset = math.MaxInt / 2

// stopAtEndOfFile shortens a read to the whole elements that the file has.
func (f *File) stopAtEndOfFile(t *transfer) error {
	if t.writing || t.end == 0 {
		return nil
	}
	size, err := f.Size()
	width, room := t.memory.Type.Size, int(min(size, maxOffset))-t.offset
	switch _, high := t.positions.Bounds(); {
	case high*width <= room:
	case t.positions.Ascending():
		t.end = t.positions.BytesBefore(width, room) / width * width
	default:
		within := 0
		for at, length := range t.positions.Runs(width, 0, t.end) {
			within += max(min(length, room-at), 0)
			if at+length > room {
				break
			}
		}
		t.end = within / width * width
	}
	return err
}

// runs visits the runs in the file for the next n bytes, by offset and length.
func (t *transfer) runs(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at, length := range t.positions.Runs(t.memory.Type.Size, t.done, n) {
			if !yield(t.offset+at, length) {
				return
			}
		}
	}
}

// next returns the offset of the next byte in the file, or none if the transfer is done.
func (t *transfer) next() int {
	if t.done < t.end {
		for offset := range t.runs(1) {
			return offset
		}
	}
	return none
}

// result returns the number of elements that a finished transfer has moved, and io.EOF if the file had
// too few.
func (t *transfer) result() (int, error) {
	n, wanted := t.end/t.memory.Type.Size, len(t.memory.Bytes)/t.memory.Type.Size
	if n < wanted {
		return n, fmt.Errorf("%w: the file ends before all %d elements", io.EOF, wanted)
	}
	return n, nil
}

// Transfer carries out an access without the other ranks, and returns the number of elements.
func (f *File) Transfer(ctx context.Context, a Access) (int, error) {
	t, err := f.newTransfer(a)
	if err != nil {
		return 0, err
	}
	if err := f.stopAtEndOfFile(&t); err != nil {
		return 0, err
	}
	if err := f.transferAlone(ctx, &t); err != nil {
		return 0, err
	}
	return t.result()
}

const (
	// directBytes is the most that one system call moves straight to or from the program's memory. The
	// context is checked in between.
	directBytes = 64 << 20
	// stagingBytes is the most that it moves through a buffer, which should stay in the cache.
	stagingBytes = 512 << 10
	// maxSkipped is the longest gap between two runs that a read takes in, to save a system call.
	maxSkipped = 16 << 10
)

var stagings = sync.Pool{New: func() any { return new([stagingBytes]byte) }}

// transferAlone carries out what is left of a transfer, with a system call for each span of the file.
func (f *File) transferAlone(ctx context.Context, t *transfer) error {
	staging := stagings.Get().(*[stagingBytes]byte)
	defer stagings.Put(staging)
	for t.done < t.end {
		if ctx.Err() != nil {
			return progress.CancelError(ctx)
		}
		offset, span, n := t.nextSpan()
		direct := n == span && t.memory.Type.Layout == nil
		var buffer []byte
		if direct {
			buffer = t.memory.Bytes[t.done:][:n]
		} else {
			buffer = staging[:span]
		}
		if t.writing && !direct {
			datatype.Pack(buffer, t.memory, t.done)
		}
		if err := f.move(t.writing, buffer, offset); err != nil {
			return err
		}
		if !t.writing && !direct {
			packed := t.done
			for at, length := range t.runs(n) {
				datatype.Unpack(t.memory, buffer[at-offset:][:length], packed)
				packed += length
			}
		}
		t.done += n
	}
	return nil
}

// maxGap returns the longest gap between two runs that one system call may cover.
func (t *transfer) maxGap() int {
	if t.writing {
		return 0
	}
	return maxSkipped
}

// nextSpan chooses the bytes of the file for the next system call, and says how many of them are the
// transfer's own. For a write they all are.
func (t *transfer) nextSpan() (offset, span, n int) {
	for at, length := range t.runs(t.end - t.done) {
		if n == 0 {
			offset = at
			if length >= stagingBytes && t.memory.Type.Layout == nil {
				length = min(length, directBytes)
				return offset, length, length
			}
		}
		if gap := at - offset - span; gap < 0 || gap > t.maxGap() || at-offset >= stagingBytes {
			break
		}
		length = min(length, stagingBytes-(at-offset))
		span, n = at-offset+length, n+length
	}
	return offset, span, n
}

// move writes buffer to the file at an offset, or else fills it from there.
func (f *File) move(writing bool, buffer []byte, offset int) (err error) {
	if writing {
		_, err = f.OS.WriteAt(buffer, int64(offset))
	} else {
		_, err = f.OS.ReadAt(buffer, int64(offset))
	}
	f.Runtime.Engine.RecordActivity()
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: the file was shortened during the read", io.ErrUnexpectedEOF)
	}
	return bare(err)
}
