package binding

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// A transfer is a read or write of a file. MPI has a function for each combination of a direction, a pointer,
// whether it is collective, and how it completes. Here each choice is one method, in that order.
type transfer struct {
	*file
	view          *fileView
	access        fileio.Access
	err           error // of the arguments; a collective call tells the other ranks of it
	etypes        int   // how far it moves a pointer
	unread        int   // how many of those the file did not have
	movesPosition bool
	call          fileio.Call
	isAlone       bool
	ordered       bool // its offset is not known until its turn

	// In external32 the data goes through a copy in that form.
	memory   pml.Buffer
	datatype *typeObject
	external []byte
}

func (f *file) reading(d data) *transfer { return f.newTransfer(d, false, fileio.ReadAtAll) }
func (f *file) writing(d data) *transfer { return f.newTransfer(d, true, fileio.WriteAtAll) }

func (f *file) newTransfer(d data, writing bool, call fileio.Call) *transfer {
	t := &transfer{file: f, view: f.currentView(), call: call, isAlone: true, access: fileio.Access{Writing: writing, Scattered: true}}
	t.memory, t.err = d.open()
	if t.err = cmp.Or(t.err, f.checkAccess(writing)); t.err != nil {
		return t
	}
	inFile := t.memory
	if t.view.representation == external32 {
		t.datatype, _ = d.check() // as open has
		t.external = make([]byte, d.count*t.datatype.ExternalSize())
		inFile = pml.Buffer{Bytes: t.external, Type: &coll.Untyped}
		if writing {
			t.err = t.datatype.ToExternal(t.external, packedCopy(t.memory).Bytes, d.count)
		}
	}
	if t.view.filetype.Size == 0 {
		inFile = pml.Buffer{Type: &coll.Untyped}
	}
	if len(inFile.Bytes)%t.view.etype.Size != 0 {
		t.err = errorf(abi.ERR_TYPE, "the data has %d bytes, which do not make whole etypes of %d", len(inFile.Bytes), t.view.etype.Size)
	}
	if t.err == nil {
		t.access.Memory, t.etypes = datatype.SealView(inFile, nil), len(inFile.Bytes)/t.view.etype.Size
	}
	return t
}

// at places the transfer at an offset in etypes.
func (t *transfer) at(offset int) *transfer {
	if t.err == nil {
		start, positions, err := t.view.locate(offset, t.etypes*t.view.etype.Size)
		t.access.Offset, t.access.Positions, t.err = int64(start), datatype.SealLayout(positions, nil), err
	}
	return t
}

// next places the transfer at the individual pointer, and moves that past it.
func (t *transfer) next() *transfer {
	t.mu.Lock()
	offset := t.position
	t.position, t.movesPosition = offset+t.etypes, true
	t.mu.Unlock()
	return t.at(offset)
}

// shared is next for the shared pointer.
func (t *transfer) shared() *transfer {
	offset, err := t.core.AdvancePointer(ctx, int64(t.etypes))
	t.err = cmp.Or(t.err, err)
	return t.at(int(offset))
}

// all makes the transfer collective.
func (t *transfer) all() *transfer {
	t.isAlone = false
	return t
}

// inRankOrder makes the transfer collective, at the shared pointer.
func (t *transfer) inRankOrder() *transfer {
	t.ordered, t.call = true, fileio.ReadOrdered
	if t.access.Writing {
		t.call = fileio.WriteOrdered
	}
	return t.all()
}

// begin takes the transfer's place among the calls on the file, and returns the function that carries it out.
func (t *transfer) begin() (work func(context.Context) pml.Result, err error) {
	if t.isAlone {
		if t.err != nil {
			return nil, t.err
		}
		done, err := t.core.Use()
		return func(ctx context.Context) pml.Result {
			defer done()
			return t.result(t.alone(ctx))
		}, err
	}
	turn, err := t.core.NextTurn(false)
	return func(ctx context.Context) pml.Result {
		n := 0
		err := turn.Run(ctx, func() (err error) {
			n, err = t.together(ctx)
			return err
		})
		return t.result(n, err)
	}, err
}

// alone moves the data without the other ranks. In atomic mode no other rank's write is under way meanwhile.
func (t *transfer) alone(ctx context.Context) (int, error) {
	if !t.atomic.Load() {
		return t.core.Transfer(ctx, t.access)
	}
	unlock, err := t.core.Lock(ctx, t.access.Writing)
	if err != nil {
		return 0, err
	}
	n, err := t.core.Transfer(ctx, t.access)
	return n, cmp.Or(unlock(), err)
}

func (t *transfer) together(ctx context.Context) (n int, err error) {
	if t.ordered {
		offset, err := t.core.AdvanceInOrder(ctx, t.call, t.err, t.etypes)
		if err != nil {
			return 0, err
		}
		t.at(int(offset))
	}
	if t.err != nil {
		return 0, t.core.Agree(ctx, t.call, t.err)
	}
	if !t.atomic.Load() {
		return t.core.TransferAll(ctx, t.call, t.access)
	}
	if err := t.core.Agree(ctx, t.call, nil); err != nil {
		return 0, err
	}
	n, err = t.alone(ctx)
	return n, t.core.Agree(ctx, t.call, ignoreEOF(err))
}

