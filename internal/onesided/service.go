package onesided

import (
	"errors"

	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// The reasons for which an operation is refused. Package rma exports and documents them.
var (
	ErrStale         = errors.New("the segment was deleted or unbound")
	ErrNotRegistered = errors.New("no such segment is registered with this rank")
	ErrOutOfRange    = errors.New("out of range")
	ErrIDInUse       = errors.New("the id is in use")
)

// Config holds the parts of a rank's runtime that its Service uses.
type Config struct {
	Engine   *progress.Engine
	Rank     int         // this rank's number in the job
	Heap     *mpool.Heap // memory that the ranks of this host can map
	Failures FailureLog
}

// A FailureLog tells which peers have failed. It is a [failures.Log], except in tests.
type FailureLog interface {
	All() []failures.Failure
	Has(peer int) bool
}

// A Service holds one rank's segments, and its handles to the segments of its peers. As a
// [pml.Service] it runs its own protocol over the PML's endpoints, outside matching and flow
// control. The engine's lock guards it.
type Service struct {
	Config
	pml *pml.PML

	segments       map[uint32]*Segment // by id
	ids            [2]idSet            // in use: the program's ids, and private ids less firstPrivateID
	lastGeneration uint64              // of the newest segment
	peers          map[int]*peer       // by rank; made on first use

	transfers     []transfer        // indexed by the number that Done is given
	freeTransfers []uint32          // unused indexes of transfers
	header        [headerBytes]byte // space for the header of the frame being sent
	packSource    packSource        // a field, so that passing it to Pack allocates nothing
	batch         batch             // likewise; the frameRuns that is being sent
	spareAccesses []*Access
	spareFetched  [][]byte // buffers for the data of a frameFetched
}

var _ pml.Service = (*Service)(nil)

// Start initializes the service. Call it before starting the engine.
func (svc *Service) Start(config Config) {
	svc.Config = config
	svc.segments = map[uint32]*Segment{}
	svc.peers = map[int]*peer{}
	svc.Engine.Locked(func(p *pml.PML) { svc.pml = p })
}

// A peer is this rank's one-sided state for another rank, or for itself.
type peer struct {
	rank       int
	handles    map[uint32]*Handle // to the peer's segments, by id
	freeGrants []*grant           // from ended segments; only this peer may have them again

	// Responses have a queue of their own so that they never wait behind this rank's requests,
	// which may themselves be waiting for the peer.
	requests       fifo.Queue[operation] // this rank's operations, not yet sent, in order
	responses      fifo.Queue[operation] // to the peer's operations, not yet sent
	pendingGets    fifo.Queue[operation] // gets that were sent, and wait for their data
	deviceInFlight int                   // transfers that the device has not finished

	// A write is a frame that changes the peer's memory: a put, an accumulate or a notify. It is
	// confirmed when a later flush has been answered.
	writesSent, writesConfirmed uint64

	// unconfirmed holds, by generation, the handles that unconfirmed writes went through. A refusal
	// finds its handle here even after the segment has been revoked and removed from handles.
	unconfirmed map[uint64]*Handle
	// fetching holds the handles that have pending fetches, in the same way.
	fetching map[uint64]*Handle
}

// peer returns the state for a rank, which it creates on first use.
func (svc *Service) peer(rank int) *peer {
	p := svc.peers[rank]
	if p == nil {
		p = &peer{rank: rank, handles: map[uint32]*Handle{}, unconfirmed: map[uint64]*Handle{}, fetching: map[uint64]*Handle{}}
		svc.peers[rank] = p
	}
	return p
}

// handleFor returns the handle to the peer's segment that f names by id and generation, or nil.
func (p *peer) handleFor(f *frame) *Handle {
	if h := p.handles[f.id]; h != nil && h.generation == f.generation {
		return h
	}
	return nil
}

// queueRequest queues an operation for Pump to send to a rank. If that rank has failed, it returns
// the failure instead.
func (svc *Service) queueRequest(rank int, op operation) error {
	err := svc.pml.Activate(rank)
	if err == nil {
		svc.peer(rank).requests.Push(op)
	}
	return err
}

// queueWithPromise is queueRequest for an operation whose caller waits. It returns a PML promise,
// which the reply or the rank's failure completes.
func (svc *Service) queueWithPromise(rank int, op operation) pml.ID {
	op.requestID = svc.pml.Promise(rank)
	if err := svc.queueRequest(rank, op); err != nil {
		svc.pml.Fulfil(op.requestID, pml.Result{Peer: int32(rank), Err: err})
	}
	return op.requestID
}

// queueResponse queues a response for Pump to send to a rank, unless that rank has failed.
func (svc *Service) queueResponse(rank int, op operation) {
	if err := svc.pml.Activate(rank); err == nil {
		svc.peer(rank).responses.Push(op)
	}
}

// withEngineLock calls f with the engine's lock held, sends what f queued, and returns f's error.
// If the engine is closed it returns the reason, and does not call f.
func (svc *Service) withEngineLock(f func() error) (err error) {
	if closed := svc.Engine.Do(func(*pml.PML) { err = f() }); closed != nil {
		return closed
	}
	return err
}

// Failed implements pml.Service. It ends the handles to the failed rank's segments, drops what was
// queued for that rank, and releases its window locks. The PML itself fails the promises.
func (svc *Service) Failed(rank int, err error) {
	p := svc.peers[rank]
	if p == nil {
		return
	}
	for _, h := range p.handles {
		h.endedErr.Store(&err)
		h.paused, h.held = false, nil
	}
	for _, h := range p.fetching {
		h.fetches = fifo.Queue[pendingFetch]{}
	}
	clear(p.fetching)
	p.requests = fifo.Queue[operation]{}
	p.responses = fifo.Queue[operation]{}
	p.pendingGets = fifo.Queue[operation]{}
	p.freeGrants = nil
	for _, s := range svc.segments {
		if _, registered := s.registrations[rank]; registered {
			s.releaseWindowLocksOf(rank)
		}
		if s.backlog != nil {
			delete(s.backlog.paused, rank) // drainBacklog then skips the rank's frames
		}
	}
}
