package launcher

import (
	"cmp"
	"errors"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/launcher/internal/monitor"
)

// A job is one run of a set of ranks.
//
// The goroutine that calls run is the job's event loop. It alone uses the fields from status on, so
// they need no lock. Other goroutines, such as those of the hosts and of the PMI server, hand it
// functions to run with post. The fields before status are set before those goroutines use them.
type job struct {
	cfg       Config
	placement *placement
	programs  []*program         // by app, and after those the files of libMPI
	libMPI    map[string]library // by App.LibMPI
	build     *buildStep         // nil unless this job is a run of the Go compiler

	pmi      *pmi.Server
	monitor  *monitor.Monitor // nil for a build
	console  *console
	hosts    []*host       // parallel to placement.hosts
	events   chan func()   // from post to the event loop
	loopDone chan struct{} // closed when the event loop has ended

	signalsCaught chan struct{} // closed when the signal handlers are installed; no rank starts before

	status        *statusTable
	libraries     mpiLibraries
	leftOutBy     map[int][]int // for a living rank, the ranks whose Shrink ended without it
	phase         phase
	phaseTimer    *time.Timer // fires when the current phase has lasted long enough
	outcome       *Error      // from phaseStopping on, why the job failed; nil for success
	interruptedAt time.Time   // when the first signal to end the job came; zero if none has
	abandonOutput bool        // makes run return without waiting for the output to be written
}

// newJob returns a job that is ready to run. programs has the executable of each of cfg.Apps.
func newJob(cfg Config, p *placement, programs []*program, console *console) *job {
	cfg.HostTimeout = cfg.hostTimeout()
	cfg.KillAfter = cmp.Or(cfg.KillAfter, defaultKillAfter)
	j := &job{
		cfg: cfg, placement: p, programs: programs, console: console,
		events:        make(chan func()),
		loopDone:      make(chan struct{}),
		signalsCaught: make(chan struct{}),
		status:        newStatusTable(len(p.hostOfRank), p.rankName),
		leftOutBy:     map[int][]int{},
		phaseTimer:    time.NewTimer(time.Hour),
	}
	j.phaseTimer.Stop()
	j.pmi = pmi.NewServer(p.hostOfRank, p.appOfRank, pmiEvents{j})
	return j
}

// run starts the job, runs its event loop until the job is over, and returns the result.
func (j *job) run() error {
	finished := j.start()
	// Installing and removing signal handlers takes a millisecond, which a short job need not wait
	// for. So they are installed while the agents start, and removed in the background. If a signal
	// kills gorun before that, the agents clean up.
	signals := notifySignals()
	close(j.signalsCaught)
	defer func() { go signal.Stop(signals) }()
	defer close(j.loopDone)
	defer j.pmi.Close()
	var timeout <-chan time.Time
	if j.cfg.Timeout > 0 {
		timeout = time.After(j.cfg.Timeout)
	}

	for !j.abandonOutput {
		select {
		case event := <-j.events:
			event()
			if j.phase == phaseRunning && (len(j.status.failed) > 0 || j.status.exited == len(j.status.ranks)) {
				// A successful job is shut down too: its ranks may have left processes behind.
				j.enterPhase(phaseGrace, graceTime)
			}
		case sig := <-signals:
			j.handleSignal(sig.(syscall.Signal))
		case <-timeout:
			j.timedOut()
		case <-j.phaseTimer.C:
			j.escalate()
		case err := <-j.console.failed:
			j.outputFailed(err)
		case <-finished:
			for len(j.console.failed) > 0 {
				j.outputFailed(<-j.console.failed)
			}
			return j.result()
		}
	}
	return j.result()
}

// start starts a goroutine for each host, and an agent on those that have none yet. The returned
// channel is closed once all hosts have finished and their output is written.
func (j *job) start() <-chan struct{} {
	var targets []*target
	for _, h := range j.placement.hosts {
		targets = append(targets, h.target)
	}
	startAgents(j.cfg, j.console.logf, targets)
	var hosts sync.WaitGroup
	for _, placed := range j.placement.hosts {
		h := newHost(j, placed)
		j.hosts = append(j.hosts, h)
		hosts.Go(func() {
			if err := h.run(); err != nil {
				j.post(func() { j.fail(asError(err)) })
			}
		})
	}
	finished := make(chan struct{})
	go func() {
		hosts.Wait()
		j.post(func() {}) // the event for the last exit may still be running, and may log
		j.console.close()
		close(finished)
	}()
	return finished
}

// result returns the error of a job that is over. If all ranks ended before they had to be stopped,
// the outcome is only decided here.
func (j *job) result() error {
	if j.phase < phaseStopping {
		j.outcome = j.status.rootCause()
	}
	if j.outcome == nil {
		return nil // and not a nil *Error, which would be a non-nil error
	}
	return j.outcome
}

// post has the event loop run event. It blocks until the loop takes the event, so events run in the
// order in which they were posted, and the loop itself must never call post. Once the loop has
// ended, post drops the event.
func (j *job) post(event func()) {
	select {
	case j.events <- event:
	case <-j.loopDone:
	}
}

// postAfter has the event loop run event after d, unless the job has begun to shut down by then.
func (j *job) postAfter(d time.Duration, event func()) {
	time.AfterFunc(d, func() {
		j.post(func() {
			if j.phase == phaseRunning {
				event()
			}
		})
	})
}

// outputFailed ends the job when its output cannot be written, as a closed pipe or a full disk
// would end a single program. A rank's failure, if there is one, is reported instead.
func (j *job) outputFailed(err error) {
	e := newError(codeFailure, "cannot write the job's output: %v", errors.Unwrap(err))
	if errors.Is(err, syscall.EPIPE) {
		e = &Error{Code: codeSignalBase + int(syscall.SIGPIPE)}
	}
	j.fail(cmp.Or(j.status.rootCause(), e))
}

// pmiEvents implements pmi.Events. It has the event loop record each event in the status table.
type pmiEvents struct{ *job }

func (j pmiEvents) Initialized(rank int)      { j.post(func() { j.status.recordInit(rank) }) }
func (j pmiEvents) Finalized(rank int)        { j.post(func() { j.status.recordFinalize(rank) }) }
func (j pmiEvents) PeerFailed(rank, peer int) { j.post(func() { j.status.recordLostPeer(rank, peer) }) }
func (j pmiEvents) Aborted(rank, code int, reason string) {
	j.post(func() { j.status.recordAbort(rank, code, reason) })
}
