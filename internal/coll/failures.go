package coll

import (
	"fmt"
	"slices"

	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/pml"
)

// PeerDied acts on news of a death that came from outside the transports.
func (r *Registry) PeerDied(peer int, cause error) {
	death := failures.Failure{Peer: int32(peer), Err: fmt.Errorf("%w: rank %d: %w", pml.ErrPeerFailed, peer, cause)}
	if r.Failures.Has(peer) { // then Finalize must learn at once that it was no hang-up
		r.Failures.Add(death)
	}
	closed := r.Engine.Do(func(p *pml.PML) {
		takeInArrivals(p) // its last messages among them
		r.Failures.Add(death)
		p.FailPeer(peer, cause)
	})
	if closed != nil {
		r.Failures.Add(death)
	}
}

// takeInArrivals is bounded, as a busy peer may never let up.
func takeInArrivals(p *pml.PML) {
	for range 1000 {
		if !p.Progress() {
			return
		}
	}
}

// firstFailure returns that of a member, passing over so many of the log's.
func (t *Comm) firstFailure(skip int) *failures.Failure {
	known := t.registry.Failures.All()
	for i := skip; i < len(known); i++ {
		if t.members.Rank(known[i].Peer) >= 0 {
			return &known[i]
		}
	}
	return nil
}

// Doubt implements pml.Supervisor.
func (r *Registry) Doubt(context uint64) error {
	id, _ := CommOf(context)
	t := r.team(id)
	if t == nil { // gone, so its members are no longer known
		return r.Failures.All()[0].Err
	}
	if f := t.firstFailure(int(t.acknowledged.Load())); f != nil {
		return f.Err
	}
	return nil
}

// Failed returns the members that are known to have failed, in ascending order.
// Once they are acknowledged, wildcard receives no longer fail because of them.
func (t *Comm) Failed(acknowledge bool) (ranks []int) {
	known := t.registry.Failures.All()
	for _, f := range known {
		if rank := t.members.Rank(f.Peer); rank >= 0 && !f.HangUp {
			ranks = append(ranks, rank)
		}
	}
	if acknowledge {
		t.acknowledged.Store(int32(len(known)))
	}
	slices.Sort(ranks)
	return ranks
}
