package rank

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/gorun-mpi/mpi/pml"
)

// A goroutine cannot be killed from outside. So a rank of an InProcessJob is killed by closing its
// engine, and frozen by silencing its transport. A goroutine that is known to be such a rank's is
// then halted: it sleeps until the job is over, so that not even its deferred calls run meanwhile.

// InProcessJob returns the job that the rank is a goroutine of, or nil if it has a process to itself.
func (rt *Runtime) InProcessJob() *InProcessJob {
	control, _ := rt.control.(goroutineControl)
	return control.job
}

// Kill ends a rank, and tells the others of its death as gorun --keep-going would.
func (j *InProcessJob) Kill(rank int, reason string) { j.kill(rank, rank, reason) }

// kill is Kill at the wish of the rank by. It does nothing if either is dead already.
func (j *InProcessJob) kill(rank, by int, reason string) {
	j.mu.Lock()
	tooLate := j.ranks[rank].dead || j.ranks[by].dead || by != rank && j.ranks[by].frozen
	j.ranks[rank].dead = j.ranks[rank].dead || !tooLate
	j.mu.Unlock()
	if tooLate {
		return
	}
	_ = j.Runtimes[rank].Engine.Close(fmt.Errorf("%w: this rank is dead: %s", pml.ErrPeerFailed, reason))
	for _, rt := range j.Runtimes {
		if rt.Rank != rank {
			rt.Comms.PeerDied(rank, errors.New(reason))
		}
	}
	j.accountFor(rank)
	if j.Died != nil {
		j.Died(rank)
	}
}

// Freeze makes a rank stop answering, as a hung or stopped process does. The others are not told.
func (j *InProcessJob) Freeze(rank int) {
	j.mu.Lock()
	j.ranks[rank].frozen = true
	j.mu.Unlock()
	j.network.Freeze(rank)
}

// Dead reports whether a rank has been killed.
func (j *InProcessJob) Dead(rank int) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.ranks[rank].dead
}

// Frozen reports whether a rank has been frozen.
func (j *InProcessJob) Frozen(rank int) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.ranks[rank].frozen
}

// Halt sleeps until End is called, and then ends the calling goroutine.
func (j *InProcessJob) Halt() {
	<-j.ended
	runtime.Goexit()
}

// End lets the halted goroutines end.
func (j *InProcessJob) End() { j.end.Do(func() { close(j.ended) }) }
