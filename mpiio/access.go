package mpiio

import (
	"context"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/fileio"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// ReadAt fills a view from a position in the file, and returns the number of elements. It involves no
// other rank. If the file ends too soon, ReadAt reads the elements that it has, and its error wraps
// io.EOF. If the position has an element twice, the read stops at the first that the file lacks.
func (f *File) ReadAt(ctx context.Context, v mpi.View, at Position) (n int, err error) {
	return f.transfer(ctx, "ReadAt", (*fileio.File).Transfer, at.reading(v))
}

// WriteAt writes a view's elements to a position in the file, which grows if need be. It involves no
// other rank. After an error, some of the elements may have been written.
func (f *File) WriteAt(ctx context.Context, v mpi.View, at Position) error {
	_, err := f.transfer(ctx, "WriteAt", (*fileio.File).Transfer, at.writing(v))
	return err
}

// ReadAtAll is a collective [File.ReadAt]. Each rank passes its own view and position, and one that has
// nothing to read passes an empty view. Only the ranks that reach the end of the file get io.EOF.
func (f *File) ReadAtAll(ctx context.Context, v mpi.View, at Position) (n int, err error) {
	return f.transferAll(ctx, fileio.ReadAtAll, (*fileio.File).TransferAll, at.reading(v))
}

// WriteAtAll is a collective [File.WriteAt]. Each rank passes its own view and position, and one that has
// nothing to write passes an empty view.
func (f *File) WriteAtAll(ctx context.Context, v mpi.View, at Position) error {
	_, err := f.transferAll(ctx, fileio.WriteAtAll, (*fileio.File).TransferAll, at.writing(v))
	return err
}

// ReadShared is a [File.ReadAt] at the shared file pointer, which it moves past all of the view's
// elements. Ranks that call it at once get different elements, in no particular order.
func (f *File) ReadShared(ctx context.Context, v mpi.View) (n int, err error) {
	return f.transfer(ctx, "ReadShared", (*fileio.File).TransferShared, At(0).reading(v))
}

// WriteShared is a [File.WriteAt] at the shared file pointer, which it moves past the elements. What
// ranks write at once ends up in no particular order, but each call's elements stay together.
func (f *File) WriteShared(ctx context.Context, v mpi.View) error {
	_, err := f.transfer(ctx, "WriteShared", (*fileio.File).TransferShared, At(0).writing(v))
	return err
}

// ReadOrdered is a collective [File.ReadShared], in which the ranks' elements follow each other in rank
// order.
func (f *File) ReadOrdered(ctx context.Context, v mpi.View) (n int, err error) {
	return f.transferAll(ctx, fileio.ReadOrdered, (*fileio.File).TransferOrdered, At(0).reading(v))
}

// WriteOrdered is a collective [File.WriteShared], which appends the ranks' elements in rank order.
func (f *File) WriteOrdered(ctx context.Context, v mpi.View) error {
	_, err := f.transferAll(ctx, fileio.WriteOrdered, (*fileio.File).TransferOrdered, At(0).writing(v))
	return err
}

// IreadAt starts a [File.ReadAt] and returns without waiting. Do not use the view's elements until the
// request is complete. Its status has the Count.
func (f *File) IreadAt(v mpi.View, at Position) mpi.Request {
	return f.start(rank.IreadAt, at.reading(v))
}

// IwriteAt starts a [File.WriteAt] and returns without waiting. Leave the view's elements unchanged until
// the request is complete. If it is cancelled, some of them may have been written.
func (f *File) IwriteAt(v mpi.View, at Position) mpi.Request {
	return f.start(rank.IwriteAt, at.writing(v))
}

// IreadAtAll starts a [File.ReadAtAll], as [File.IreadAt] does a ReadAt. It matches the blocking form.
func (f *File) IreadAtAll(v mpi.View, at Position) mpi.Request {
	return f.startAll(rank.IreadAtAll, fileio.ReadAtAll, at.reading(v))
}

// IwriteAtAll starts a [File.WriteAtAll], as [File.IwriteAt] does a WriteAt. It matches the blocking form.
func (f *File) IwriteAtAll(v mpi.View, at Position) mpi.Request {
	return f.startAll(rank.IwriteAtAll, fileio.WriteAtAll, at.writing(v))
}

// transfer is the blocking call op, which involves no other rank. How is the method that does its work.
func (f *File) transfer(ctx context.Context, op string,
	how func(*fileio.File, context.Context, fileio.Access) (int, error), a fileio.Access,
) (n int, err error) {
	err = f.alone(op, func() (err error) {
		n, err = how(f.core, ctx, a)
		return err
	})
	return n, err
}

// transferAll is transfer for a collective call.
func (f *File) transferAll(ctx context.Context, call fileio.Call,
	how func(*fileio.File, context.Context, fileio.Call, fileio.Access) (int, error), a fileio.Access,
) (n int, err error) {
	err = f.collectively(ctx, call, func() (err error) {
		n, err = how(f.core, ctx, call, a)
		return err
	})
	return n, err
}

// start starts a transfer that involves no other rank.
func (f *File) start(op rank.Operation, a fileio.Access) mpi.Request {
	done, err := f.use()
	return f.request(op, err, func(ctx context.Context) (int, error) {
		defer done()
		return f.core.Transfer(ctx, a)
	})
}

// startAll starts a collective transfer.
func (f *File) startAll(op rank.Operation, call fileio.Call, a fileio.Access) mpi.Request {
	turn, err := f.nextTurn(call)
	return f.request(op, err, func(ctx context.Context) (n int, err error) {
		err = turn.Run(ctx, func() (err error) {
			n, err = f.core.TransferAll(ctx, call, a)
			return err
		})
		return n, err
	})
}

// request returns the request of the call op. It starts work on a goroutine, unless err says why the call
// cannot start.
func (f *File) request(op rank.Operation, err error, work func(context.Context) (int, error)) mpi.Request {
	if f.isNil() {
		return rank.NewRequest[mpi.Request]((*mpi.Comm)(nil), op, 0, err)
	}
	var id pml.ID
	if err == nil {
		rt := f.core.Runtime
		rt.FileRequests.Add(1)
		id = rt.Engine.Go(op.String(), func(ctx context.Context) pml.Result {
			defer rt.FileRequests.Add(-1)
			n, err := work(ctx)
			return pml.Result{Count: n, Err: fileio.Named(f.name, err)}
		})
	}
	return rank.NewRequest[mpi.Request](f.core.Comm, op, id, fileio.WrapError(op.String(), f.name, err))
}
