// Package pml is the point-to-point messaging layer. It matches messages with
// receives in MPI's order, sends short ones eagerly and long ones by
// rendezvous, and bounds what a rank holds for receives not yet posted.
//
// A PML is a deterministic state machine over the transports it is given. It
// has no goroutines or locks and makes no system calls; its caller serialises
// every call, and calls [PML.Progress] to move things along.
package pml

import "github.com/gorun-mpi/mpi/btl"

// Config describes one rank's place in a job.
type Config struct {
	Size       int // ranks in the job
	Transports []btl.Transport

	// Route returns the endpoint for a peer, which may be this rank. It is
	// called once, when the two first deal with each other.
	Route func(peer int) btl.Endpoint

	UnexpectedLimit int      // bytes held for unmatched messages, bookkeeping included
	Protocol        Protocol // where a rendezvous starts
	RetriesLimit    int      // tries at a busy get or put before falling back to send
	Faults          Faults

	// PeerFailed, if set, hears of a failure before any request does.
	PeerFailed func(peer int, err error)

	// Deprecated: Clock is not read, since no choice depends on timing.
	Clock func() int64

	// Synchronous makes every send in the program's contexts so.
	Synchronous bool

	Supervisor Supervisor  // may be nil
	Service    Service     // may be nil
	Trace      func(Event) // may be nil
}

// A Supervisor looks after the contexts. It is called from inside the PML, where
// it may call AbortContext and Note.
//
// If it has a method Ended(context uint64) (from int32, err error), that returns why a
// context has ended, or nil; from is as for [PML.AbortContext]. The PML remembers a nil
// until a call of that or of [PML.CloseContexts].
type Supervisor interface {
	// Noted delivers what a peer gave to [PML.Note], valid during the call.
	Noted(p *PML, peer int, note []byte)

	// Doubt returns why a wildcard receive in a context might wait for ever, or
	// nil. It is asked only once some peer has failed.
	Doubt(context uint64) error
}

// A PML is one rank's messaging state.
type PML struct {
	config         Config
	peers          []*peer // nil until first contact
	active         []*peer // those with work queued
	requests       slab[request]
	receipts       slab[receipt]
	pieces         slab[piece]
	posted         postedQueue
	unexpected     [lanes]unexpectedQueue
	budgets        [accounts]budget
	backlogged     [lanes][]*peer // those with a backlog for this rank
	transfers      int            // messages whose payloads are on their way
	firstFailure   error          // of the first peer to fail
	faultableCalls int            // operations that config.Faults applied to
	moves          uint64         // see Usage
	counters       Counters
	sizes          [sizeBuckets]uint64 // of received messages
	closed         error               // see Close
	openContexts   contextCache
	endedContexts  map[uint64]contextEnd
	scratch        headerBuffer // the header being sent
	packBuffer     []byte       // the payload being sent, if its buffer has gaps
	source         source       // the payload that a btl.Packer is taking
	spareBounces   [][]byte     // spare, for the fragments of such payloads
}

// New returns a PML that has not spoken to anybody yet.
func New(config Config) *PML {
	p := &PML{config: config, peers: make([]*peer, config.Size), endedContexts: map[uint64]contextEnd{}}
	var spare int
	p.budgets, spare = divideLimit(config.UnexpectedLimit, config.Size)
	for i := range p.unexpected {
		p.unexpected[i].spareLimit = spare
	}
	p.posted.grow()
	return p
}

// Progress does a bounded amount of work without blocking, and reports whether
// there was any.
func (p *PML) Progress() bool {
	events := 0
	for _, transport := range p.config.Transports {
		events += transport.Poll((*handler)(p))
	}
	if len(p.active) > 0 {
		events += p.pumpActive()
	}
	return events > 0
}

// Arm prepares for a pause in calls of Progress. If it returns true, a transport
// will call its wake function when the next one is due.
func (p *PML) Arm() (idle bool) {
	for _, peer := range p.active {
		if peer.retryDue() {
			return false
		}
	}
	for _, transport := range p.config.Transports {
		if !transport.Arm() {
			return false
		}
	}
	return true
}

// Transferring reports whether this rank is in the middle of moving a long
// message, so that more work is likely at any moment.
func (p *PML) Transferring() bool { return p.transfers > 0 }
