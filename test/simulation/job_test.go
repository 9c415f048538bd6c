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

type simulation struct {
	*simnet.Network
	t      *testing.T
	seed   uint64
	random *rand.Rand
	ranks  []*simRank

	faultOdds int // against a fault at any one step; zero for none
	faults    int // so far
}

type simRank struct {
	*rank.Runtime
	wake   func()
	heap   *mpool.PeerHeap // as the others map it
	cancel func()          // ends what it is doing now
	dead   bool
	done   bool
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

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
	members, err := rank.InProcessOn(join, sharedMemory, size, s.settings(), func(int, int, string) { t.Error("a rank aborted") })
	s.must(err)
	for i, m := range members {
		fd, err := unix.Dup(m.Heap.Fd())
		s.must(err)
		s.ranks[i].Runtime, s.ranks[i].heap = m, mpool.OpenHeap(fd)
	}
	return s
}

func (s *simulation) must(err error) {
	if s.t.Helper(); err != nil {
		s.t.Fatal(err)
	}
}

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

// run wakes one rank at a time until all have finished.
func (s *simulation) run() {
	for i, r := range s.ranks {
		pause()
		go func() {
			if err := s.play(rank.WithRuntime(s.t.Context(), r.Runtime), r); err != nil && !r.dead {
				s.t.Errorf("rank %d: %v", i, err)
			}
			r.done = true
		}()
	}
	const patience = 5 * time.Second // of the simulated clock, which stands still while anything can move
	for idle := time.Duration(0); ; {
		if s.step() {
			s.strike()
		} else if !slices.ContainsFunc(s.ranks, func(r *simRank) bool { return !r.done }) {
			return
		} else if idle += 10 * time.Millisecond; idle < patience && !s.t.Failed() {
			time.Sleep(10 * time.Millisecond)
		} else {
			s.t.Fatalf("the job hangs, after %d faults\n%s", s.faults, s.stallReport())
		}
	}
}

// step wakes a rank, if any has cause.
func (s *simulation) step() bool {
	pause()
	i, ok := s.Woken()
	if ok {
		s.ranks[i].wake()
		pause()
	}
	return ok
}

// strike now and then lets time pass, or cancels or kills a rank.
func (s *simulation) strike() {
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
			s.step()
		}
		if pause(); !s.ranks[i].dead {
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

// checkNothingLeaks follows the freeing of all that the ranks made.
func (s *simulation) checkNothingLeaks() {
	for range 3 { // ticks take over from ranks that have stopped calling
		time.Sleep(10 * time.Millisecond)
		for s.step() {
		}
	}
	for _, r := range s.ranks {
		var left []string
		_ = r.Engine.Do(func(p *pml.PML) { // a dead rank has nothing to answer for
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

// play is a program that survives faults: it works in phases, and after each one that
// failed anywhere, the survivors go on with a new communicator.
func (s *simulation) play(ctx context.Context, r *simRank) error {
	world, err := mpi.Init(ctx)
	if err != nil {
		return err
	}
	c, err := world.Shrink(ctx)
	for phase := uint64(0); phase < phases && err == nil; phase++ {
		var failure error
		if failure = s.playPhase(ctx, r, c, phase); failure != nil {
			if !s.explains(failure) {
				return errors.Join(failure, c.Revoke())
			}
			err = c.Revoke()
		}
		if ok, agreeErr := c.Agree(ctx, failure == nil); agreeErr != nil || err != nil {
			return errors.Join(err, agreeErr)
		} else if old := c; !ok {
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

func (s *simulation) playPhase(ctx context.Context, r *simRank, c *mpi.Comm, phase uint64) error {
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
		p := &player{ctx: ctx, c: c, t: s.t, random: rand.New(rand.NewPCG(script.Uint64(), 0)), faultless: s.faultOdds == 0, sharedMemory: s.Map != nil, cancel: r.cancel}
		if err := p.play(steps[i]); err != nil {
			return err
		}
	}
	return nil
}

// explains reports whether the faults so far could have caused an error.
func (s *simulation) explains(err error) bool {
	return s.faults > 0 && !errors.Is(err, mpi.ErrMismatch) && slices.ContainsFunc(consequences, func(e error) bool { return errors.Is(err, e) })
}
