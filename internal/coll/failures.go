package coll

import (
	"fmt"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

type failure struct {
	peer int32
	err  error
}

func (r *Registry) knownFailures() []failure {
	if list := r.failures.Load(); list != nil {
		return *list
	}
	return nil
}

// HasFailed takes no lock.
func (r *Registry) HasFailed(peer int) bool {
	return slices.ContainsFunc(r.knownFailures(), func(f failure) bool { return int(f.peer) == peer })
}

// PeerFailed records a failure. It may be called with the engine locked.
func (r *Registry) PeerFailed(peer int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.HasFailed(peer) {
		r.failures.Store(new(append(slices.Clip(r.knownFailures()), failure{int32(peer), err})))
	}
}

// PeerDied acts on news of a death that came from outside the transports.
func (r *Registry) PeerDied(peer int, cause error) {
	r.PeerFailed(peer, fmt.Errorf("%w: rank %d: %w", pml.ErrPeerFailed, peer, cause))
	_ = r.Engine.Do(func(p *pml.PML) {
		takeInArrivals(p) // its last messages among them
		p.Lose(peer, cause)
	})
}

// takeInArrivals is bounded, as a busy peer may never let up.
func takeInArrivals(p *pml.PML) {
	for range 1000 {
		if !p.Progress() {
			return
		}
	}
}

// firstFailure returns that of a member, passing over so many of the registry's.
func (t *Team) firstFailure(skip int) *failure {
	known := t.registry.knownFailures()
	for i := skip; i < len(known); i++ {
		if t.members.Rank(known[i].peer) >= 0 {
			return &known[i]
		}
	}
	return nil
}

// Doubt implements pml.Supervisor.
func (r *Registry) Doubt(context uint64) error {
	id, _ := TeamOf(context)
	t := r.team(id)
	if t == nil { // gone, so its members are no longer known
		return r.knownFailures()[0].err
	}
	if f := t.firstFailure(int(t.acknowledged.Load())); f != nil {
		return f.err
	}
	return nil
}

// BeginFinalize keeps the ranks that hang up from here on out of [Team.Failed].
func (r *Registry) BeginFinalize() { r.lastFailures.Store(new(r.knownFailures())) }

// Failed returns the members that are known to have failed, in ascending order.
// Once they are acknowledged, wildcard receives no longer fail because of them.
func (t *Team) Failed(acknowledge bool) (ranks []int) {
	known := t.registry.knownFailures()
	if last := t.registry.lastFailures.Load(); last != nil {
		known = *last
	}
	for _, f := range known {
		if rank := t.members.Rank(f.peer); rank >= 0 {
			ranks = append(ranks, rank)
		}
	}
	if acknowledge {
		t.acknowledged.Store(int32(len(known)))
	}
	slices.Sort(ranks)
	return ranks
}
