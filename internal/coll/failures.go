package coll

import (
	"fmt"
	"slices"

	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/pml"
)

// PeerDied records a death that this rank has learnt of from outside its transports, such as from the
// launcher or an agreement, and fails the operations that wait for the peer. The engine must not be
// locked.
func (r *Registry) PeerDied(peer int, cause error) {
	death := failures.Failure{Peer: int32(peer), Err: fmt.Errorf("%w: rank %d: %w", pml.ErrPeerFailed, peer, cause)}
	// If the peer is logged as a mere hang-up, Finalize must learn at once that it died.
	if r.Failures.Has(peer) {
		r.Failures.Add(death)
	}
	closed := r.Engine.Do(func(p *pml.PML) {
		drainArrivals(p) // the peer's last messages may be among them
		r.Failures.Add(death)
		p.FailPeer(peer, cause)
	})
	if closed != nil {
		r.Failures.Add(death)
	}
}

// drainArrivals polls until nothing more arrives. The number of polls is bounded, since a busy peer
// may never stop sending.
func drainArrivals(p *pml.PML) {
	for range 1000 {
		progressed := p.Progress()
		if !progressed {
			return
		}
	}
}

// firstFailure returns the first failure of a member in the rank's failure log, or nil if there is
// none.
func (c *Comm) firstFailure() *failures.Failure {
	known := c.registry.Failures.All()
	for i := range known {
		if c.members.Rank(known[i].Peer) >= 0 {
			return &known[i]
		}
	}
	return nil
}

// Doubt implements [pml.Supervisor]. It returns the error for a wildcard receive in a context, if a
// rank that could send to it has failed and the program has not acknowledged that. The PML
// asks only once some peer has failed, and with the engine locked.
func (r *Registry) Doubt(context uint64) error {
	id, _ := CommOf(context)
	c := r.findComm(id)
	if c == nil { // the communicator is gone, so any failed peer may have been a member
		return r.Failures.All()[0].Err
	}
	acknowledged := c.ackedFailures.Load() // first, since the log only grows
	for _, f := range r.Failures.All()[acknowledged:] {
		rank := c.members.Rank(f.Peer)
		if rank >= 0 && (c.boundary == 0 || (rank < c.boundary) != (c.rank < c.boundary)) {
			return f.Err
		}
	}
	return nil
}

// Failed returns the communicator's ranks that are known to have failed, in ascending order. If
// acknowledge is set, wildcard receives no longer fail because of them.
func (c *Comm) Failed(acknowledge bool) (ranks []int) {
	known := c.registry.Failures.All()
	for _, f := range known {
		if rank := c.members.Rank(f.Peer); rank >= 0 && !f.HangUp {
			ranks = append(ranks, rank)
		}
	}
	if acknowledge {
		c.ackedFailures.Store(int32(len(known)))
	}
	slices.Sort(ranks)
	return ranks
}
