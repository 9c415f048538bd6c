package launcher

import "github.com/gorun-mpi/mpi/launcher/internal/agentproto"

// exited enters the end of a rank's process in the ledger.
func (j *job) exited(rank int, e agentproto.Exit) {
	h := &j.ledger.ranks[rank]
	// An abort asks for the job's end, and a code after Finalize is the program's result.
	deliberate := h.failure != nil || h.finalized && e.Signal == 0
	j.ledger.exit(rank, e)
	if !deliberate && j.canOutlive(rank) {
		j.goOnWithout(rank)
	}
}

// hostLost ends the job, unless it can do without all the ranks there.
func (j *job) hostLost(h *host, e *Error) {
	for _, rank := range h.ranks {
		if !j.canOutlive(rank) {
			j.fail(e)
			return
		}
	}
	j.console.say("%s; the job goes on", e.Reason)
}

// vanished stands for the exit of a rank whose host was lost.
func (j *job) vanished(rank int) {
	if j.canOutlive(rank) {
		j.ledger.vanish(rank)
		j.goOnWithout(rank)
	}
}

// canOutlive is false for a rank that is still in Init, where the others need it.
func (j *job) canOutlive(rank int) bool {
	return j.cfg.KeepGoing && j.phase == running && j.pmi.Ready(rank)
}

func (j *job) goOnWithout(rank int) {
	if reason, ok := j.ledger.excuse(rank); ok {
		j.console.say("%s; the job goes on without it", reason)
		j.pmi.Exclude(rank, reason)
	}
}
