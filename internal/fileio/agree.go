package fileio

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"slices"
	"syscall"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
)

// A Call is a collective call on a file, as the program names it.
type Call uint8

// The calls. A nonblocking call counts as its blocking form.
const (
	Close Call = iota // the least, so that agree finds any rank that is in it
	Open
	Sync
	Truncate
	ReadAtAll
	WriteAtAll
	ReadOrdered
	WriteOrdered
	SeekShared
	Save
	Load
	Preallocate
	SetView
	SetAtomicity

	calls
)

// String returns the call's name.
func (c Call) String() string {
	return [calls]string{
		"Close", "Open", "Sync", "Truncate", "ReadAtAll", "WriteAtAll", "ReadOrdered", "WriteOrdered", "SeekShared", "Save", "Load",
		"Preallocate", "SetView", "SetAtomicity",
	}[c]
}

// none is the value that a rank gives to a minimum if it has nothing to give.
const none = math.MaxInt

// Agree is the step by which ranks keep together. It returns once every rank has come to it, and fails
// on all of them if they are in different calls, or if any has an error of its own. A rank then gets its
// own error, if it has one, and otherwise that of the lowest rank that has.
func (f *File) Agree(ctx context.Context, call Call, own error) error {
	_, err := f.agree(ctx, call, own, "", none)
	return err
}

// AgreeOn is Agree that also fails unless all ranks have the same description of their arguments.
func (f *File) AgreeOn(ctx context.Context, call Call, own error, arguments string) error {
	_, err := f.agree(ctx, call, own, arguments, none)
	return err
}

// agree is AgreeOn that also returns the least of the ranks' values. It takes one reduction, unless a
// rank has an error to tell. That reduction is the same in every call, so that ranks in different calls
// are still in step when they find out.
func (f *File) agree(ctx context.Context, call Call, own error, arguments string, value int) (least int, err error) {
	if f.closedErr != nil {
		return 0, f.closedErr
	}
	me, size := f.Comm.Rank(), f.Comm.Size()
	failed := none
	if own != nil {
		failed = me
	}
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, arguments) // writing to a hash cannot fail
	whose, digest := int(call)*size+me, int(hash.Sum64()&math.MaxInt)

	// A negated word gives the greatest value.
	words := []int{whose, -whose, digest, -digest, failed, value}
	if err := mpi.Allreduce(ctx, f.Comm, words, words, mpi.Min); err != nil {
		return 0, mpierr.Cause(err)
	}
	first, last, sameArguments, failed := words[0], -words[1], words[2] == -words[3], words[4]
	switch {
	case first/size != last/size:
		err := fmt.Errorf("%w: on this file, rank %d called %v but rank %d called %v",
			mpi.ErrMismatch, first%size, Call(first/size), last%size, Call(last/size))
		if Call(first/size) == Close { // that rank will come to no later call
			f.closedErr = err
		}
		return 0, err
	case failed != none:
		return 0, f.shareError(ctx, failed, own)
	case !sameArguments:
		return 0, fmt.Errorf("%w: rank %d gave %s, and some rank did not; all must give the same", mpi.ErrMismatch, me, arguments)
	}
	return words[5], nil
}

// A sharedError is another rank's error. It is what errors.Is needs of the original, and its text.
type sharedError struct {
	Text  string
	Errno syscall.Errno // or zero
	Kind  int           // an index into kinds, or -1

	kinds []error
}

func (e *sharedError) Error() string { return e.Text }

func (e *sharedError) Unwrap() (causes []error) {
	if e.Errno != 0 {
		causes = append(causes, e.Errno)
	}
	if uint(e.Kind) < uint(len(e.kinds)) {
		causes = append(causes, e.kinds[e.Kind])
	}
	return causes
}

// shareError broadcasts the error of the rank failed, and returns what Agree should.
func (f *File) shareError(ctx context.Context, failed int, own error) error {
	kinds := slices.Concat(f.Kinds, []error{mpi.ErrInvalidArgument, mpi.ErrPeerFailed, mpi.ErrCancelled, io.ErrUnexpectedEOF})
	var shared sharedError
	if own != nil {
		shared.Text = fmt.Sprintf("on rank %d: %v", failed, own)
		shared.Errno, _ = errors.AsType[syscall.Errno](own)
		shared.Kind = slices.IndexFunc(kinds, func(kind error) bool { return errors.Is(own, kind) })
	}
	shared, err := mpi.BcastGob(ctx, f.Comm, shared, failed)
	switch {
	case own != nil:
		return own
	case err != nil:
		return mpierr.Cause(err)
	}
	shared.kinds = kinds
	return &shared
}
