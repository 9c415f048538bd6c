package coll

import (
	"encoding/binary"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/pml"
)

const (
	// boardAfter is how many calls a team makes before short ones get a board, so
	// that a communicator that is hardly used costs no shared memory.
	boardAfter = 8
	// boardBudget bounds the boards that one rank holds.
	boardBudget = 64 << 20
)

func (r *round) board(local group, bytes int) *board {
	switch {
	case !r.team.registry.SharedMemory, local.size() > fewRanks && bytes > slotBytes(local.size()):
		return nil
	case !r.triedBoard && (r.sequence > boardAfter || bytes >= mediumBlock):
		r.triedBoard = true
		r.setUpBoard(local)
	}
	return r.shared
}

// setUpBoard gives all the members a board, or none.
func (r *round) setUpBoard(g group) {
	registry, size := r.team.registry, boardBytes(g.size())
	where, votes := g.scratch(8), g.scratch(g.size())
	var memory []byte
	if g.me == 0 {
		memory = registry.allocateBoard(size)
		offset, _ := registry.Heap.Locate(memory) // if there is none, the leader's vote says so
		binary.LittleEndian.PutUint64(where, offset)
		for i := 1; i < g.size(); i++ { // directly, which connects each to the leader
			g.send(g.at(i), where)
		}
	} else if g.receive(g.at(0), where); r.err == nil {
		_ = registry.Engine.Do(func(p *pml.PML) {
			if mapper, ok := p.Endpoint(int(g.at(0))).(btl.Mapper); ok {
				memory, _ = mapper.Map(binary.LittleEndian.Uint64(where), size)
			}
		})
	}
	votes[g.me] = byte(min(len(memory), 1))
	gatherLinear(g, votes[g.me:g.me+1], &blocks{Blocks{Data: votes}, 1}, 0)
	bcastBinomial(g, votes)
	if r.err == nil && !slices.Contains(votes, 0) {
		r.shared = newBoard(r, g, memory)
	} else if r.err == nil && g.me == 0 && memory != nil { // after an error, some member may be using it
		registry.mu.Lock()
		registry.freeBoard(memory)
		registry.mu.Unlock()
	}
}

// allocateBoard returns nil if there is no room.
func (r *Registry) allocateBoard(size int) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.retired = slices.DeleteFunc(r.retired, func(b *board) bool {
		deserted := int(b.header.left.Load()) == len(b.seats)
		if deserted {
			r.freeBoard(b.memory)
		}
		return deserted
	})
	if r.boardBytes+size > boardBudget {
		return nil
	}
	memory, _ := r.Heap.Alloc(size) // messages will do instead
	r.boardBytes += len(memory)
	return memory
}

func (r *Registry) freeBoard(memory []byte) {
	r.boardBytes -= len(memory)
	_ = r.Heap.Free(memory) // fails only once the heap is closed
}

// leave ends this member's use of the board. The leader frees it some time after all have.
func (b *board) leave(r *Registry) {
	if b.header.left.Add(1); b.me == 0 {
		r.mu.Lock()
		r.retired = append(r.retired, b)
		r.mu.Unlock()
	}
}
