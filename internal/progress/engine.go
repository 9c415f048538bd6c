package progress

import (
	"context"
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

// Config says how an engine waits.
type Config struct {
	SpinTime        time.Duration // how long a wait polls in vain before it sleeps
	Oversubscribed  bool          // ranks outnumber cores, so a spinning one may be in another's way
	Throttled       bool          // Oversubscribed is owed to a CPU quota, which a spinning rank uses up even on a free core
	FullySubscribed bool          // the job is on this host alone, with one rank for each core
	OnTick          func()        // if set, the background goroutine calls it, unlocked, after each of its passes
	Tickless        bool          // that goroutine runs only when woken; for tests, to show that no wait needs the tick

	// OnFault, if it is set, ends the process when one of the engine's goroutines finds that a buffer is not
	// there, as one from C may not be.
	OnFault func(address uintptr)
}

// A Doorbell wakes an engine's background goroutine. Its Ring is the wake function of the
// engine's transports. It remembers one ring, so a ring that comes early is not lost.
type Doorbell chan struct{}

// NewDoorbell returns a doorbell for one engine.
func NewDoorbell() Doorbell { return make(Doorbell, 1) }

// Ring wakes the background goroutine. It never blocks, and is safe from any goroutine.
func (d Doorbell) Ring() {
	select {
	case d <- struct{}{}:
	default:
	}
}

// An Engine drives one rank's PML. Its exported methods are safe from any goroutine.
type Engine struct {
	active atomic.Bool // RecordActivity was called since the last Usage

	mu  mutex // guards all that follows, the PML and the transports
	pml *pml.PML

	closed        error // the cause given to Close, or nil
	called        bool  // the program has made a call since the background goroutine's last pass
	tickStopped   bool  // the background goroutine has stopped its timer
	wakeRequested bool  // it has slowed its timer, and asked the peers to wake it instead

	spinner      *waiter             // the one waiter that is polling, or nil
	shownWaiting bool                // the last value that showWaiting acted on
	blocked      int                 // goroutines that have a waiter
	foreground   int                 // those of them that have no backgroundContext
	parked       int                 // blocked goroutines that sleep, and signals
	woken        int                 // blocked goroutines that are signalled, and have yet to take the lock
	standby      []*waiter           // a stack of the waiters that parked with spin time left
	suspended    int                 // tasks that have a waiter
	ready        fifo.Queue[*waiter] // suspended tasks that are due to be resumed
	conditional  []*waiter           // waiters whose Condition is unmet
	spare, all   []*waiter           // waiters for reuse, and every waiter ever made

	signals map[pml.ID]*signal            // the open channels of Done, by request
	cancels map[pml.ID]context.CancelFunc // of the functions that Go is running, by request

	ticks        int           // of the background goroutine, so far
	inspections  int           // calls of Waits so far
	activity     uint64        // how often Usage has found active set
	waits        uint64        // waits that have needed a waiter, so far
	blockedSince time.Duration // when foreground last rose from zero
	waited       time.Duration // total time with foreground above zero, up to blockedSince

	burst       burst
	coreSharing coreSharing

	config         Config
	oversubscribed bool // Config's, unless yields show that the core is free; see recordYield
	quickYields    int  // yields in a row in which no other thread ran
	transports     []btl.Transport
	presence       btl.PresenceReporter // nil if no transport has one, or once closed
	timer          *time.Timer          // the background goroutine's tick
	doorbell       Doorbell
	stopped        chan struct{} // closed when the background goroutine has ended
}

// New builds a PML and an engine for it. The engine owns the transports in layer, which
// must have been built with doorbell's Ring as their wake function.
func New(config Config, layer pml.Config, doorbell Doorbell) *Engine {
	e := &Engine{
		pml: pml.New(layer), config: config, oversubscribed: config.Oversubscribed, transports: layer.Transports,
		signals: map[pml.ID]*signal{}, cancels: map[pml.ID]context.CancelFunc{},
		timer: time.NewTimer(tick), doorbell: doorbell, stopped: make(chan struct{}),
	}
	for _, transport := range e.transports {
		if reporter := presence.ReporterOf(transport); reporter != nil {
			e.presence = reporter
		}
	}
	e.mu.unlockMarked() // so that the first call goes through enterSlowly
	return e
}

// Start starts the background goroutine. It comes before any other call on the engine, and
// after the PML's hooks are ready to be called.
func (e *Engine) Start() { go e.background() }

// enter takes the lock, to begin a call from the program.
func (e *Engine) enter() {
	if !e.mu.tryLock() {
		e.enterSlowly()
	}
}

// enterSlowly takes a lock that is held or marked. It records that the program has made a
// call, and restarts the tick if that had stopped.
func (e *Engine) enterSlowly() {
	e.mu.lock()
	e.called = true
	if e.tickStopped {
		e.tickStopped = false
		e.timer.Reset(tick)
	}
}

// leave ends a call from the program, and releases the lock. It is too long to be inlined,
// so the shortest calls spell out its two lines.
func (e *Engine) leave() {
	e.handOver()
	e.mu.unlock()
}

// unlockInternal releases the lock where that does not end a call from the program. While
// called is false it marks the lock, so that the program's next call goes through enterSlowly
// and sets called. No other call then has to store anything.
func (e *Engine) unlockInternal() {
	if e.called {
		e.mu.unlock()
	} else {
		e.mu.unlockMarked()
	}
}

// Do calls f with the engine locked, and then sends the frames that f queued. If the engine
// is closed, Do returns the cause and does not call f.
//
// Do may poll before it returns, so its caller must hold no lock that the PML's hooks take.
func (e *Engine) Do(f func(p *pml.PML)) error {
	e.enter()
	defer e.leave()
	if e.closed == nil {
		f(e.pml)
		e.pml.Flush()
	}
	return e.closed
}

// Locked calls f with the engine locked, even if the engine is closed, and does not flush
// what f queued. Like [Engine.Do], it may poll before it returns.
func (e *Engine) Locked(f func(p *pml.PML)) {
	e.enter()
	defer e.leave()
	f(e.pml)
}

// Close closes the transports, and ends every request, present and future, with cause. It
// returns once the background goroutine has ended. Only the first call has any effect.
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
		e.resumeTasks()
	}
	e.mu.unlock()
	e.doorbell.Ring()
	<-e.stopped
	return err
}
