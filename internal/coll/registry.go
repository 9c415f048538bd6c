package coll

import (
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/mpool"
)

// Config describes one rank's surroundings.
type Config struct {
	Tuning
	Engine   *progress.Engine
	Failures *failures.Log
	Rank     int
	Hosts    []int // of each rank of the job

	SharedMemory   bool // the ranks of a host can map each other's Heap
	Heap           *mpool.Heap
	Oversubscribed bool // and outnumber its cores

	Watchdog Watchdog // nil if ranks cannot be killed
}

// A Registry holds one rank's teams. It is the PML's supervisor. Its
// Config is set before the engine starts.
type Registry struct {
	Config

	ids atomic.Uint64

	mu         sync.Mutex // may be taken with the engine locked, never the other way round
	teams      map[uint64]*Comm
	freed      []*Comm // those of them that are freed, oldest first
	unknown    map[uint64]*unknownTeam
	creations  uint64   // begun so far, which numbers them
	creating   []uint64 // those in progress, in order
	nudges     map[nudgeKey]sighting
	unreported *breach                 // a mismatch that was found outside any call
	boards     map[uint64]*hostedBoard // by team
}

// The ids of the teams that every rank starts with.
const (
	World = 0
	Self  = 1
)

// idBits is how much of an id counts the teams; the rest is the rank that chose it.
const idBits = 38

// NewID returns an id that no rank of the job has used or will return.
func (r *Registry) NewID() uint64 { return uint64(r.Rank)<<idBits | (Self + r.ids.Add(1)) }

// NewComm takes an id that all the members share. Any but World and Self must be made
// during a creation; see [Registry.BeginCreation].
func (r *Registry) NewComm(id uint64, members *Members, rank int) *Comm {
	t := &Comm{registry: r, id: id, members: members, rank: rank}
	r.mu.Lock()
	if r.teams == nil {
		r.teams = map[uint64]*Comm{}
	}
	r.teams[id] = t
	early := r.unknown[id]
	delete(r.unknown, id)
	r.mu.Unlock()
	if early != nil && early.notice.Reason != 0 {
		t.breakOff(early.notice)
	}
	return t
}

func (r *Registry) team(id uint64) *Comm {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.teams[id]
}

// Entered returns the number of the latest collective on each team that has had one.
func (r *Registry) Entered() map[uint64]int32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	entered := map[uint64]int32{}
	for id, t := range r.teams {
		if sequence := t.entered(); sequence != 0 {
			entered[id] = sequence
		}
	}
	return entered
}

// Ranks returns the members of a team as ranks of the job, or nil if it is gone.
func (r *Registry) Ranks(id uint64) []int32 {
	if t := r.team(id); t != nil {
		return t.members.Ranks
	}
	return nil
}
