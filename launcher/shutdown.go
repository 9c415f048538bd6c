package launcher

import (
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// A phase is how far the shutdown of a job has got. A job only moves forward through the phases,
// when its phaseTimer fires or the user interrupts it again. In any phase, the job is over as soon as
// all agents have finished and the output is written, so most jobs never reach the later ones.
type phase int

const (
	// phaseRunning lasts until a rank fails or all have exited. An interrupt, a timeout or the loss
	// of a host skips the next phase.
	phaseRunning phase = iota
	// phaseGrace gives the ranks graceTime to end by themselves. gorun may not have learned of the
	// true cause of a failure yet, and rank 0 may be about to print it.
	phaseGrace
	// phaseStopping begins when the job's outcome is fixed. The ranks have been sent SIGTERM and get
	// termTime, or have been sent the user's signal and get Config.KillAfter.
	phaseStopping
	// phaseKilling begins when the ranks are sent SIGKILL. The agents get killTime to report that.
	phaseKilling
	// phaseDisconnecting begins when gorun drops the hosts that have not reported.
	phaseDisconnecting
)

// How long the phases last.
const (
	graceTime = 400 * time.Millisecond
	termTime  = time.Second
	killTime  = 2 * time.Second
)

// enterPhase moves the job to phase p, and sets the timer that will escalate from there.
func (j *job) enterPhase(p phase, duration time.Duration) {
	j.phase = p
	j.phaseTimer.Reset(duration)
}

// escalate moves the shutdown on to its next, more forceful phase.
func (j *job) escalate() {
	switch j.phase {
	case phaseRunning, phaseGrace:
		j.stop(j.status.rootCause(), syscall.SIGTERM, termTime)
	case phaseStopping:
		j.enterPhase(phaseKilling, killTime)
		j.signalRanks(agentproto.Stop, syscall.SIGKILL)
	case phaseKilling:
		j.enterPhase(phaseDisconnecting, killTime)
		for _, h := range j.hosts {
			h.dropIfUnresponsive()
		}
	case phaseDisconnecting:
		// Only the reader of the output can still hold the job up. That may be a pager, so gorun
		// waits for it without limit, unless the user has interrupted the job.
		j.abandonOutput = !j.interruptedAt.IsZero()
	}
}

// fail ends the job for a reason that is not a rank's failure, such as a timeout or a lost host.
// Until the outcome is fixed, e takes precedence over the ranks' failures, because those may be its
// consequences. After that, e only replaces success.
func (j *job) fail(e *Error) {
	if j.phase < phaseStopping {
		j.stop(e, syscall.SIGTERM, termTime)
	} else if j.outcome == nil {
		j.outcome = e
	}
}

// stop fixes the job's outcome and sends sig to the ranks, which get killAfter to act on it.
func (j *job) stop(outcome *Error, sig syscall.Signal, killAfter time.Duration) {
	j.outcome = outcome
	j.enterPhase(phaseStopping, killAfter)
	j.signalRanks(agentproto.Stop, sig)
}

// signalRanks has every agent send sig to its ranks. kind is agentproto.Signal or agentproto.Stop.
func (j *job) signalRanks(kind agentproto.Kind, sig syscall.Signal) {
	for _, h := range j.hosts {
		h.signal(kind, sig)
	}
}
