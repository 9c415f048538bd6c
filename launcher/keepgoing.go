package launcher

import (
	"slices"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// rankExited records the end of a rank's process. With KeepGoing the job goes on without a rank
// that has died, but not without one that ended the job on purpose.
func (j *job) rankExited(rank int, e agentproto.Exit) {
	r := &j.status.ranks[rank]
	// A failure before the exit is an abort, which asks for the job's end, or a broken PMI
	// connection. An exit code after Finalize is the program's result.
	deliberate := r.failure != nil || r.finalized && e.Signal == 0
	j.status.recordExit(rank, e)
	if !deliberate && j.canGoOnWithout(rank) {
		j.goOnWithout(rank)
	}
}

// hostLost ends the job with e, unless the job can go on without every rank on h. In that case
// rankLost deals with each of those ranks.
func (j *job) hostLost(h *host, e *Error) {
	needed := func(rank int) bool { return !j.canGoOnWithout(rank) }
	if slices.ContainsFunc(h.ranks, needed) || !j.status.anyLeftWithout(h.ranks) {
		j.fail(e)
		return
	}
	j.console.logf("%s; the job goes on", e.Reason)
}

// rankLost takes the place of rankExited for a rank whose exit the agent never reported. If the job
// cannot go on without the rank, there is nothing to record, because the job is already ending.
func (j *job) rankLost(rank int) {
	if j.canGoOnWithout(rank) {
		j.status.recordLostWithHost(rank)
		j.goOnWithout(rank)
	}
}

// canGoOnWithout reports whether the job may continue if rank dies. That takes KeepGoing, and a
// rank that has finished Init: until then the other ranks need it.
func (j *job) canGoOnWithout(rank int) bool {
	return j.cfg.KeepGoing && j.phase == phaseRunning && j.pmi.IsReady(rank)
}

// goOnWithout excludes a failed rank from the job, and tells the user and the other ranks. It does
// nothing if the rank did not fail or was the last one left, whose failure then ends the job.
func (j *job) goOnWithout(rank int) {
	if reason, ok := j.status.exclude(rank); ok {
		j.console.logf("%s; the job goes on without it", reason)
		j.pmi.Exclude(rank, reason)
	}
}
