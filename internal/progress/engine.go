// Package progress makes a PML safe for many goroutines, and decides who polls it.
//
// There is one way to wait, and wait.go gives its rules. A background goroutine answers
// the transports' wake-ups. While the program is calling in and out it also looks in
// every millisecond, so a rank that goes off to compute keeps its transfers moving without
// paying for that on each call.
package progress

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/internal/transport/presence"
	"github.com/gorun-mpi/mpi/pml"
)

// ErrInvalidRequest is the result for an ID that is not the caller's to use.
var ErrInvalidRequest = errors.New("the request was already completed or freed, or another call is waiting for it")

// Config says how to wait.
type Config struct {
	SpinTime        time.Duration // how long to poll in vain before sleeping
	Oversubscribed  bool          // ranks outnumber cores, so a spinner may be in somebody's way
	FullySubscribed bool          // the job is on this host alone, with one rank for each core
	OnTick          func()        // if set, the background goroutine calls it each time that it looks in
	Tickless        bool          // it never looks in unless it is woken; for tests, since no wait may need that
}

// A Doorbell wakes an engine. Its Ring is the wake function for the engine's transports.
type Doorbell chan struct{}

// NewDoorbell returns a bell for one engine.
func NewDoorbell() Doorbell { return make(Doorbell, 1) }

// Ring never blocks.
func (b Doorbell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// An Engine drives one rank's PML. Its methods are safe from any goroutine.
type Engine struct {
	moved atomic.Bool // since the last Usage; see RecordActivity

	mu  mutex // guards all that follows, the PML and the transports
	pml *pml.PML

	closed  error
	used    bool // since the background goroutine last looked
	dormant bool // it has stopped its timer
	dozing  bool // it has slowed it

	spinner      *waiter
	shownWaiting bool
	blocked      int                 // goroutines that have a waiter
	parked       int                 // those of them that sleep
	woken        int                 // those signalled but not yet running; polling falls to them
	standby      []*waiter           // a stack of those that parked with patience left, and may still have some
	suspended    int                 // tasks that have a waiter
	ready        fifo.Queue[*waiter] // those of them that are due to be resumed
	conditional  []*waiter           // those whose Condition is unmet
	spare, all   []*waiter

	ticks       int
	inspections int
	moves       uint64        // how often Usage has found moved set
	waits       uint64        // waiters so far
	since       time.Duration // when blocked last rose from zero
	waited      time.Duration

	burst   burst
	tenancy tenancy

	config      Config
	crowded     bool // just now; see noteYield
	quickYields int
	transports  []btl.Transport
	presence    btl.PresenceReporter // or nil
	timer       *time.Timer          // the background goroutine's
	bell        Doorbell
	stopped     chan struct{}
}

// New builds a PML and an engine for it, which owns the transports.
func New(config Config, layer pml.Config, bell Doorbell) *Engine {
	e := &Engine{pml: pml.New(layer), config: config, transports: layer.Transports, timer: time.NewTimer(tick), bell: bell, stopped: make(chan struct{})}
	for _, transport := range e.transports {
		if reporter := presence.ReporterOf(transport); reporter != nil {
			e.presence = reporter
		}
	}
	e.crowded = config.Oversubscribed
	e.mu.unlockMarked() // so that the first call sets used
	return e
}

// Start comes before any other call, and after the PML's hooks are ready.
func (e *Engine) Start() { go e.background() }

// enter begins a call from the program. It takes the lock.
func (e *Engine) enter() {
	if !e.mu.tryLock() {
		e.enterSlowly()
	}
}

func (e *Engine) enterSlowly() {
	e.mu.lock()
	if e.used = true; e.dormant {
		e.dormant = false
		e.timer.Reset(tick)
	}
}

// leave ends a call, and lets go of the lock. It is too long to be inlined, so the
// shortest calls spell it out.
func (e *Engine) leave() {
	e.handOver()
	e.mu.unlock()
}

// unlockQuietly follows a lock that was not taken for the program. If that has made no
// call since the background goroutine last looked, its next one enters slowly, and says so.
func (e *Engine) unlockQuietly() {
	if e.used {
		e.mu.unlock()
	} else {
		e.mu.unlockMarked()
	}
}

// Do calls f with the engine locked, and sends off what it queued. If the engine
// is closed it returns why, and does not call f.
func (e *Engine) Do(f func(p *pml.PML)) error {
	e.enter()
	defer e.leave()
	if e.closed == nil {
		f(e.pml)
		e.pml.Flush()
	}
	return e.closed
}

// Locked is like Do, but does not flush, and calls f even if the engine is closed. Both may
// poll, so their callers hold no lock that the PML's hooks take.
func (e *Engine) Locked(f func(p *pml.PML)) {
	e.enter()
	defer e.leave()
	f(e.pml)
}

// Close closes the transports, and ends every request, present and future, with
// cause. Only the first call has any effect.
func (e *Engine) Close(cause error) (err error) {
	e.mu.lock()
	if e.closed == nil {
		e.closed = cause
		for _, transport := range e.transports {
			err = errors.Join(err, transport.Close())
		}
		e.presence = nil
		e.pml.Close(cause)
		e.checkConditions()
		e.resume()
	}
	e.mu.unlock()
	e.bell.Ring()
	<-e.stopped
	return err
}
