// Package onesided implements segments, and the operations by which other ranks
// reach them. There are three ways to a segment:
//
//   - direct: its memory is mapped, and the origin uses plain loads and stores;
//   - device: an RDMA transport reads and writes it;
//   - messages: frames ask the target's progress engine to do the work.
//
// The last works for anything, and is the fallback for the others.
package onesided

import (
	"errors"

	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// Why an operation is refused.
var (
	ErrStale         = errors.New("the segment was deleted or unbound")
	ErrNotRegistered = errors.New("no such segment is registered with this rank")
	ErrOutOfRange    = errors.New("out of range")
	ErrIDInUse       = errors.New("the id is in use")
)

// Config describes one rank's surroundings.
type Config struct {
	Engine   *progress.Engine
	Rank     int
	Heap     *mpool.Heap
	Failures FailureLog
}

// A FailureLog is a [failures.Log].
type FailureLog interface {
	All() []failures.Failure
	Has(peer int) bool
}

// A Service is one rank's segments and handles. It is the PML's service, and the
// engine's lock guards it.
type Service struct {
	Config
	pml *pml.PML

	segments    map[uint32]*Segment
	ids         [2]idSet // those in use: the program's, and the library's less firstPrivateID
	generations uint64
	peers       map[int]*peer

	transfers    []transfer // by the number of their operation
	freeTransfer []uint32
	header       [headerBytes]byte
	source       source
}

var _ pml.Service = (*Service)(nil)

// Start comes before the engine's.
func (n *Service) Start(config Config) {
	n.Config, n.segments, n.peers = config, map[uint32]*Segment{}, map[int]*peer{}
	n.Engine.Locked(func(p *pml.PML) { n.pml = p })
}

// A peer is this rank's dealings with another, or with itself.
type peer struct {
	rank    int
	handles map[uint32]*Handle // to its segments
	spare   []*grant           // that it has had before

	requests fifo.Queue[operation] // ours, in order
	answers  fifo.Queue[operation] // to its; they never wait behind ours
	gets     fifo.Queue[operation] // sent, and waiting for their data
	inFlight int                   // on the device

	written, confirmed uint64             // frames that change its memory: sent, and known to have arrived
	unconfirmed        map[uint64]*Handle // by generation, those that such frames went through
}

func (n *Service) peer(rank int) *peer {
	p := n.peers[rank]
	if p == nil {
		p = &peer{rank: rank, handles: map[uint32]*Handle{}, unconfirmed: map[uint64]*Handle{}}
		n.peers[rank] = p
	}
	return p
}

// handle returns the one to the peer's segment that a frame names, or nil.
func (p *peer) handle(f *frame) *Handle {
	if h := p.handles[f.id]; h != nil && h.generation == f.generation {
		return h
	}
	return nil
}

// request queues an operation, unless the peer has failed.
func (n *Service) request(rank int, op operation) error {
	err := n.pml.Activate(rank)
	if err == nil {
		n.peer(rank).requests.Push(op)
	}
	return err
}

// ask is like request, and returns a promise of the answer.
func (n *Service) ask(rank int, op operation) pml.ID {
	op.ticket = n.pml.Promise(rank)
	if err := n.request(rank, op); err != nil {
		n.pml.Fulfil(op.ticket, pml.Result{Peer: int32(rank), Err: err})
	}
	return op.ticket
}

func (n *Service) answer(rank int, op operation) {
	if n.pml.Activate(rank) == nil {
		n.peer(rank).answers.Push(op)
	}
}

// locked calls f with the engine locked.
func (n *Service) locked(f func() error) (err error) {
	if closed := n.Engine.Do(func(*pml.PML) { err = f() }); closed != nil {
		return closed
	}
	return err
}

// Failed implements pml.Service.
func (n *Service) Failed(rank int, err error) {
	p := n.peers[rank]
	if p == nil {
		return
	}
	for _, h := range p.handles {
		h.ended.Store(&err)
		h.paused, h.held = false, nil
	}
	p.requests, p.answers, p.gets, p.spare = fifo.Queue[operation]{}, fifo.Queue[operation]{}, fifo.Queue[operation]{}, nil
	for _, s := range n.segments {
		if _, admitted := s.admitted[rank]; admitted {
			s.unlockAllOf(rank)
		}
		if s.backlog != nil {
			delete(s.backlog.paused, rank)
		}
	}
}
