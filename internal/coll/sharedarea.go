package coll

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/pml"
)

// A sharedArea is one member's view of the memory through which a communicator's ranks on one host
// run collectives without messages. The memory lies in the heap of their leader, member 0:
//
//	| header | a memberControl for each member | two blocks for each pair | two slots for each member |
//
// The members move through numbered phases, each of which ends in a barrier. In a phase a member
// writes its data, stores the phase's number in its cell, and waits until every member's cell has
// that number. It may then read what the others wrote. Each rank has to be scheduled only once for
// a phase, where a tree of messages needs log n rounds.
//
// Data for all members goes in the writer's slot, where it is written once, or if it is very short
// in the writer's cell. Odd and even phases use different cells and slots, so one barrier in each
// phase is enough: a member that is writing for phase k+2 has seen everybody arrive in phase k+1, so
// nobody is still reading the data of phase k.
//
// Data for one member goes in one of that pair's two blocks. Each side holds one block, and the two
// swap them at a barrier, as btl/sm does with its blocks. So a member next writes to the block that
// it has just read, which lies in its own cache and which the other member has finished with.
//
// The cells' phase numbers and the flags for sleeping change at any moment, so a decision must load
// such a word only once. All else that a member reads stays unchanged until that member arrives at
// its next barrier.
//
// The memory stays mapped for the life of the process, so a call that outlasts Finalize may still
// touch it.
//
// Most methods are for planning: they return parts of the memory, and append steps. The exceptions
// are arrive, allArrived, firstMissing and those in sharedarea_barrier.go, which the steps call.
type sharedArea struct {
	*schedule
	executor       *executor
	header         *areaHeader
	controls       []memberControl // one for each member
	blocks         []byte
	blockBytes     int // the length of one block; zero if the group is too large to have any
	slots          []byte
	slotBytes      int     // the length of one slot
	ranks          []int32 // the members, as ranks of the job
	me             int
	oversubscribed bool // some member found the host so during setup; the same on all members

	// Planning counts ahead of the steps that have run. The counts meet again when a call ends,
	// unless the call fails, and then the area is never used again.
	plannedPhases uint64
	plannedSwaps  uint64 // how many of the planned phases end in a swap of blocks

	phase uint64 // the latest phase at whose barrier this member has arrived
	// staged is where this member writes its inline data. It is copied to the cell on arrival, so
	// that no member that polls the cell takes the cache line away between two writes.
	staged  inlineData
	arrived int  // the members below this number are known to have arrived in this phase
	armed   bool // this member has set its asleep flag
}

const (
	cacheLine   = 64
	inlineBytes = 24 // the most data that fits in a cell
)

// An areaHeader is the start of a shared area.
type areaHeader struct {
	anyAsleep cpu.Word // nonzero if some member's asleep flag may be set
	_         [2*cacheLine - 8]byte
}

// A memberControl holds the words with which one member synchronizes with the others.
type memberControl struct {
	cells  [2]cell  // for even and odd phases
	asleep cpu.Word // set by the member before it sleeps; another member that clears it must wake it
	_      [2*cacheLine - 8]byte
}

// A cell is the cache line in which a member announces its arrival at a barrier. The line also says
// which call the member is in, so that the others can detect a mismatch, and carries very short
// data. A line of padding follows, since processors fetch lines in pairs.
type cell struct {
	phase     cpu.Word // written last
	label     pml.Label
	signature uint64
	sequence  int64
	inline    inlineData
	_         [cacheLine]byte
}

// inlineData is the data that travels in a cell.
type inlineData [inlineBytes / 8]uint64

func (d *inlineData) bytes() []byte { return (*[inlineBytes]byte)(unsafe.Pointer(d))[:] }

// maxMembersWithLongSlots is the largest group whose slots are long enough to be worth using for
// data that takes several phases.
const maxMembersWithLongSlots = 16

// slotBytesFor returns the length of a slot in an area for that many members.
func slotBytesFor(members int) int {
	if members <= maxMembersWithLongSlots {
		return min(128<<10, 1<<20/members&^(cacheLine-1))
	}
	return max(256<<10/members&^(cacheLine-1), cacheLine)
}

// blockBytesFor returns the length of a block in an area for that many members. It is a whole number
// of cache lines if there is room for one, and in any case keeps blocks aligned for any element. It
// is zero for a very large group.
func blockBytesFor(members int) int {
	n := 2 * slotBytesFor(members) / members
	if n > cacheLine {
		return n &^ (cacheLine - 1)
	}
	return n &^ 7
}

// blocksOffset returns where the blocks start in an area for that many members.
func blocksOffset(members int) int {
	return int(unsafe.Sizeof(areaHeader{})) + members*int(unsafe.Sizeof(memberControl{}))
}

