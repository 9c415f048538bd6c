package rank

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/mpool"
)

type runtimeKey struct{}

// WithRuntime returns a context in which Start finds m.
func WithRuntime(ctx context.Context, m *Runtime) context.Context {
	return context.WithValue(ctx, runtimeKey{}, m)
}

// InProcess makes a whole job whose ranks are goroutines. A rank's Abort calls
// aborted, and then ends the calling goroutine.
func InProcess(size int, settings params.Settings, aborted func(rank, code int, reason string)) ([]*Runtime, error) {
	return InProcessOn(self.NewNetwork().Join, false, size, settings, aborted)
}

// InProcessOn is InProcess over the transports that join returns. If sharedMemory is
// set, their endpoints can map the members' heaps.
func InProcessOn[T btl.Transport](join func(rank int, wake func()) T, sharedMemory bool,
	size int, settings params.Settings, aborted func(rank, code int, reason string),
) ([]*Runtime, error) {
	exit := &finalBarrier{open: make(chan struct{})}
	exit.missing.Store(int64(size))
	hosts := pretend(make([]int, size), settings)
	var members []*Runtime
	for rank := range size {
		heap, err := mpool.NewHeap()
		if err != nil {
			return nil, errors.Join(err, CloseAll(members))
		}
		bell := progress.NewDoorbell()
		transport := join(rank, bell.Ring)
		layer := pmlConfig(size, settings)
		layer.Transports, layer.Route = []btl.Transport{transport}, transport.Endpoint
		m := &Runtime{
			Rank: rank, Size: size, Hosts: hosts, Settings: settings, Heap: heap, overseer: &inProcess{exit, rank, aborted},
			transportTo: func(int) string { return selfComponent.name }, lastReport: func() {}, stopHelpers: func() {},
		}
		// No patience: parking a goroutine is cheap, and lets its peer run.
		m.assemble(progress.Config{}, layer, bell, sharedMemory, func(int) {})
		members = append(members, m)
	}
	return members, nil
}

// CloseAll releases what the members of an in-process job still hold.
func CloseAll(members []*Runtime) (err error) {
	for _, m := range members {
		err = errors.Join(err, m.Engine.Close(ErrFinalized), m.Heap.Close())
	}
	return err
}

type inProcess struct {
	*finalBarrier
	rank    int
	aborted func(rank, code int, reason string)
}

func (*inProcess) Finalize() error { return nil }

func (p *inProcess) Abort(code int, reason string) {
	p.aborted(p.rank, code, reason)
	runtime.Goexit()
}

// A finalBarrier opens once.
type finalBarrier struct {
	missing atomic.Int64
	open    chan struct{}
}

func (b *finalBarrier) Barrier(ctx context.Context) error {
	if b.missing.Add(-1) == 0 {
		close(b.open)
	}
	select {
	case <-b.open:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
