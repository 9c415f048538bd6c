package launcher

import (
	"cmp"
	"errors"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/monitor"
)

// After a failure the ranks first get time to end by themselves: the true cause
// may not have been heard of yet, and rank 0 may be about to print it. Then they
// get SIGTERM, and then SIGKILL.
const (
	settleTime = 400 * time.Millisecond
	termTime   = time.Second
	killTime   = 2 * time.Second // then hosts that do not answer are given up
)

// A phase is how far a job is from running normally. It only grows.
type phase int

const (
	running phase = iota
	settling
	stopping // the outcome is fixed, and the ranks have had a signal
	killing
	abandoning
)

// A job is one run. Its state belongs to the goroutine in run; others use post.
type job struct {
	cfg       Config
	placement *placement
	programs  []*program // by app
	build     *buildStep // nil for the user's job

	pmi     *pmi.Server
	monitor *monitor.Monitor // nil for a build
	console *console
	hosts   []*host
	events  chan func()
	over    chan struct{} // closed when events are no longer taken

	ledger      *ledger
	arrivals    arrivals
	leftOutBy   map[int][]int // for a living rank, those whose Shrink ended without it
	phase       phase
	nextPhase   *time.Timer
	outcome     *Error
	interrupted time.Time // when the first signal to end came
	abandoned   bool
}

func newJob(cfg Config, p *placement, programs []*program) *job {
	cfg.HostTimeout = cmp.Or(cfg.HostTimeout, defaultHostTimeout)
	cfg.KillAfter = cmp.Or(cfg.KillAfter, defaultKillAfter)
	j := &job{
		cfg: cfg, placement: p, programs: programs,
		events:    make(chan func()),
		over:      make(chan struct{}),
		ledger:    newLedger(len(p.hostOfRank), p.name),
		leftOutBy: map[int][]int{},
		nextPhase: time.NewTimer(time.Hour),
	}
	j.nextPhase.Stop()
	j.pmi = pmi.NewServer(p.hostOfRank, p.appOfRank, pmiEvents{j})
	return j
}

func (j *job) run() error {
	finished := j.start()
	// Catching signals and releasing them takes a millisecond, which a short job
	// need not wait for. An agent cleans up after a signal that comes too soon.
	signals := notifySignals()
	defer func() { go signal.Stop(signals) }()
	defer close(j.over)
	defer j.pmi.Close()
	var timeout <-chan time.Time
	if j.cfg.Timeout > 0 {
		timeout = time.After(j.cfg.Timeout)
	}

	for !j.abandoned {
		select {
		case event := <-j.events:
			event()
			if j.phase == running && (len(j.ledger.failed) > 0 || j.ledger.exited == len(j.ledger.ranks)) {
				j.enter(settling, settleTime) // on success too: the ranks may have left processes behind
			}
		case sig := <-signals:
			j.onSignal(sig.(syscall.Signal))
		case <-timeout:
			j.timedOut()
		case <-j.nextPhase.C:
			j.advance()
		case <-finished:
			return j.result()
		}
	}
	return j.result()
}

// start sets every host going. The channel is closed once all have ended and
// their output is written.
func (j *job) start() <-chan struct{} {
	j.console = newConsole(j.cfg.TagOutput, func(err error) { j.post(func() { j.outputFailed(err) }) })
	var hosts sync.WaitGroup
	for _, s := range j.placement.hosts {
		h := newHost(j, s)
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
		j.console.close()
		close(finished)
	}()
	return finished
}

func (j *job) result() error {
	if j.phase < stopping {
		j.outcome = j.ledger.verdict()
	}
	if j.outcome == nil {
		return nil
	}
	return j.outcome
}

// post has the job's goroutine run event, in the order of the calls.
func (j *job) post(event func()) {
	select {
	case j.events <- event:
	case <-j.over:
	}
}

// after runs event on the job's goroutine, if the job is still running normally by then.
func (j *job) after(d time.Duration, event func()) {
	time.AfterFunc(d, func() {
		j.post(func() {
			if j.phase == running {
				event()
			}
		})
	})
}

func (j *job) enter(p phase, lasting time.Duration) {
	j.phase = p
	j.nextPhase.Reset(lasting)
}

func (j *job) advance() {
	switch j.phase {
	case running, settling:
		j.stop(j.ledger.verdict(), syscall.SIGTERM, termTime)
	case stopping:
		j.enter(killing, killTime)
		j.signalRanks(agentproto.Stop, syscall.SIGKILL)
	case killing:
		j.enter(abandoning, killTime)
		for _, h := range j.hosts {
			h.giveUp()
		}
	case abandoning:
		// Only the reader of the output can still hold the job up. It may be a
		// pager, so it gets as long as it likes, unless the user is waiting.
		j.abandoned = !j.interrupted.IsZero()
	}
}

// fail ends the job for a reason that is not a rank's. It goes before what the
// ranks have said, since they see a host's loss too.
func (j *job) fail(e *Error) {
	if j.phase < stopping {
		j.stop(e, syscall.SIGTERM, termTime)
	} else if j.outcome == nil {
		j.outcome = e
	}
}

func (j *job) stop(outcome *Error, sig syscall.Signal, patience time.Duration) {
	j.outcome = outcome
	j.enter(stopping, patience)
	j.signalRanks(agentproto.Stop, sig)
}

func (j *job) signalRanks(kind agentproto.Kind, sig syscall.Signal) {
	for _, h := range j.hosts {
		h.signal(kind, sig)
	}
}

// outputFailed ends the job as a closed pipe or a full disk would end one program.
func (j *job) outputFailed(err error) {
	e := failf(codeFailure, "cannot write the job's output: %v", errors.Unwrap(err))
	if errors.Is(err, syscall.EPIPE) {
		e = &Error{Code: codeSignalBase + int(syscall.SIGPIPE)}
	}
	j.fail(cmp.Or(j.ledger.verdict(), e))
}

// pmiEvents enters what the ranks tell the PMI server in the ledger.
type pmiEvents struct{ *job }

func (j pmiEvents) Initialized(rank int)      { j.post(func() { j.ledger.initialize(rank) }) }
func (j pmiEvents) Finalized(rank int)        { j.post(func() { j.ledger.finalize(rank) }) }
func (j pmiEvents) PeerFailed(rank, peer int) { j.post(func() { j.ledger.losePeer(rank, peer) }) }
func (j pmiEvents) Aborted(rank, code int, reason string) {
	j.post(func() { j.ledger.abort(rank, code, reason) })
}
