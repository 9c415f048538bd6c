package coll

import (
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/mpool"
)

// Config is what the collectives need from the rest of a rank's runtime.
type Config struct {
	Tuning
	Engine   *progress.Engine
	Failures *failures.Log
	Rank     int   // this rank's, in the job
	Hosts    []int // the host of each rank of the job

	SharedMemory   bool        // the ranks of a host can map each other's Heap, and may do so
	Heap           *mpool.Heap // where this rank allocates shared areas
	Oversubscribed bool        // the ranks of this host outnumber its cores

	Watchdog Watchdog // nil if ranks cannot be killed
}

// A Registry holds one rank's communicators. It is the PML's [pml.Supervisor]: the PML hands it the
// peers' notices, and asks it whether a context has ended. The zero Registry is ready once its Config
// is set, which must be before the engine starts.
type Registry struct {
	Config

	idsIssued atomic.Uint64

	announcements map[uint64][]announcement // by communicator id; the engine's lock guards it

	// mu guards the fields below. It may be taken with the engine locked, so its holder must not
	// enter the engine.
	mu               sync.Mutex
	comms            map[uint64]*Comm           // by id
	freed            []*Comm                    // those in comms that have been freed, oldest first
	pending          map[uint64]*pendingComm    // by id; see lifetime.go
	creationsBegun   uint64                     // a count, which also numbers the creations
	creationsRunning []uint64                   // their numbers, in ascending order
	reminders        map[reminderKey]callRecord // each peer's latest, until the next audit
	auditMismatch    *brokenState               // a mismatch that an audit found, for Audit to return
	areas            map[uint64]*areaAllocation // the shared areas in Heap, by communicator id
}

// The ids of the communicators that every rank starts with.
const (
	World = 0
	Self  = 1
)

// idCounterBits is how many of an id's low bits are a counter. The rest are the rank that chose it.
const idCounterBits = 38

// NewID returns an id for a new communicator. No other call, on any rank of the job, returns the
// same one.
func (r *Registry) NewID() uint64 { return uint64(r.Rank)<<idCounterBits | (Self + r.idsIssued.Add(1)) }

// NewComm registers a communicator in which this rank has the given rank. All the members must use
// the same id. Any communicator but World and Self must be made during a creation; see
// [Registry.BeginCreation]. If a notice for the id has already arrived, the communicator starts out
// broken.
func (r *Registry) NewComm(id uint64, members *Members, rank int) *Comm {
	c := &Comm{registry: r, id: id, members: members, rank: rank}
	r.mu.Lock()
	if r.comms == nil {
		r.comms = map[uint64]*Comm{}
	}
	r.comms[id] = c
	pending := r.pending[id]
	delete(r.pending, id)
	r.mu.Unlock()
	if pending != nil && pending.notice.Reason != 0 {
		c.markBroken(pending.notice)
	}
	return c
}

// findComm returns the communicator with an id, or nil if this rank does not have it.
func (r *Registry) findComm(id uint64) *Comm {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.comms[id]
}

// LatestCalls returns the sequence number of the latest collective that this rank has begun on each
// communicator, by id. It leaves out the communicators that have had none.
func (r *Registry) LatestCalls() map[uint64]int32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	entered := map[uint64]int32{}
	for id, c := range r.comms {
		if sequence := c.latestCall(); sequence != 0 {
			entered[id] = sequence
		}
	}
	return entered
}

// Ranks returns the members of a communicator as ranks of the job, or nil if this rank does not have
// the communicator.
func (r *Registry) Ranks(id uint64) []int32 {
	if c := r.findComm(id); c != nil {
		return c.members.Ranks
	}
	return nil
}
