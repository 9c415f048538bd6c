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
//
// The memory stays mapped for the life of the process, so a call that outlasts Finalize
// may still touch it.
type board struct {
	*schedule
	executor *executor
	header   *boardHeader
	seats    []seat
	blocks   []byte
	block    int // bytes in one
	slots    []byte
	slot     int // bytes in one
	ranks    []int32
	me       int
	crowded  bool // some member finds the host so; all agree on this

	// Planning counts ahead of the steps that have run. The two meet again when a call
	// ends, unless it fails, and then the board is never used again.
	plannedSteps uint64
	plannedSwaps uint64 // steps in which the pairs swap their blocks

	stamp uint64 // the number of the latest step that has begun to run
	own   inline // written here first, so that no reader takes the line in mid-write
	seen  int    // members whose stamps for this step have been seen
	armed bool   // this member has set its asleep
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
	stamp     cpu.Word
	label     pml.Label
	signature uint64
	sequence  int64
	inline    inline
	_         [cacheLine]byte
}

// An inline is the short data in a cell.
type inline [inlineBytes / 8]uint64

func (in *inline) bytes() []byte { return (*[inlineBytes]byte)(unsafe.Pointer(in))[:] }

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

func newBoard(x *executor, g *group, memory []byte, crowded bool) *board {
	n := g.size()
	b := &board{
		schedule: &x.schedule, executor: x, crowded: crowded,
		ranks: g.ranks, me: g.me, slot: slotBytes(n),
		header: (*boardHeader)(unsafe.Pointer(&memory[0])),
		seats:  unsafe.Slice((*seat)(unsafe.Pointer(&memory[unsafe.Sizeof(boardHeader{})])), n),
		blocks: memory[blocksAt(n):], block: blockBytes(n),
		slots: memory[len(memory)-2*n*slotBytes(n):],
	}
	return b
}

// cell returns the one that a member stamps for a step. A pair's cells have one reader
// each, so they travel as blocks do: a member writes to the one that it has just read.
func (b *board) cell(member int, step uint64) *cell {
	if len(b.seats) == 2 {
		return &b.seats[(uint64(member)+step)%2].cells[0]
	}
	return &b.seats[member].cells[step%2]
}

// space returns where a member puts n bytes for a step.
func (b *board) space(member int, step uint64, n int) []byte {
	switch {
	case n > inlineBytes:
		return b.slots[(int(step%2)*len(b.seats)+member)*b.slot:][:n]
	case member == b.me:
		return b.own.bytes()[:n]
	}
	return b.cell(member, step).inline.bytes()[:n]
}

// next is this member's space for the coming step, and posted a member's for the last.
func (b *board) next(n int) []byte           { return b.space(b.me, b.plannedSteps+1, n) }
func (b *board) posted(member, n int) []byte { return b.space(member, b.plannedSteps, n) }

// blockFor returns the block that this member holds for another: it has what that
// one wrote for the last swap, and takes what this one writes for the next.
func (b *board) blockFor(member int) []byte {
	row, column := b.me, member
	if b.plannedSwaps%2 == 1 {
		row, column = column, row
	}
	return b.blocks[(row*len(b.seats)+column)*b.block:][:b.block]
}

// step plans a wait for every member to come, after which each may read what the others posted.
func (b *board) step() {
	b.plannedSteps++
	b.add(stepBoard, 0)
}

// swap plans a step after which each member holds the blocks that were written for it.
func (b *board) swap() {
	b.plannedSwaps++
	b.step()
}

// post fills and stamps this member's cell for its next step. It copies in words, as they
// were written: a wider load would wait for those stores to reach the cache.
func (b *board) post(wire *pml.Type, sequence int32) {
	b.stamp++
	b.seen = 0
	c := b.cell(b.me, b.stamp)
	c.label[0], c.label[1], c.signature, c.sequence = wire.Label[0], wire.Label[1], wire.Signature, int64(sequence)
	c.inline[0], c.inline[1], c.inline[2] = b.own[0], b.own[1], b.own[2]
	cpu.Publish(&c.stamp, b.stamp, &c.stamp)
}

// complete reports whether all the members have stamped this step.
func (b *board) complete() bool {
	for b.seen < len(b.seats) && (b.seen == b.me || b.cell(b.seen, b.stamp).stamp.Load() == b.stamp) {
		b.seen++
	}
	return b.seen == len(b.seats)
}

// missing returns a member that has not stamped this step. It may do so at any moment.
func (b *board) missing() (peer int32, found bool) {
	for i := range b.seats {
		if i != b.me && b.cell(i, b.stamp).stamp.Load() != b.stamp {
			return b.ranks[i], true
		}
	}
	return 0, false
}
