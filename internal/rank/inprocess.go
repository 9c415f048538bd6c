package rank

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"sync"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

type runtimeKey struct{}

// WithRuntime returns a context in which [Start] returns rt, and joins no job.
func WithRuntime(ctx context.Context, rt *Runtime) context.Context {
	return context.WithValue(ctx, runtimeKey{}, rt)
}

// An InProcessJob is a whole job whose ranks are goroutines of this process. It stands in for the
// launcher.
type InProcessJob struct {
	InProcessHooks
	Runtimes []*Runtime // by rank

	network *self.Network // nil if the job has other transports
	ended   chan struct{} // closed by End
	end     sync.Once

	mu          sync.Mutex
	ranks       []goroutineRank
	outstanding int           // the ranks that have neither entered Finalize's barrier nor died
	barrier     chan struct{} // closed once there are none
}

// InProcessHooks tell a test what happens in its job.
type InProcessHooks struct {
	// Aborted is called by a rank's Abort, which then ends the calling goroutine.
	Aborted func(rank, code int, reason string)
	// Died, unless nil, is called when a rank is killed.
	Died func(rank int)
	// Finalizing, unless nil, is called once every living rank is in Finalize, before any has left it.
	Finalizing func()
}

// A goroutineRank is the state of one rank of an InProcessJob.
type goroutineRank struct {
	accountedFor bool // it no longer counts as outstanding
	frozen, dead bool
}

// InProcess makes a job on the transport of package self.
func InProcess(size int, settings params.Settings, hooks InProcessHooks) (*InProcessJob, error) {
	network := self.NewNetwork()
	job, err := InProcessOn(network.Join, false, size, settings, hooks)
	if err == nil {
		job.network = network
	}
	return job, err
}

// InProcessOn is InProcess over the transports that join returns, one for each rank. Set
// sharedMemory only if their endpoints can map the other ranks' heaps.
func InProcessOn[T btl.Transport](join func(rank int, wake func()) T, sharedMemory bool,
	size int, settings params.Settings, hooks InProcessHooks,
) (*InProcessJob, error) {
	job := &InProcessJob{
		InProcessHooks: hooks, ended: make(chan struct{}),
		ranks: make([]goroutineRank, size), outstanding: size, barrier: make(chan struct{}),
	}
	hosts := pretendHosts(make([]int, size), settings)
	for rank := range size {
		heap, err := mpool.NewHeap()
		if err != nil {
			return nil, errors.Join(err, job.Close())
		}
		doorbell := progress.NewDoorbell()
		transport := join(rank, doorbell.Ring)
		pmlConf := pmlConfig(size, settings)
		pmlConf.Transports, pmlConf.Route = []btl.Transport{transport}, transport.Endpoint
		control := goroutineControl{job, rank}
		rt := &Runtime{
			Rank: rank, Size: size, Hosts: hosts, Settings: settings, Heap: heap, control: control,
			transportName: func(int) string { return selfComponent.name }, sendFinalReports: func() {}, stopReporters: func() {},
		}
		if timeout := params.ShrinkTimeout.In(settings); timeout > 0 {
			rt.watchdog = watchdog{control, timeout}
		}
		// The spin time is zero: parking a goroutine is cheap, and lets its peer run.
		rt.assemble(progress.Config{}, pmlConf, doorbell, sharedMemory, func(int) {})
		job.Runtimes = append(job.Runtimes, rt)
	}
	return job, nil
}

// Close releases what the ranks still hold, whether or not they have finalized.
func (j *InProcessJob) Close() (err error) {
	for _, rt := range j.Runtimes {
		err = errors.Join(err, rt.Engine.Close(ErrFinalized), rt.Heap.Close())
	}
	return err
}

// accountFor records that Finalize's barrier need not wait for a rank any more, and opens the barrier
// after the last.
func (j *InProcessJob) accountFor(rank int) {
	j.mu.Lock()
	first := !j.ranks[rank].accountedFor
	j.ranks[rank].accountedFor = true
	if first {
		j.outstanding--
	}
	last := first && j.outstanding == 0
	j.mu.Unlock()
	if !last {
		return
	}
	if j.Finalizing != nil {
		j.Finalizing()
	}
	close(j.barrier)
}

// Unreceived describes, by rank, the program's messages that no receive has matched. It first lets
// every message arrive that is on its way. It leaves out those to and from dead ranks.
func (j *InProcessJob) Unreceived() [][]string {
	const passes = 1000 // a goroutine that a rank has left running may never stop sending
	for range passes {
		before := j.network.Events()
		for _, rt := range j.Runtimes {
			rt.Engine.Poll()
		}
		if j.network.Events() == before {
			break
		}
	}
	lines := make([][]string, len(j.Runtimes))
	for rank, rt := range j.Runtimes {
		if !j.Dead(rank) {
			counts := map[observe.Message]int{}
			rt.countLeftovers(counts, (*pml.PML).Unreceived)
			maps.DeleteFunc(counts, func(m observe.Message, _ int) bool { return j.Dead(m.Peer) })
			lines[rank] = describeLeftovers(counts)
		}
	}
	return lines
}

// A goroutineControl is the jobControl and the watchdogReports of a rank of an InProcessJob.
type goroutineControl struct {
	job  *InProcessJob
	rank int
}

func (c goroutineControl) Barrier(ctx context.Context) error {
	c.job.accountFor(c.rank)
	select {
	case <-c.job.barrier:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (goroutineControl) Finalize() error { return nil }

func (c goroutineControl) Abort(code int, reason string) {
	if !c.job.Dead(c.rank) {
		c.job.Aborted(c.rank, code, reason)
	}
	runtime.Goexit()
}

func (c goroutineControl) KillPeer(_ context.Context, peer int) error {
	c.job.kill(peer, c.rank, fmt.Sprintf("rank %d killed it", c.rank))
	return nil
}

func (c goroutineControl) PeerOverdue(peer int) {
	c.job.kill(peer, c.rank, fmt.Sprintf("it kept rank %d waiting in Shrink for longer than mpi_shrink_timeout", c.rank))
}

func (goroutineControl) PeerLate(int)    {}
func (goroutineControl) PeerLeftOut(int) {} // only a dead rank is left out
