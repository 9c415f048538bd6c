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

// sharing is what a schedule knows of its team's board.
type sharing struct {
	board       *board // or nil
	mayGetBoard bool   // there is shared memory, and no setup has been tried
	wellUsed    bool   // the team has made boardAfter calls
	wantsBoard  *group // the ranks that are to set one up, before this call is planned again
}

// askForBoard returns the shared memory of the ranks on this host, or nil. All of them
// must ask in the same call, about the same number of bytes.
func (s *sharing) askForBoard(local *group, bytes int) *board {
	if local.size() > fewRanks && bytes > slotBytes(local.size()) {
		return nil
	}
	if s.mayGetBoard && (s.wellUsed || bytes >= mediumBlock) {
		s.mayGetBoard, s.wantsBoard = false, new(*local)
	}
	return s.board
}

// A member's vote on a board. The verdict is the greatest of the votes.
const (
	mapped byte = iota
	mappedCrowded
	unmapped
)

// A boardSetup gives all the members a board, or none. The leader allocates it and says
// where, each member maps it and votes, and the leader broadcasts the verdict.
type boardSetup struct {
	executor *executor
	members  *group
	memory   []byte
	where    [8]byte
	vote     [1]byte
	votes    []byte // at the leader
	verdict  [1]byte
	counted  bool // the leader has reached the verdict
}

// planBoardSetup plans a setup, and leaves the planning of call until its outcome is known.
func (x *executor) planBoardSetup(call Call) {
	g := x.schedule.wantsBoard
	u := &boardSetup{executor: x, members: g}
	x.schedule.wantsBoard, x.setup = nil, u
	if g.me == 0 {
		u.allocate()
		for i := 1; i < g.size(); i++ { // directly, which connects each to the leader
			g.send(g.at(i), u.where[:])
		}
	} else {
		g.receive(g.at(0), u.where[:])
		g.then(u.attach)
	}
	gatherLinear(g, u.vote[:], &blocks{Blocks{Data: u.votes}, 1}, 0)
	if g.me == 0 {
		g.then(u.count)
	}
	bcastBinomial(g, u.verdict[:])
	g.then(func() {
		if x.setup = nil; u.verdict[0] != unmapped {
			x.schedule.board = newBoard(x, g, u.memory, u.verdict[0] == mappedCrowded)
		}
		x.hierarchy.plan(&x.all, &call)
	})
}

func (u *boardSetup) allocate() {
	t := u.executor.team
	u.memory, u.votes = t.registry.allocateBoard(t.id, u.members.ranks), make([]byte, u.members.size())
	offset, _ := t.registry.Heap.Locate(u.memory) // if there is none, the leader's vote says so
	binary.LittleEndian.PutUint64(u.where[:], offset)
	u.castVote()
}

func (u *boardSetup) attach() {
	_ = u.executor.engine().Do(func(p *pml.PML) { // a closed engine fails the next step
		if mapper, ok := p.Endpoint(int(u.members.at(0))).(btl.Mapper); ok {
			u.memory, _ = mapper.Map(binary.LittleEndian.Uint64(u.where[:]), boardBytes(u.members.size()))
		}
	})
	u.castVote()
}

func (u *boardSetup) castVote() {
	if len(u.memory) == 0 {
		u.vote[0] = unmapped
	} else if u.executor.team.registry.Oversubscribed {
		u.vote[0] = mappedCrowded
	}
}

func (u *boardSetup) count() {
	if u.verdict[0], u.counted = slices.Max(u.votes), true; u.verdict[0] == unmapped {
		u.dismissAll()
	}
}

// dismissAll is for a leader that knows that no member will hear that it may use the board.
func (u *boardSetup) dismissAll() {
	t := u.executor.team
	t.registry.boardLeftBy(t.id, u.members.ranks...)
}

// abandon ends a setup whose call has failed.
func (u *boardSetup) abandon() {
	if u.members.me == 0 && !u.counted {
		u.dismissAll()
	}
	u.executor.setup = nil
	u.executor.team.leaveBoard(u.members.at(0))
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
		if slices.ContainsFunc(b.users, func(peer int32) bool { return !r.Failures.Has(int(peer)) }) {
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
func (t *Comm) leaveBoard(leader int32) {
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