// areaBytes returns the length of an area for that many members. The blocks get as much room as the
// slots.
func areaBytes(members int) int {
	return blocksOffset(members) + 2*2*members*slotBytesFor(members)
}

// newSharedArea returns this rank's view of memory, which is the area of the members of g.
func newSharedArea(x *executor, g *group, memory []byte, oversubscribed bool) *sharedArea {
	n := g.size()
	return &sharedArea{
		schedule: &x.schedule, executor: x, oversubscribed: oversubscribed,
		ranks: g.ranks, me: g.me, slotBytes: slotBytesFor(n),
		header:   (*areaHeader)(unsafe.Pointer(&memory[0])),
		controls: unsafe.Slice((*memberControl)(unsafe.Pointer(&memory[unsafe.Sizeof(areaHeader{})])), n),
		blocks:   memory[blocksOffset(n):], blockBytes: blockBytesFor(n),
		slots: memory[len(memory)-2*n*slotBytesFor(n):],
	}
}

// cell returns the cell that a member writes in a phase. With two members each cell has only one
// reader, so they swap cells as they do blocks: a member writes to the cell that it has just read.
func (a *sharedArea) cell(member int, phase uint64) *cell {
	if len(a.controls) == 2 {
		return &a.controls[(uint64(member)+phase)%2].cells[0]
	}
	return &a.controls[member].cells[phase%2]
}

// payload returns where the n bytes lie that a member writes for all in a phase: in its cell if they
// fit, and otherwise in its slot. N must be at most slotBytes.
func (a *sharedArea) payload(member int, phase uint64, n int) []byte {
	switch {
	case n > inlineBytes:
		return a.slots[(int(phase%2)*len(a.controls)+member)*a.slotBytes:][:n]
	case member == a.me:
		return a.staged.bytes()[:n]
	}
	return a.cell(member, phase).inline.bytes()[:n]
}

// outgoing returns where this member must put n bytes for the others to read after the next barrier.
func (a *sharedArea) outgoing(n int) []byte { return a.payload(a.me, a.plannedPhases+1, n) }

// published returns the bytes that a member put in its outgoing(n), with the same n, before the last
// barrier. They are valid until the next barrier, but this member's own only until it writes to
// outgoing again.
func (a *sharedArea) published(member, n int) []byte { return a.payload(member, a.plannedPhases, n) }

// allSlots returns all the members' slots for a phase as one buffer, for a phase with one writer.
func (a *sharedArea) allSlots(phase uint64) []byte { return a.slots[int(phase%2)*len(a.slots)/2:] }

// blockFor returns the block that this member holds for another. It contains what the other member
// wrote before the last swapBlocks, and takes what this member has for it at the next.
func (a *sharedArea) blockFor(member int) []byte {
	row, column := a.me, member
	if a.plannedSwaps%2 == 1 {
		row, column = column, row
	}
	return a.blocks[(row*len(a.controls)+column)*a.blockBytes:][:a.blockBytes]
}

// barrier appends a step that ends a phase: it waits until every member has arrived. All members
// must plan the same sequence of barrier and swapBlocks, and no round of messages may be open.
func (a *sharedArea) barrier() {
	a.plannedPhases++
	a.add(stepAreaBarrier, 0)
}

// swapBlocks appends a barrier after which each member holds the blocks that were written for it.
func (a *sharedArea) swapBlocks() {
	a.plannedSwaps++
	a.barrier()
}

// arrive fills in this member's cell for its next phase, and publishes it. It copies word by word,
// as the values were written, since a wider load would wait for those stores to reach the cache.
func (a *sharedArea) arrive(messageType *pml.Type, sequence int32) {
	a.phase++
	a.arrived = 0
	c := a.cell(a.me, a.phase)
	// One assignment loads all four values first, so the stores to the polled line come together.
	c.label[0], c.label[1], c.signature, c.sequence = messageType.Label[0], messageType.Label[1], messageType.Signature, int64(sequence)
	c.inline[0], c.inline[1], c.inline[2] = a.staged[0], a.staged[1], a.staged[2]
	cpu.Publish(&c.phase, a.phase, &c.phase)
}

// allArrived reports whether every member has arrived in this phase. It remembers how far it got in
// a.arrived, so that polling reads only the cell of the first member that is missing.
func (a *sharedArea) allArrived() bool {
	for a.arrived < len(a.controls) && (a.arrived == a.me || a.cell(a.arrived, a.phase).phase.Load() == a.phase) {
		a.arrived++
	}
	return a.arrived == len(a.controls)
}

// firstMissing returns a member that has not arrived in this phase, as a rank of the job. The member
// may arrive at any moment.
func (a *sharedArea) firstMissing() (peer int32, found bool) {
	for i := range a.controls {
		if i != a.me && a.cell(i, a.phase).phase.Load() != a.phase {
			return a.ranks[i], true
		}
	}
	return 0, false
}
