package mpitest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// Kill kills the caller's rank here, and does not return. The other ranks go on, and their calls that
// depend on it give [mpi.ErrPeerFailed]. The caller's deferred calls run only once the job is over.
//
// Any other goroutines of the rank cannot be stopped. Their context ends, their calls fail, and what
// the rank then returns is ignored. In a rank that is a process, Kill sends the process SIGKILL.
func Kill(c *mpi.Comm) { stop(c, false) }

// Freeze makes the caller's rank hang here, and does not return. The rank neither sends nor answers,
// and the others are not told. They can end it with [mpi.Comm.Kill], or with Shrink and the parameter
// mpi_shrink_timeout; if they do not, the job stalls. In a rank that is a process, Freeze sends the
// process SIGSTOP.
func Freeze(c *mpi.Comm) { stop(c, true) }

// stop does the work of Kill and Freeze.
func stop(c *mpi.Comm, freeze bool) {
	rt, _ := rank.Unwrap(c)
	if rt == nil {
		panic("mpitest: the communicator is nil")
	}
	if job := rt.InProcessJob(); job != nil {
		fault{rank: rt.Rank, freeze: freeze}.strike(job)
	}
	signal := syscall.SIGKILL
	if freeze {
		signal = syscall.SIGSTOP
	}
	_ = syscall.Kill(os.Getpid(), signal) // a process may always signal itself
	select {}
}

// KillAt returns an Option that kills a rank as it begins its nth call of the given name, counted from
// 1, as if it had called [Kill] there. With an empty name every call counts, except those that only
// poll, such as Test. So a loop over n tries a death at every point of a program.
//
// The names are those that gorun --stats shows, such as "Recv", "Allreduce", "WaitAll" and "Finalize".
// A call that is built on others counts as those: AllreduceValue is an "Allreduce". If the rank never
// makes the call, the test fails, and lists the calls that the rank did make.
func KillAt(rank int, call string, n int) Option {
	return Option{fault: fault{planned: true, rank: rank, call: call, n: n}}
}

// FreezeAt is like [KillAt], but the rank hangs, as if it had called [Freeze].
func FreezeAt(rank int, call string, n int) Option {
	return Option{fault: fault{planned: true, rank: rank, call: call, n: n, freeze: true}}
}

// A fault is the death or the hanging of a rank at its nth call of some name.
type fault struct {
	planned bool // the fault is not the zero one of another Option
	rank    int
	call    string
	n       int
	freeze  bool
}

// strike kills or freezes the rank, and halts the calling goroutine, which is one of the rank's.
func (f fault) strike(job *rank.InProcessJob) {
	if f.freeze {
		job.Freeze(f.rank)
	} else {
		job.Kill(f.rank, "the test killed it")
	}
	job.Halt()
}

// A callCounter counts one rank's calls, and strikes at the first of the rank's faults that is due.
type callCounter struct {
	job    *rank.InProcessJob
	faults []fault

	mu     sync.Mutex
	counts map[string]int // by name; the empty name counts all
	struck bool
}

// callCounters are those of the ranks that have faults, by rank.
type callCounters map[int]*callCounter

// planFaults has the ranks that the options name count their calls.
func planFaults(job *rank.InProcessJob, options []Option) (callCounters, error) {
	counters := callCounters{}
	for _, option := range options {
		switch f := option.fault; {
		case !f.planned:
		case uint(f.rank) >= uint(len(job.Runtimes)):
			return nil, fmt.Errorf("mpitest: a fault is planned for rank %d, but the ranks are 0 to %d", f.rank, len(job.Runtimes)-1)
		case f.n < 1:
			return nil, fmt.Errorf("mpitest: a fault is planned for call number %d, but calls are counted from 1", f.n)
		case counters[f.rank] != nil:
			counters[f.rank].faults = append(counters[f.rank].faults, f)
		default:
			counters[f.rank] = &callCounter{job: job, faults: []fault{f}, counts: map[string]int{}}
			recorder := observe.NewRecorder(nil)
			recorder.OnBegin = counters[f.rank].count
			job.Runtimes[f.rank].Recorder = recorder
		}
	}
	return counters, nil
}

// count counts a call that is beginning. It does not return if the rank is, or now becomes, dead or
// frozen.
func (c *callCounter) count(name string, polling bool) {
	if rank := c.faults[0].rank; c.job.Dead(rank) || c.job.Frozen(rank) {
		c.job.Halt()
	}
	c.mu.Lock()
	c.counts[name]++
	if !polling {
		c.counts[""]++
	}
	due := slices.IndexFunc(c.faults, func(f fault) bool { return c.counts[f.call] == f.n })
	c.struck = c.struck || due >= 0
	c.mu.Unlock()
	if due >= 0 {
		c.faults[due].strike(c.job)
	}
}

// checkReached returns an error for each rank that has reached none of its faults.
func (counters callCounters) checkReached() (err error) {
	for _, rank := range slices.Sorted(maps.Keys(counters)) {
		err = errors.Join(err, counters[rank].checkReached())
	}
	return err
}

func (c *callCounter) checkReached() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.struck {
		return nil
	}
	var made []string
	for _, name := range slices.Sorted(maps.Keys(c.counts)) {
		if name != "" {
			made = append(made, fmt.Sprint(c.counts[name], " ", name))
		}
	}
	f := c.faults[0]
	return fmt.Errorf("mpitest: rank %d never began call %d of %q, where it was to fail; it made %d calls: %s",
		f.rank, f.n, f.call, c.counts[""], strings.Join(made, ", "))
}
