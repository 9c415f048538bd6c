//go:build !race

package simulation

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/internal/transport/simnet"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

func TestSimulation(t *testing.T) {
	// With one thread and no collections, a rank's goroutines mostly take turns in the same way.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	simnet.Seeds(t, 90, func(t *testing.T, seed uint64) {
		runtime.GC()
		synctest.Test(t, func(t *testing.T) {
			s := newSimulation(t, seed)
			defer s.close()
			s.run()
			s.checkNothingLeaks()
			t.Logf("%d frames, %d faults", s.Frames, s.faults)
		})
	})
}

// A simulation is one job on the simulated network. Its seed decides everything about it.
type simulation struct {
	*simnet.Network
	t      *testing.T
	seed   uint64
	random *rand.Rand
	ranks  []*simRank

	faultOdds int // a fault follows one wake-up in this many; zero for no faults
	faults    int // injected so far
}

// A simRank is a rank's runtime, with what the simulation needs to wake, cancel and kill it.
type simRank struct {
	*rank.Runtime
	wake   func()
	heap   *mpool.PeerHeap // the rank's heap, as the other ranks map it
	cancel func()          // cancels the context of the rank's current phase
	dead   bool
	done   bool
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// newSimulation draws a job's size, kind of transport, parameters and fault rate from the seed, and
// assembles its ranks. Even seeds get no cancellations, revocations or deaths.
func newSimulation(t *testing.T, seed uint64) *simulation {
	random := rand.New(rand.NewPCG(seed, 3))
	size := pick(random, 2, 2, 3, 3, 4, 5, 6, 8, 13)
	if seed%47 == 0 {
		size = pick(random, 64, 14+random.IntN(50))
	}
	s := &simulation{Network: simnet.New(size, seed), t: t, seed: seed, random: random, faultOdds: int(seed%2) * pick(random, 30, 200) * size}
	s.Room = pick(random, 1, 4, 16)
	if random.IntN(2) == 0 {
		s.Fault = func(simnet.Call) error {
			return pick(random, nil, nil, nil, nil, nil, nil, btl.ErrBusy, btl.ErrUnavailable)
		}
	}
	sharedMemory := random.IntN(5) < 2
	s.FramesOnly = !sharedMemory && random.IntN(4) == 0
	if sharedMemory {
		s.Waiting = func() bool { return random.IntN(4) == 0 }
		s.Map = func(rank int, offset uint64, n int) ([]byte, error) { return s.ranks[rank].heap.Bytes(offset, n) }
	}
	join := func(i int, wake func()) *simnet.Transport {
		s.ranks = append(s.ranks, &simRank{wake: wake, cancel: func() {}})
		synctest.Wait() // the rank before has started its background goroutine
		return s.Transport(i)
	}
	hooks := rank.InProcessHooks{Aborted: func(int, int, string) { t.Error("a rank aborted") }}
	job, err := rank.InProcessOn(join, sharedMemory, size, s.settings(), hooks)
	s.must(err)
	for i, rt := range job.Runtimes {
		fd, err := unix.Dup(rt.Heap.Fd())
		s.must(err)
		s.ranks[i].Runtime = rt
		s.ranks[i].heap = mpool.OpenHeap(fd)
	}
	return s
}

func (s *simulation) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// settings draws the job's parameters. Each row of the table is a name and the values to draw from.
// A third of the jobs keep all the defaults.
func (s *simulation) settings() params.Settings {
	var env []string
	defaults := s.random.IntN(3) == 0
	for _, param := range [][]string{
		{"pml_unexpected_limit", "64m", "64k", "64k", "64k"},
		{"pml_protocol", "auto", "auto", "get", "put", "send"},
		{"btl_pretend_hosts", "1", "1", "2", "3"},
		{"coll_check_first", "0", "0", "0", "1"},
		{"coll_tuned_bcast_algorithm", "auto", "binomial", "scatter_allgather"},
		{"coll_tuned_gather_algorithm", "auto", "linear", "binomial"},
		{"coll_tuned_scatter_algorithm", "auto", "linear", "binomial"},
		{"coll_tuned_allgather_algorithm", "auto", "bruck", "ring"},
		{"coll_tuned_alltoall_algorithm", "auto", "bruck", "linear", "pairwise"},
		{"coll_tuned_reduce_algorithm", "auto", "binomial", "rabenseifner"},
		{"coll_tuned_allreduce_algorithm", "auto", "recursive_doubling", "rabenseifner", "segmented_ring"},
		{"coll_tuned_allreduce_algorithm_segmentsize", "256"},
	} {
		if !defaults {
			env = append(env, params.EnvPrefix+param[0]+"="+pick(s.random, param[1:]...))
		}
	}
	settings, err := params.FromEnv(env)
	s.must(err)
	s.t.Logf("%d frames of room, shared memory %t, %s", s.Room, s.Map != nil, env)
	return settings
}

// pause returns once every goroutine is blocked. Each pause has an instant of its own,
// so no two ranks' timers are ever due together.
func pause() { time.Sleep(time.Nanosecond) }

// run starts the ranks, and wakes one at a time until all have finished. When no rank can be woken
// it advances the clock so that timers fire, and after hangTimeout of that it reports a hang.
func (s *simulation) run() {
	for i, r := range s.ranks {
		pause()
		go func() {
			if err := s.runRank(rank.WithRuntime(s.t.Context(), r.Runtime), r); err != nil && !r.dead {
				s.t.Errorf("rank %d: %v", i, err)
			}
			r.done = true
		}()
	}
	const hangTimeout = 5 * time.Second // of the simulated clock, which stands still while anything can move
	for idle := time.Duration(0); ; {
		woke := s.wakeOne()
		if woke {
			s.injectFault()
			continue
		}
		if !slices.ContainsFunc(s.ranks, func(r *simRank) bool { return !r.done }) {
			return
		}
		idle += 10 * time.Millisecond
		if idle >= hangTimeout || s.t.Failed() {
			s.t.Fatalf("the job hangs, after %d faults\n%s", s.faults, s.stallReport())
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// wakeOne picks a random rank that the network has an event for, and lets it run until it blocks.
// It returns false if there is no such rank.
func (s *simulation) wakeOne() bool {
	pause()
	i, ok := s.Woken()
	if ok {
		s.ranks[i].wake()
		pause()
	}
	return ok
}

// injectFault usually does nothing. At random it lets time pass, cancels a rank's phase, or kills a
// rank.
func (s *simulation) injectFault() {
	if s.random.IntN(500) == 0 {
		time.Sleep(pick(s.random, time.Millisecond, 60*time.Millisecond))
	}
	if s.faultOdds == 0 || s.random.IntN(s.faultOdds) > 0 {
		return
	}
	s.faults++
	victim := pick(s.random, s.ranks...)
	if s.random.IntN(3) > 0 || victim.dead {
		victim.cancel()
		return
	}
	victim.dead = true
	s.must(victim.Engine.Close(errKilled))
	victim.cancel()
	for _, i := range s.random.Perm(len(s.ranks)) { // the launcher tells the others
		for range s.random.IntN(8) {
			s.wakeOne()
		}
		pause()
		if !s.ranks[i].dead {
			s.ranks[i].Comms.PeerDied(victim.Rank, errKilled)
		}
	}
}

var errKilled = errors.New("killed")

func (s *simulation) stallReport() string {
	var ranks []stall.Rank
	for _, r := range s.ranks {
		ranks = append(ranks, stall.Rank{State: new(r.State())})
	}
	return stall.Report(ranks)
}

// checkNothingLeaks runs after the ranks have freed everything that they made. It checks that no
// request, unreceived message or registered region is left.
func (s *simulation) checkNothingLeaks() {
	for range 3 { // the ranks make no more calls, so let their background goroutines finish the work
		time.Sleep(10 * time.Millisecond)
		for s.wakeOne() {
		}
	}
	for _, r := range s.ranks {
		var left []string
		_ = r.Engine.Do(func(p *pml.PML) { // Do fails on a dead rank, which is not checked
			for _, e := range slices.Concat(slices.Collect(p.Unfinished()), slices.Collect(p.Unreceived())) {
				left = append(left, fmt.Sprintf("%+v", e))
			}
		})
		if left != nil {
			s.t.Errorf("rank %d is left with %s", r.Rank, left)
		}
	}
	if n := s.Registered(); n > 0 {
		s.t.Errorf("%d regions are still registered", n)
	}
}

func (s *simulation) close() {
	for _, r := range s.ranks {
		r.dead = true
		s.must(r.Engine.Close(mpi.ErrFinalized))
		r.cancel()
		pause()
	}
	for _, r := range s.ranks {
		s.must(errors.Join(r.heap.Close(), r.Heap.Close()))
	}
}

// runRank is each rank's program, which survives faults. It works in phases, and the ranks agree
// after each on whether it succeeded. If it failed anywhere, the survivors shrink the communicator
// and go on with the next phase.
func (s *simulation) runRank(ctx context.Context, r *simRank) error {
	world, err := mpi.Init(ctx)
	if err != nil {
		return err
	}
	c, err := world.Shrink(ctx)
	for phase := uint64(0); phase < phases && err == nil; phase++ {
		failure := s.runPhase(ctx, r, c, phase)
		if failure != nil {
			if !s.explainedByFaults(failure) {
				return errors.Join(failure, c.Revoke())
			}
			err = c.Revoke()
		}
		ok, agreeErr := c.Agree(ctx, failure == nil)
		if agreeErr != nil || err != nil {
			return errors.Join(err, agreeErr)
		}
		if !ok {
			old := c
			c, err = old.Shrink(ctx)
			err = errors.Join(err, old.Free())
		}
	}
	if err != nil {
		return err
	}
	return c.Free()
}

const phases = 3

// runPhase runs steps in a random order that is the same on every rank. In a job with faults, a
// rank sometimes returns an error of its own, which makes runRank revoke the communicator.
func (s *simulation) runPhase(ctx context.Context, r *simRank, c *mpi.Comm, phase uint64) error {
	ctx, r.cancel = context.WithCancel(ctx)
	defer r.cancel()
	script := rand.New(rand.NewPCG(s.seed, 4+phase)) // the same on every rank
	order := script.Perm(len(steps))
	if s.faultOdds > 0 || c.Size() > 6 { // otherwise every step, so that what is reached does not depend on luck
		order = order[:2+40/(1+c.Size())]
	}
	for _, i := range order {
		if s.faultOdds > 0 && script.IntN(40*c.Size()) == c.Rank() {
			s.faults++
			return mpi.ErrRevoked
		}
		p := &stepState{ctx: ctx, c: c, t: s.t, random: rand.New(rand.NewPCG(script.Uint64(), 0)), faultless: s.faultOdds == 0, sharedMemory: s.Map != nil, cancel: r.cancel}
		if err := p.run(steps[i]); err != nil {
			return err
		}
	}
	return nil
}

// explainedByFaults reports whether the faults so far could have caused err.
func (s *simulation) explainedByFaults(err error) bool {
	return s.faults > 0 && !errors.Is(err, mpi.ErrMismatch) && slices.ContainsFunc(faultErrors, func(e error) bool { return errors.Is(err, e) })
}
