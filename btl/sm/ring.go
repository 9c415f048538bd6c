package sm

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A ring carries frames one way between two ranks. It lives in its reader's file.
//
//	| control | slot 0 | slot 1 | ... | spill area |
//
// Each frame takes one slot, which is one cache line: a stamp, then the header
// and body if they fit. So a short message costs one cache miss, and the reader
// polls the very line that will hold it. What does not fit goes in the spill
// area, in order, or in a block. A slot's first word is
// never anything but a stamp, so old payload cannot pass for a new frame.
//
// Every shared word is accessed atomically, with release and acquire at the
// least. Where each side stores one word and then loads the other's, to make
// sure that one of them notices, both are sequentially consistent.
type ring struct {
	control *control
	slots   []slot
	spill   []byte

	spillEnd int // of the last frame that this side has written or read
}

const (
	cacheLine    = 64
	slotCapacity = cacheLine - 8
)

// The reader's busy word has two cache lines to itself, because processors
// fetch lines in pairs. The flags rarely change, so reading them is free.
type control struct {
	consumed cpu.Word // frames that the reader has finished with
	_        [2*cacheLine - 8]byte

	unwatched  cpu.Word // the reader is not polling this ring: use the doorbell
	wantsRoom  cpu.Word // the writer is going to sleep until consumed moves
	writerGone cpu.Word // its regions are no longer to be trusted
	_          [cacheLine - 24]byte

	putting cpu.Word // the writer is storing into one of the reader's regions
	spares  spareSet // the reader's blocks that the writer may fill
}

type slot struct {
	stamp cpu.Word
	bytes [slotCapacity]byte
}

// ringIn takes memory that is zero and aligned to a cache line.
func ringIn(memory []byte, layout mpool.Layout) ring {
	slots := memory[unsafe.Sizeof(control{}):]
	return ring{
		control: (*control)(unsafe.Pointer(&memory[0])),
		slots:   unsafe.Slice((*slot)(unsafe.Pointer(&slots[0])), layout.QueueDepth),
		spill:   slots[layout.QueueDepth*cacheLine:][:layout.RingData],
	}
}

func (r *ring) slot(frame uint64) *slot { return &r.slots[frame&uint64(len(r.slots)-1)] }

// A stamp describes a frame, and by its sequence number says that it is there.
//
//	63         62      60      47     23       15         0
//	| streamed | terms | block | body | header | sequence |
type stamp uint64

const (
	streamedBit stamp = 1 << 63

	maxQueueDepth = 1 << 15 // so that one lap's sequence numbers differ from the last's
	maxBody       = 1<<24 - 1
	maxBlocks     = 1 << 13
)

func newStamp(header, body int) stamp     { return stamp(header)<<16 | stamp(body)<<24 }
func blockStamp(t terms, block int) stamp { return stamp(t)<<61 | stamp(block)<<48 }

// sequence starts at 1, since new memory is zero.
func sequence(frame uint64) stamp { return stamp(uint16(frame + 1)) }

func (s stamp) is(frame uint64) bool { return stamp(uint16(s)) == sequence(frame) }
func (s stamp) header() int          { return int(uint8(s >> 16)) }
func (s stamp) body() int            { return int(s >> 24 & maxBody) }
func (s stamp) block() int           { return int(s >> 48 & (maxBlocks - 1)) }
func (s stamp) terms() terms         { return terms(s >> 61 & 3) }
func (s stamp) inline() bool         { return s.header()+s.body() <= slotCapacity }

// plain reports whether a frame was given to Send, is all in its slot, and so needs
// no further check.
func (s stamp) plain() bool { return s>>48 == 0 && s.header() > 0 && s.inline() }

// spilled returns the room that a frame takes in the spill area.
func (s stamp) spilled() int {
	if s.inline() || s.terms() != noBlock {
		return spillFor(s.header(), 0)
	}
	return spillFor(s.header(), s.body())
}

func spillFor(header, body int) int {
	if header > slotCapacity {
		return wholeLines(header) + wholeLines(body)
	}
	return wholeLines(body)
}

func wholeLines(n int) int { return (n + cacheLine - 1) &^ (cacheLine - 1) }

// spillAt returns where the next frame's n bytes go. Both sides work this out, so
// it need not travel.
func (r *ring) spillAt(n int) int {
	if r.spillEnd+n > len(r.spill) {
		return 0
	}
	return r.spillEnd
}

// skipSpill moves past the next frame's n bytes.
func (r *ring) skipSpill(n int) { r.spillEnd = r.spillAt(n) + n }

// parts returns where the next frame, which has that number, has its header and
// its body. The body is nil if it is in a block.
func (r *ring) parts(s stamp, frame uint64) (header, body []byte) {
	header = r.slot(frame).bytes[:]
	if s.inline() {
		return header[:s.header()], header[s.header():][:s.body()]
	}
	body = r.spill[r.spillAt(s.spilled()):]
	if s.header() > slotCapacity {
		header, body = body, body[wholeLines(s.header()):]
	}
	if s.terms() != noBlock {
		return header[:s.header()], nil
	}
	return header[:s.header()], body[:s.body()]
}
