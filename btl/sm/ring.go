package sm

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A ring carries frames one way between two ranks. It lives in its reader's file.
//
//	| control | slot 0 | slot 1 | ... | last slot | overrun |
//
// A slot is one cache line. A frame starts with a stamp, and its header and body follow in
// the same slot if they fit. So a short message costs one cache miss, and the reader polls
// the very line that will hold it. Otherwise the frame takes the next slots too, or its body
// goes in a block. One that passes the last slot runs on, and the next starts at slot 0.
//
// Both sides count slots, and a stamp has that count in it. So the stamp of an earlier lap
// cannot pass for a new frame; nor can its payload, which the writer sees to.
//
// Every word that is polled is accessed atomically, with release and acquire at the
// least. Where each side stores one word and then loads the other's, to make
// sure that one of them notices, both are sequentially consistent.
type ring struct {
	control *control
	slots   []slot
	bytes   []byte // the slots and the overrun
}

const (
	cacheLine    = 64
	stampBytes   = 8
	slotCapacity = cacheLine - stampBytes
)

// The reader's busy word has two cache lines to itself, because processors
// fetch lines in pairs. The flags rarely change, so reading them is free.
type control struct {
	consumed cpu.Word // slots that the reader has finished with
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
		bytes:   slots[:layout.QueueDepth*cacheLine+layout.RingData],
	}
}

// A position is a count of slots.
func (r *ring) index(position uint64) int  { return int(position) & (len(r.slots) - 1) }
func (r *ring) slot(position uint64) *slot { return &r.slots[r.index(position)] }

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
func sequence(position uint64) stamp { return stamp(uint16(position + 1)) }

func (s stamp) is(position uint64) bool { return uint16(s) == uint16(position+1) }
func (s stamp) header() int             { return int(uint8(s >> 16)) }
func (s stamp) body() int               { return int(s >> 24 & maxBody) }
func (s stamp) block() int              { return int(s >> 48 & (maxBlocks - 1)) }
func (s stamp) terms() terms            { return terms(s >> 61 & 3) }
func (s stamp) inline() bool            { return s.header()+s.body() <= slotCapacity }

// plain reports whether a frame was given to Send, and has no block.
func (s stamp) plain() bool { return s>>48 == 0 && s.header() > 0 }

// extent returns where a frame's body starts and where the frame ends, from its stamp on.
// A body that needs more slots starts a line, so that the first is written all at once.
func (s stamp) extent() (body, end int) {
	if body = stampBytes + s.header(); s.terms() != noBlock {
		return body, body
	}
	if !s.inline() {
		body = wholeLines(body)
	}
	return body, body + s.body()
}

func wholeLines(n int) int { return (n + cacheLine - 1) &^ (cacheLine - 1) }

// after returns the position that follows a frame of n bytes.
func (r *ring) after(position uint64, n int) uint64 {
	return position + uint64(min(wholeLines(n)/cacheLine, len(r.slots)-r.index(position)))
}

// from returns the memory for the frame at a position.
func (r *ring) from(position uint64) []byte { return r.bytes[r.index(position)*cacheLine:] }
