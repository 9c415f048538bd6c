package coll

import (
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// Ranks create and free a communicator at different times, so messages and notices can arrive for an
// id that this rank does not have. Early ones must be kept and late ones dropped, and the rank must
// tell which is which without a record of every communicator that it has ever had.
//
// A creation is a call that makes a communicator, such as Dup. No rank finishes a creation until
// every member has begun it. So traffic for an unknown id can be early only while a creation is
// running on this rank. The id is then "pending". Once the creations that were running when the id
// was first seen have all ended without registering it, its communicator is gone for good. Ids are
// never reused, so no later communicator can match its messages.
//
// World and Self are made outside any creation, and are pending until they are registered.

// ErrFreed ends an operation that starts on a communicator that is gone.
var ErrFreed = errors.New("the communicator was freed")

// minKeptFreed is the least number of recently freed communicators that stay registered. They still
// pass notices on, and Finalize can name the messages that they left unreceived.
const minKeptFreed = 16

// A pendingComm stands for an unknown id whose communicator this rank may be about to create.
type pendingComm struct {
	creation uint64 // the latest creation that had begun when the id was first seen
	notice   notice // of the notices that have come for the id, the one that ends most; or zero
}

// BeginCreation must be called before the collective that agrees on a new communicator's id. Call end
// after [Registry.NewComm], or once the collective has failed.
func (r *Registry) BeginCreation() (end func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.creationsBegun++
	creation := r.creationsBegun
	r.creationsRunning = append(r.creationsRunning, creation)
	return func() { r.endCreation(creation) }
}

// endCreation ends a creation, and drops the pending ids that no running creation can still register.
func (r *Registry) endCreation(creation uint64) {
	var gone []uint64
	var notices []notice
	r.mu.Lock()
	r.creationsRunning = slices.DeleteFunc(r.creationsRunning, func(other uint64) bool { return other == creation })
	for id, pending := range r.pending {
		if id > Self && (len(r.creationsRunning) == 0 || pending.creation < r.creationsRunning[0]) {
			gone = append(gone, id)
			if pending.notice.Reason != 0 {
				notices = append(notices, pending.notice)
			}
			delete(r.pending, id)
		}
	}
	r.mu.Unlock()
	r.closeContexts(gone, notices)
}

// ensurePending returns the record of an id that is not in r.comms, and makes one if the id may yet be
// registered. It returns nil if the id's communicator is gone. The caller holds r.mu.
func (r *Registry) ensurePending(id uint64) *pendingComm {
	pending := r.pending[id]
	if pending == nil && (len(r.creationsRunning) > 0 || id <= Self) {
		if r.pending == nil {
			r.pending = map[uint64]*pendingComm{}
		}
		pending = &pendingComm{creation: r.creationsBegun}
		r.pending[id] = pending
	}
	return pending
}

// Ended is the optional method of [pml.Supervisor]. It returns an error if a context has ended,
// because its communicator is broken or gone, and the first tag that is affected. The engine is
// locked.
func (r *Registry) Ended(context uint64) (from int32, err error) {
	id, _ := CommOf(context)
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.comms[id]; c != nil {
		return c.contextEnded(context % contextsPerComm)
	}
	pending := r.ensurePending(id)
	if pending == nil {
		return pml.AnyTag, ErrFreed
	}
	return 0, nil
}

// recordFreed adds c to the freed communicators. Older ones are forgotten in batches, since that
// takes a pass over all unreceived messages.
func (r *Registry) recordFreed(c *Comm) {
	var old []*Comm
	r.mu.Lock()
	r.freed = append(r.freed, c)
	if len(r.freed)%minKeptFreed == 0 {
		firstKept := len(r.freed) - minKeptFreed
		old = r.freed[:firstKept]
		r.freed = slices.Clone(r.freed[firstKept:])
	}
	r.mu.Unlock()
	if len(old) > 0 {
		r.forget(old)
	}
}

// forget unregisters freed communicators, and drops their unreceived messages. A communicator that
// still has a call, an agreement or a partitioned round running goes back on the freed list instead.
func (r *Registry) forget(comms []*Comm) {
	for _, e := range r.unreceivedCollectiveMessages(false) { // the last chance to see a mismatch
		i := slices.IndexFunc(comms, func(c *Comm) bool { return c.context(collectiveContext) == e.Context })
		if i >= 0 {
			c := comms[i]
			final := c.firstFailure() == nil // after a death, messages are left over anyway
			c.auditPeerCall(c.senderCall(e), false, final, true)
		}
	}
	var gone []uint64
	r.mu.Lock()
	for _, c := range comms {
		if c.calls.Load() > 0 || c.agreementsRunning.Load() > 0 || c.PartitionedRounds.Load() > 0 {
			r.freed = append(r.freed, c)
		} else {
			gone = append(gone, c.id)
			delete(r.comms, c.id)
		}
	}
	r.mu.Unlock()
	r.closeContexts(gone, nil)
}

// closeContexts has the PML drop the contexts of communicators that are gone. It first applies the
// notices that were deferred for them, to end operations that were started before they were freed.
func (r *Registry) closeContexts(ids []uint64, notices []notice) {
	if len(ids) == 0 {
		return
	}
	var contexts []uint64
	for _, id := range ids {
		for _, offset := range allContexts {
			contexts = append(contexts, contextOf(id, offset))
		}
	}
	_ = r.Engine.Do(func(p *pml.PML) { // a closed engine holds nothing that matters
		for _, n := range notices {
			newBrokenState(n).abortOperations(p)
		}
		p.CloseContexts(contexts...)
		for _, id := range ids {
			delete(r.announcements, id)
		}
	})
}
