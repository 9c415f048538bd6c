package rma

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/mpool"
)

// AllocSharedWindow is an [AllocWindow] whose ranks can use each other's parts as slices, like
// MPI_Win_allocate_shared; see [Window.DataAt]. The ranks of c must be on one host, as those of
// [mpi.Comm.SplitByHost] are. The parts lie end to end in memory, in rank order.
func AllocSharedWindow[T any](ctx context.Context, c *mpi.Comm, n int) (*Window[T], error) {
	const op = "AllocSharedWindow"
	m := &sharedMemory{forgetName: func() {}}
	w, err := newWindow(ctx, c, op, func(dup *mpi.Comm) (*Segment[T], error) {
		t := datatype.Of[T]()
		bytes, err := t.SizeOf(n)
		if err != nil {
			err = mpierr.Invalid("%v", err)
		}
		if err = cmp.Or(err, mpierr.Cause(m.share(ctx, dup, bytes))); err != nil {
			return nil, windowName(dup).wrap(op, errors.Join(err, m.close()))
		}
		rt, _ := rank.Unwrap(dup)
		core, err := rt.OneSided.BindShared(m.data(dup.Rank()), m.control(dup.Rank()), t.Signature)
		if err != nil {
			return nil, windowName(dup).wrap(op, errors.Join(err, m.close()))
		}
		s := &Segment[T]{data: datatype.Elements[T](m.data(dup.Rank())), release: m.close}
		return s.withCore(dup, core), nil
	})
	m.forgetName()
	if err != nil {
		return nil, err
	}
	w.shared = m
	for rank, r := range w.remotes {
		r.handle.UseMapping(m.data(rank), m.control(rank))
	}
	return w, nil
}

// DataAt returns a rank's part of a window from [AllocSharedWindow], as a slice that is valid until
// [Window.Free]. Order plain loads and stores as you would puts and gets, with [Window.Fence] or any
// other message; package sync/atomic works on them too. The race detector does not watch this memory.
func (w *Window[T]) DataAt(rank int) ([]T, error) {
	if err := w.checkLive("DataAt"); err != nil {
		return nil, err
	}
	if w.shared == nil {
		return nil, w.local.wrap("DataAt", mpierr.Invalid("it did not come from AllocSharedWindow"))
	}
	if uint(rank) >= uint(len(w.remotes)) {
		return nil, w.local.wrap("DataAt", fmt.Errorf("%w: the ranks here are 0 to %d, not %d", ErrOutOfRange, len(w.remotes)-1, rank))
	}
	return datatype.Elements[T](w.shared.data(rank)), nil
}

// A sharedMemory is one rank's mapping of a shared window's file. Package onesided gives the layout.
type sharedMemory struct {
	file       *mpool.File // nil until it is mapped
	bytes      []byte
	starts     []int  // of each rank's data, and then of the end
	forgetName func() // is called once every rank has mapped the file, or failed
}

// share has rank 0 of c make the file, and every rank map it. The caller's data has that many bytes.
func (m *sharedMemory) share(ctx context.Context, c *mpi.Comm, bytes int) error {
	rt, worldRanks := rank.Unwrap(c)
	for rank, peer := range worldRanks {
		if rt.Hosts[peer] != rt.Hosts[worldRanks[0]] {
			return mpierr.Invalid("ranks 0 and %d are on different hosts: use a communicator from SplitByHost", rank)
		}
	}
	lengths := make([]int, c.Size())
	if err := mpi.Allgather(ctx, c, []int{bytes}, lengths); err != nil {
		return err
	}
	m.starts = []int{c.Size() * onesided.SharedControlBytes}
	for rank, length := range lengths {
		if length > math.MaxInt-m.starts[rank] {
			return mpierr.Invalid("the parts add up to more than any memory")
		}
		m.starts = append(m.starts, m.starts[rank]+length)
	}
	size := m.starts[c.Size()]

	var name onesided.SharedName
	var createErr error
	if c.Rank() == 0 {
		var forget func()
		if m.file, name, forget, createErr = onesided.CreateShared(size); createErr == nil {
			m.forgetName = forget
		}
	}
	name, err := mpi.BcastGob(ctx, c, name, 0)
	switch {
	case createErr != nil || err != nil:
		return cmp.Or(createErr, err)
	case name.Path == "":
		return fmt.Errorf("%w: rank 0 could not make the memory, and its own error says why", mpi.ErrCancelled)
	case c.Rank() != 0:
		if m.file, err = onesided.OpenShared(name, size); err != nil {
			return fmt.Errorf("the ranks must be able to open each other's files, as one user's processes in one container can: %w", err)
		}
	}
	m.bytes = m.file.Bytes()
	return nil
}

func (m *sharedMemory) data(rank int) []byte {
	return m.bytes[m.starts[rank]:m.starts[rank+1]:m.starts[rank+1]]
}

func (m *sharedMemory) control(rank int) []byte {
	return m.bytes[rank*onesided.SharedControlBytes:][:onesided.SharedControlBytes]
}

func (m *sharedMemory) close() error {
	if m.file == nil {
		return nil
	}
	return m.file.Close()
}
