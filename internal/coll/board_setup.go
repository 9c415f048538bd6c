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
		memory = registry.allocateBoard(r.team.id, g.ranks)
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
	if g.me == 0 && (r.err != nil || slices.Contains(votes, 0)) { // no member will hear that it may use it
		registry.boardLeftBy(r.team.id, g.ranks...)
	}
	if bcastBinomial(g, votes); r.err != nil {
		r.team.leaveBoard(g.at(0))
	} else if !slices.Contains(votes, 0) {
		r.shared = newBoard(r, g, memory)
	}
}

// A hostedBoard is a board's memory in its leader's heap.
type hostedBoard struct {
	memory []byte
	users  []int32 // the members that have not left it
}

// allocateBoard returns nil if there is no room.
func (r *Registry) allocateBoard(team uint64, members []int32) []byte {
	size := boardBytes(len(members))
	if r.freeUnusedBoards()+size > boardBudget {
		return nil
	}
	memory, err := r.Heap.Alloc(size)
	if err != nil {
		return nil // messages will do instead
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.boards == nil {
		r.boards = map[uint64]*hostedBoard{}
	}
	r.boards[team] = &hostedBoard{memory, slices.Clone(members)}
	return memory
}

// freeUnusedBoards frees those whose members have all left or died, and returns the
// bytes of the rest.
func (r *Registry) freeUnusedBoards() (kept int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for team, b := range r.boards {
		if slices.ContainsFunc(b.users, func(peer int32) bool { return !r.HasFailed(int(peer)) }) {
			kept += len(b.memory)
			continue
		}
		delete(r.boards, team)
		_ = r.Heap.Free(b.memory) // fails only once the heap is closed
	}
	return kept
}

// leaveBoard ends this member's use of the board. It says so in a note, since after
// a setup that failed it cannot know whether the memory is still a board.
func (t *Team) leaveBoard(leader int32) {
	r := t.registry
	if int(leader) == r.Rank {
		r.boardLeftBy(t.id, leader)
		r.freeUnusedBoards()
		return
	}
	note := (&notice{Reason: leftBoard, Team: t.id}).encode()
	_ = r.Engine.Do(func(p *pml.PML) { p.Note(int(leader), note) }) // after Finalize the heap is closed too
}

// boardLeftBy may be called with the engine locked.
func (r *Registry) boardLeftBy(team uint64, peers ...int32) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if b := r.boards[team]; b != nil {
		b.users = slices.DeleteFunc(b.users, func(user int32) bool { return slices.Contains(peers, user) })
	}
}
