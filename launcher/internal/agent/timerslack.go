package agent

import (
	"runtime"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

// slackPerRank is the slack for each rank that shares the core. It is well below a
// time slice, so a timer is delayed less than by a turn of the other ranks.
const slackPerRank = 200 * time.Microsecond

// slackenTimers gives the ranks that this thread will start a timer slack in proportion
// to how many share a core, if any do.
//
// A rank's timers keep firing while it waits for a core: Go's monitor thread naps for as
// little as 20 µs, and the progress engine ticks. With n ranks, n processes each wait n
// times as long, so those wake-ups would grow as n squared. A slack that grows with n keeps
// their rate on a core constant. Only inheritance can give it to the monitor thread.
func (a *agent) slackenTimers() {
	if ranks, cores := len(a.plan.Ranks), runtime.NumCPU(); ranks > cores {
		_ = proc.RaiseTimerSlack(time.Duration(ranks/cores) * slackPerRank) // without it the job is only slower
	}
}
