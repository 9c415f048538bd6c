package coll

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// A board is memory that a team's ranks on one host share, in their leader's heap:
//
//	| header | a seat for each member | two blocks for each pair | two slots for each member |
//
// The members move in steps. In each, a member writes its data, stamps its cell,
// waits for everybody's stamp, and may then read. A step costs each rank one turn
// on a core, where a tree of messages costs log n.
//
// Data for all goes in a slot, where it is written once. Steps use a member's two
// cells and slots in turn: one that is writing for step k+2 has seen all the stamps
// of k+1, so nobody is still reading k.
//
// Data for one member goes in one of that pair's blocks, which travel as those of
// btl/sm do. Each side writes next to the block that it has just read, which lies in
// its cache and which the other has finished with.
//
// Stamps and the flags for sleeping change at any moment, so each decision loads one
// once. All else that a member reads stays as it is until that member's next stamp.
type board struct {
	round  *round
	header *boardHeader
	seats  []seat
	blocks []byte
	block  int // bytes in one
	slots  []byte
	slot   int // bytes in one
	ranks  []int32
	me     int
	steps  uint64
	swaps  uint64  // steps in which the pairs swapped their blocks
	own    posting // written here first, so that no reader takes the line in mid-write
	seen   int     // members whose stamps for this step have been seen
	looks  int     // that this member takes for itself, before it leaves the waiting to the engine
	relax  func()  // between them
}

const (
	cacheLine   = 64
	inlineBytes = 24
)

type boardHeader struct {
	sleepers cpu.Word // some seat's asleep may be set
	_        [2*cacheLine - 8]byte
}

type seat struct {
	cells  [2]cell
	asleep cpu.Word // whoever clears it owes a wake-up
	_      [2*cacheLine - 8]byte
}

// A cell is one cache line, which short data shares with its stamp. It keeps its
// distance, since processors fetch lines in pairs.
type cell struct {
	stamp cpu.Word
	posting
	_ [cacheLine]byte
}

type posting struct {
	label     pml.Label
	signature uint64
	sequence  int64
	inline    [inlineBytes]byte
}

// fewRanks can have slots long enough to be worth many steps.
const fewRanks = 16

func slotBytes(members int) int {
	if members <= fewRanks {
		return min(128<<10, 1<<20/members&^(cacheLine-1))
	}
	return max(256<<10/members&^(cacheLine-1), cacheLine)
}

// blockBytes keeps blocks apart by cache lines if they are that long, and aligned
// for any element in any case. A very large team has none.
func blockBytes(members int) int {
	n := 2 * slotBytes(members) / members
	if n > cacheLine {
		return n &^ (cacheLine - 1)
	}
	return n &^ 7
}

func blocksAt(members int) int {
	return int(unsafe.Sizeof(boardHeader{})) + members*int(unsafe.Sizeof(seat{}))
}

func boardBytes(members int) int {
	return blocksAt(members) + 2*2*members*slotBytes(members) // half of it for the blocks
}

func newBoard(r *round, g group, memory []byte) *board {
	n := g.size()
	b := &board{
		round: r, ranks: g.ranks, me: g.me, slot: slotBytes(n),
		header: (*boardHeader)(unsafe.Pointer(&memory[0])),
		seats:  unsafe.Slice((*seat)(unsafe.Pointer(&memory[unsafe.Sizeof(boardHeader{})])), n),
		blocks: memory[blocksAt(n):], block: blockBytes(n),
		slots: memory[len(memory)-2*n*slotBytes(n):],
		looks: boardPauses, relax: cpu.Pause,
	}
	if r.team.registry.Crowded {
		b.looks, b.relax = boardYields, cpu.Yield
	}
	return b
}

// space returns where a member puts n bytes for a step.
func (b *board) space(member int, step uint64, n int) []byte {
	switch {
	case n > inlineBytes:
		return b.slots[(int(step%2)*len(b.seats)+member)*b.slot:][:n]
	case member == b.me:
		return b.own.inline[:n]
	}
	return b.seats[member].cells[step%2].inline[:n]
}

// next is this member's space for the coming step, and posted a member's for the last.
func (b *board) next(n int) []byte           { return b.space(b.me, b.steps+1, n) }
func (b *board) posted(member, n int) []byte { return b.space(member, b.steps, n) }

// blockFor returns the block that this member holds for another: it has what that
// one wrote for the last swap, and takes what this one writes for the next.
func (b *board) blockFor(member int) []byte {
	row, column := b.me, member
	if b.swaps%2 == 1 {
		row, column = column, row
	}
	return b.blocks[(row*len(b.seats)+column)*b.block:][:b.block]
}

// swap is a step after which each member holds the blocks that were written for it.
func (b *board) swap() bool {
	b.swaps++
	return b.step()
}

// step reports whether every member has come, to the same call.
func (b *board) step() bool {
	r := b.round
	if r.err != nil {
		return false
	}
	b.steps++
	b.seen = 0
	own, ours := &b.own, &b.seats[b.me].cells[b.steps%2]
	own.label, own.signature, own.sequence = r.wire.Label, r.wire.Signature, int64(r.sequence)
	ours.posting = *own
	cpu.Publish(&ours.stamp, b.steps, &ours.stamp)
	r.engine().NoteMove()
	if b.complete() { // so this member may be the last, which the sleepers count on
		if b.header.sleepers.Load() != 0 {
			b.wakeSleepers()
		}
	} else if b.wait(); r.err != nil {
		return false
	}
	for i := range b.seats {
		c := &b.seats[i].cells[b.steps%2]
		if i != b.me && (c.label != own.label || c.sequence != own.sequence || c.signature != own.signature) {
			r.compare(b.ranks[i], int32(c.sequence), c.label, c.signature)
		}
	}
	return r.err == nil
}

func (b *board) complete() bool {
	for b.seen < len(b.seats) && (b.seen == b.me || b.seats[b.seen].cells[b.steps%2].stamp.Load() == b.steps) {
		b.seen++
	}
	return b.seen == len(b.seats)
}

// A board's looks where a member pauses between them, and where it yields its core.
const (
	boardPauses = 200
	boardYields = 32
)

func (b *board) wait() {
	r, registry := b.round, b.round.team.registry
	for range b.looks {
		if b.relax(); b.complete() {
			return
		}
	}
	err := registry.Engine.Await(r, b)
	b.seats[b.me].asleep.Store(0)
	if !b.complete() {
		r.failed(pml.NoPeer, orBreach(err, r.team.breachAt(r.sequence)))
	}
}

// Met implements progress.Condition.
func (b *board) Met() bool { return b.complete() || b.round.team.breachAt(b.round.sequence) != nil }

// Arm implements progress.Condition.
func (b *board) Arm() {
	b.seats[b.me].asleep.Store(1)
	b.header.sleepers.Store(1)
}

func (b *board) wakeSleepers() {
	b.header.sleepers.Store(0)
	_ = b.round.team.registry.Engine.Do(func(p *pml.PML) { // a closed engine fails the next wait
		for i := range b.seats {
			if b.seats[i].asleep.Swap(0) != 0 {
				p.Note(int(b.ranks[i]), nil)
			}
		}
	})
}

// missing returns a member that has not stamped this step. It may do so at any moment.
func (b *board) missing() (peer int32, found bool) {
	for i := range b.seats {
		if b.seats[i].cells[b.steps%2].stamp.Load() != b.steps {
			return b.ranks[i], true
		}
	}
	return 0, false
}
