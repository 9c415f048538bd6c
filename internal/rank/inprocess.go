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

// WithRuntime returns a context in which [Start] returns rt, and joins no job.
func WithRuntime(ctx context.Context, rt *Runtime) context.Context {
	return context.WithValue(ctx, runtimeKey{}, rt)
}

// InProcess makes a whole job whose ranks are goroutines of this process, and returns their
// runtimes by rank. A rank's Abort calls aborted, and then ends the calling goroutine.
func InProcess(size int, settings params.Settings, aborted func(rank, code int, reason string)) ([]*Runtime, error) {
	return InProcessOn(self.NewNetwork().Join, false, size, settings, aborted)
}

// InProcessOn is InProcess over the transports that join returns, one for each rank. Set
// sharedMemory only if their endpoints can map the other ranks' heaps.
func InProcessOn[T btl.Transport](join func(rank int, wake func()) T, sharedMemory bool,
	size int, settings params.Settings, aborted func(rank, code int, reason string),
) ([]*Runtime, error) {
	barrier := &finalBarrier{open: make(chan struct{})}
	barrier.missing.Store(int64(size))
	hosts := pretendHosts(make([]int, size), settings)
	var runtimes []*Runtime
	for rank := range size {
		heap, err := mpool.NewHeap()
		if err != nil {
			return nil, errors.Join(err, CloseAll(runtimes))
		}
		doorbell := progress.NewDoorbell()
		transport := join(rank, doorbell.Ring)
		pmlConf := pmlConfig(size, settings)
		pmlConf.Transports, pmlConf.Route = []btl.Transport{transport}, transport.Endpoint
		rt := &Runtime{
			Rank: rank, Size: size, Hosts: hosts, Settings: settings, Heap: heap, control: &goroutineControl{barrier, rank, aborted},
			transportName: func(int) string { return selfComponent.name }, sendFinalReports: func() {}, stopReporters: func() {},
		}
		// The spin time is zero: parking a goroutine is cheap, and lets its peer run.
		rt.assemble(progress.Config{}, pmlConf, doorbell, sharedMemory, func(int) {})
		runtimes = append(runtimes, rt)
	}
	return runtimes, nil
}

// CloseAll releases what the ranks of an in-process job still hold, whether or not they have
// finalized.
func CloseAll(runtimes []*Runtime) (err error) {
	for _, rt := range runtimes {
		err = errors.Join(err, rt.Engine.Close(ErrFinalized), rt.Heap.Close())
	}
	return err
}

// A goroutineControl is the jobControl of a rank of an in-process job.
type goroutineControl struct {
	*finalBarrier
	rank    int
	aborted func(rank, code int, reason string)
}

func (*goroutineControl) Finalize() error { return nil }

func (c *goroutineControl) Abort(code int, reason string) {
	c.aborted(c.rank, code, reason)
	runtime.Goexit()
}

// A finalBarrier is the barrier in Finalize, shared by the ranks of an in-process job. It can be
// used only once.
type finalBarrier struct {
	missing atomic.Int64  // ranks that have not entered
	open    chan struct{} // closed by the last rank to enter
}

func (b *finalBarrier) Barrier(ctx context.Context) error {
	missing := b.missing.Add(-1)
	if missing == 0 {
		close(b.open)
	}
	select {
	case <-b.open:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
