package agent

import (
	"runtime"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

// slackPerRank is the timer slack for each rank that shares a core. It is well below a time slice,
// so the slack delays a timer less than the other ranks' turns on the core already do.
const slackPerRank = 200 * time.Microsecond

// raiseTimerSlack does nothing unless the host is oversubscribed. Then it gives the calling thread,
// and so the ranks that the thread will start, a timer slack in proportion to the ranks per core.
//
// A rank's timers keep firing while it waits for a core: Go's monitor thread sleeps for as little
// as 20 µs, and the progress engine ticks. With n ranks on a core, n processes each wait n times as
// long, so these wake-ups would grow as n squared. A slack that grows with n keeps their rate on a
// core constant. The agent has to set it, because a rank's monitor thread can get it only by
// inheritance.
func (a *agent) raiseTimerSlack() {
	if ranks, cores := len(a.plan.Ranks), runtime.NumCPU(); ranks > cores {
		_ = proc.RaiseTimerSlack(time.Duration(ranks/cores) * slackPerRank) // without it the job is only slower
	}
}
