package pml

import "github.com/gorun-mpi/mpi/btl"

// Config describes one rank's place in a job.
type Config struct {
	Size       int // ranks in the job
	Transports []btl.Transport

	// Route returns the endpoint for a peer, which may be this rank. It is called once for each
	// peer, when this rank first names the peer or receives a frame from it.
	Route func(peer int) btl.Endpoint

	UnexpectedLimit int      // bytes held for unmatched messages, bookkeeping included
	Protocol        Protocol // the rung on which a rendezvous starts
	RetriesLimit    int      // tries at a busy get or put before falling back to send
	Faults          Faults

	// PeerFailed, if set, is called when a peer fails, before any request ends because of it.
	PeerFailed func(peer int, err error)

	// Deprecated: Clock is not read, since no choice depends on timing.
	Clock func() int64

	// Synchronous makes every send in the program's contexts a synchronous one.
	Synchronous bool

	Supervisor Supervisor  // may be nil
	Service    Service     // may be nil
	Trace      func(Event) // may be nil
}

// A Supervisor is the layer that owns the contexts. It is called from inside the PML, where it may
// call AbortContext and Note.
//
// It may also have a method Ended(context uint64) (from int32, err error), which returns why a
// context has ended, or a nil error if the context is open; from is as for [PML.AbortContext]. The
// PML remembers that a context is open until AbortContext or [PML.CloseContexts] names it.
type Supervisor interface {
	// Noted delivers what a peer gave to [PML.Note]. The slice is valid only during the call.
	Noted(p *PML, peer int, note []byte)

	// Doubt decides whether a wildcard receive (from AnyPeer) in a context may wait. It returns nil
	// if so, or an error if a rank that might have sent the message is dead. It is called only
	// once some peer has failed.
	Doubt(context uint64) error
}

// A PML is one rank's messaging state.
type PML struct {
	config         Config
	peers          []*peer // by rank; nil until first contact
	active         []*peer // the peers with work queued for pumpActive
	requests       slab[request]
	receipts       slab[receipt]
	pieces         slab[piece]
	posted         postedQueue
	unexpected     [lanes]unexpectedQueue
	budgets        [accounts]budget // the credit that this rank can lend
	backlogged     [lanes][]*peer   // the peers that have a backlog of sends to this rank
	transfers      int              // sends and receives whose payloads are moving
	firstFailure   error            // the error of the first peer to fail
	faultableCalls int              // calls so far of the kinds that config.Faults names
	moves          uint64           // see Usage.Moves
	counters       Counters
	sizes          [sizeBuckets]uint64 // received messages, counted by sizeBucket
	closed         error               // the error given to Close, or nil
	openContexts   contextCache
	endedContexts  map[uint64]contextEnd // those that the deprecated Ban ended
	scratch        headerBuffer          // the header being sent
	packBuffer     []byte                // the payload being sent, if its buffer has gaps
	source         source                // the payload that a btl.Packer is taking
	spareBounces   [][]byte              // unused bounce buffers; see piece.bounce
}

// New returns a PML that is connected to no peer yet.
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

// Progress polls the transports and then sends what is queued. It does a bounded amount of work
// without blocking, and reports whether there was any.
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

// Arm prepares for a pause in calls of Progress. If it returns true, a transport will call its wake
// function when Progress has work again. If it returns false, the caller must keep polling.
func (p *PML) Arm() (idle bool) {
	for _, peer := range p.active {
		if peer.retryDue() {
			return false
		}
	}
	for _, transport := range p.config.Transports {
		armed := transport.Arm()
		if !armed {
			return false
		}
	}
	return true
}

// Transferring reports whether this rank is in the middle of moving a long
// message, so that more work is likely at any moment.
func (p *PML) Transferring() bool { return p.transfers > 0 }