// ignoreEOF returns nil for a read that the end of the file has cut short, which the status shows.
func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// result returns the outcome of a transfer that has moved n bytes of the file.
func (t *transfer) result(n int, err error) pml.Result {
	t.unread = t.etypes - n/t.view.etype.Size
	if len(t.external) > 0 {
		count := n / t.datatype.ExternalSize()
		if n = count * t.datatype.Size; !t.access.Writing {
			storeExternal(t.memory, t.datatype, t.external, count)
		}
	}
	return pml.Result{Count: n, Err: named(t.path, ignoreEOF(err))}
}

// wait carries out the transfer.
func (t *transfer) wait(s *status) error {
	work, err := t.begin()
	if err != nil {
		return err
	}
	result := work(ctx)
	if t.movesPosition {
		t.mu.Lock()
		t.position -= t.unread
		t.mu.Unlock()
	}
	s.set(abi.ANY_SOURCE, abi.ANY_TAG, result.Count)
	return result.Err
}

// start carries out the transfer on a goroutine.
func (t *transfer) start(request *handle) error {
	work, err := t.begin()
	if err != nil {
		return err
	}
	running := &process.runtime.FileRequests
	running.Add(1)
	*request = newRequestOn(&t.errorTarget, process.engine.Go("read or write of "+t.path, func(ctx context.Context) pml.Result {
		defer running.Add(-1)
		return work(ctx)
	})).handle
	return nil
}

// beginSplit carries out a split collective, and keeps its status for the call that ends it.
func (t *transfer) beginSplit() error {
	outcome := new(status)
	if t.swapSplit(outcome) != nil {
		return errorf(abi.ERR_IO, "a split collective has begun on the file already")
	}
	return t.wait(outcome)
}

func (f *file) swapSplit(outcome *status) *status {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.split, outcome = outcome, f.split
	return outcome
}

func fileEndSplit(f *file, _ uintptr, s *status) error {
	outcome := f.swapSplit(nil)
	if outcome == nil {
		return errorf(abi.ERR_IO, "no split collective has begun on the file")
	}
	s.set(abi.ANY_SOURCE, abi.ANY_TAG, outcome.bytes())
	return nil
}

func fileReadAt(f *file, offset int, d data, s *status) error {
	return f.reading(d).at(offset).wait(s)
}

func fileWriteAt(f *file, offset int, d data, s *status) error {
	return f.writing(d).at(offset).wait(s)
}

func fileReadAtAll(f *file, offset int, d data, s *status) error {
	return f.reading(d).at(offset).all().wait(s)
}

func fileWriteAtAll(f *file, offset int, d data, s *status) error {
	return f.writing(d).at(offset).all().wait(s)
}

func fileRead(f *file, d data, s *status) error        { return f.reading(d).next().wait(s) }
func fileWrite(f *file, d data, s *status) error       { return f.writing(d).next().wait(s) }
func fileReadAll(f *file, d data, s *status) error     { return f.reading(d).next().all().wait(s) }
func fileWriteAll(f *file, d data, s *status) error    { return f.writing(d).next().all().wait(s) }
func fileReadShared(f *file, d data, s *status) error  { return f.reading(d).shared().wait(s) }
func fileWriteShared(f *file, d data, s *status) error { return f.writing(d).shared().wait(s) }
func fileReadOrdered(f *file, d data, s *status) error { return f.reading(d).inRankOrder().wait(s) }

func fileWriteOrdered(f *file, d data, s *status) error {
	return f.writing(d).inRankOrder().wait(s)
}

func fileIreadAt(f *file, offset int, d data, r *handle) error {
	return f.reading(d).at(offset).start(r)
}

func fileIwriteAt(f *file, offset int, d data, r *handle) error {
	return f.writing(d).at(offset).start(r)
}

func fileIreadAtAll(f *file, offset int, d data, r *handle) error {
	return f.reading(d).at(offset).all().start(r)
}

func fileIwriteAtAll(f *file, offset int, d data, r *handle) error {
	return f.writing(d).at(offset).all().start(r)
}

func fileIread(f *file, d data, r *handle) error        { return f.reading(d).next().start(r) }
func fileIwrite(f *file, d data, r *handle) error       { return f.writing(d).next().start(r) }
func fileIreadAll(f *file, d data, r *handle) error     { return f.reading(d).next().all().start(r) }
func fileIwriteAll(f *file, d data, r *handle) error    { return f.writing(d).next().all().start(r) }
func fileIreadShared(f *file, d data, r *handle) error  { return f.reading(d).shared().start(r) }
func fileIwriteShared(f *file, d data, r *handle) error { return f.writing(d).shared().start(r) }

func fileReadAtAllBegin(f *file, offset int, d data) error {
	return f.reading(d).at(offset).all().beginSplit()
}

func fileWriteAtAllBegin(f *file, offset int, d data) error {
	return f.writing(d).at(offset).all().beginSplit()
}

func fileReadAllBegin(f *file, d data) error      { return f.reading(d).next().all().beginSplit() }
func fileWriteAllBegin(f *file, d data) error     { return f.writing(d).next().all().beginSplit() }
func fileReadOrderedBegin(f *file, d data) error  { return f.reading(d).inRankOrder().beginSplit() }
func fileWriteOrderedBegin(f *file, d data) error { return f.writing(d).inRankOrder().beginSplit() }
