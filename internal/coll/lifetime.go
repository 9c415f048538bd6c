package coll

import (
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// Ranks create and free a team at different times, so traffic can arrive for one that
// this rank does not have. Early traffic must be kept, and late traffic dropped,
// without a record of every team that there has been.
//
// No rank finishes creating a team until every member has begun to. So an unknown
// team can be early only while a creation is in progress here, and is gone for good
// once the creations that were in progress when it was first heard of have ended.
// Ids are never used again, so no later team can match its messages.

// ErrFreed ends an operation that starts on a team that is gone.
var ErrFreed = errors.New("the communicator was freed")

// keptFreed is how many of the latest freed teams stay known, at least. They still
// pass notices on, and Finalize can name the messages that they left unreceived.
const keptFreed = 16

// An unknownTeam is one that may be about to be created here.
type unknownTeam struct {
	creation uint64 // the latest that had begun when it was first heard of
	notice   notice // the one that ends most, if any has come
}

// BeginCreation precedes the collective that agrees on a new team's id. Call end after
// [Registry.NewComm], or once the collective has failed.
func (r *Registry) BeginCreation() (end func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.creations++
	creation := r.creations
	r.creating = append(r.creating, creation)
	return func() { r.endCreation(creation) }
}

func (r *Registry) endCreation(creation uint64) {
	var gone []uint64
	var notices []notice
	r.mu.Lock()
	r.creating = slices.DeleteFunc(r.creating, func(other uint64) bool { return other == creation })
	for id, u := range r.unknown {
		if id > Self && (len(r.creating) == 0 || u.creation < r.creating[0]) {
			if gone = append(gone, id); u.notice.Reason != 0 {
				notices = append(notices, u.notice)
			}
			delete(r.unknown, id)
		}
	}
	r.mu.Unlock()
	r.closeContexts(gone, notices)
}

// mayCome returns the record of a team that is not in r.teams, or nil if it is gone.
// The caller holds r.mu.
func (r *Registry) mayCome(id uint64) *unknownTeam {
	u := r.unknown[id]
	if u == nil && (len(r.creating) > 0 || id <= Self) {
		if r.unknown == nil {
			r.unknown = map[uint64]*unknownTeam{}
		}
		u = &unknownTeam{creation: r.creations}
		r.unknown[id] = u
	}
	return u
}

// Ended tells the PML whether a context's team is broken or gone; see [pml.Supervisor].
func (r *Registry) Ended(context uint64) (from int32, err error) {
	id, _ := CommOf(context)
	r.mu.Lock()
	defer r.mu.Unlock()
	if t := r.teams[id]; t != nil {
		return t.ended(context % contextsEach)
	}
	if r.mayCome(id) == nil {
		return pml.AnyTag, ErrFreed
	}
	return 0, nil
}

// retire takes a team that has been freed. Older ones are forgotten in batches, since
// that takes a pass over all unreceived messages.
func (r *Registry) retire(t *Comm) {
	var old []*Comm
	r.mu.Lock()
	if r.freed = append(r.freed, t); len(r.freed)%keptFreed == 0 {
		recent := len(r.freed) - keptFreed
		old, r.freed = r.freed[:recent], slices.Clone(r.freed[recent:])
	}
	r.mu.Unlock()
	if len(old) > 0 {
		r.forget(old)
	}
}

func (r *Registry) forget(teams []*Comm) {
	for _, e := range r.heldByCollectives(false) { // the last chance to see a mismatch
		if i := slices.IndexFunc(teams, func(t *Comm) bool { return t.context(collectives) == e.Context }); i >= 0 {
			teams[i].examine(teams[i].seen(e), false, teams[i].firstFailure(0) == nil, true)
		}
	}
	var gone []uint64
	r.mu.Lock()
	for _, t := range teams {
		if t.calls.Load() > 0 || t.agreeing.Load() > 0 {
			r.freed = append(r.freed, t)
		} else {
			gone = append(gone, t.id)
			delete(r.teams, t.id)
		}
	}
	r.mu.Unlock()
	r.closeContexts(gone, nil)
}

// closeContexts has the PML forget teams that are gone. Notices about them still end
// the operations that were started before they were freed.
func (r *Registry) closeContexts(ids []uint64, notices []notice) {
	if len(ids) == 0 {
		return
	}
	var contexts []uint64
	for _, id := range ids {
		contexts = append(contexts, contextOf(id, messages), contextOf(id, collectives), contextOf(id, recovery))
	}
	_ = r.Engine.Do(func(p *pml.PML) { // a closed engine holds nothing that matters
		for _, n := range notices {
			newBreach(n).abort(p)
		}
		p.CloseContexts(contexts...)
	})
}
