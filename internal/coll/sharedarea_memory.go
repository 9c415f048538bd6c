package coll

import (
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// areaBudget bounds the bytes of the shared areas in one rank's heap.
const areaBudget = 64 << 20

// An areaAllocation is the leader's record of a shared area in its heap. Members free a communicator
// at different times, so the memory is freed only when each of them has left the area or died.
type areaAllocation struct {
	memory []byte
	users  []int32 // the members that have not left, as ranks of the job
}

// allocateArea allocates the shared area of a communicator's members on this host, whose leader is
// this rank. It returns nil if there is no room, and the communicator then uses messages.
func (r *Registry) allocateArea(commID uint64, members []int32) []byte {
	size := areaBytes(len(members))
	inUse := r.freeUnusedAreas()
	if inUse+size > areaBudget {
		return nil
	}
	memory, err := r.Heap.Alloc(size)
	if err != nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.areas == nil {
		r.areas = map[uint64]*areaAllocation{}
	}
	r.areas[commID] = &areaAllocation{memory, slices.Clone(members)}
	return memory
}

// freeUnusedAreas frees the areas whose members have all left or died, and returns the total length
// of the rest.
func (r *Registry) freeUnusedAreas() (inUse int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for commID, a := range r.areas {
		if slices.ContainsFunc(a.users, func(peer int32) bool { return !r.Failures.Has(int(peer)) }) {
			inUse += len(a.memory)
			continue
		}
		delete(r.areas, commID)
		_ = r.Heap.Free(a.memory) // fails only once the heap is closed
	}
	return inUse
}

// leaveArea tells the leader, a rank of the job, that this member will not touch the communicator's
// shared area again. It says so in a note and not in the area itself, since after a setup that failed
// the member cannot know whether the leader has reused the memory.
func (c *Comm) leaveArea(leader int32) {
	r := c.registry
	if int(leader) == r.Rank {
		r.removeAreaUsers(c.id, leader)
		r.freeUnusedAreas()
		return
	}
	note := (&notice{Reason: reasonLeftArea, CommID: c.id}).encode()
	_ = r.Engine.Do(func(p *pml.PML) { p.Note(int(leader), note) }) // after Finalize the heap is closed too
}

// removeAreaUsers records that peers have left a communicator's area. It frees nothing, and may be
// called with the engine locked.
func (r *Registry) removeAreaUsers(commID uint64, peers ...int32) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.areas[commID]; a != nil {
		a.users = slices.DeleteFunc(a.users, func(user int32) bool { return slices.Contains(peers, user) })
	}
}
