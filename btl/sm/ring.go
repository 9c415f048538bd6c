package sm

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A ring is a queue of frames from one rank, its writer, to another, its reader. It lies in the
// reader's file.
//
//	| control | slot 0 | slot 1 | ... | last slot | overrun |
//
// A slot is one cache line. A frame starts at a slot, with a [stamp], and takes one of three forms:
//
//	inline       | stamp header body |
//	in the ring  | stamp header      | body ...          | ...               |
//	in a block   | stamp header      |      and the stamp has the block's number
//
// A long header goes on into the next slots. An inline frame costs its reader one cache miss, since
// the reader polls the very line that will hold it. A frame never wraps around: if it passes the
// last slot it runs on into the overrun, and the next frame starts at slot 0.
//
// Each side keeps a position, the count of slots that it has passed since the ring was made. The
// writer stores a frame's stamp last, with a sequence number made from the position. The reader
// knows that a frame has arrived when the slot at its own position has the matching number. So a
// stamp from an earlier lap cannot pass for a new frame. Payload from an earlier lap could, and
// [writer.guardNextSlot] prevents that.
//
// The reader gives slots back by storing its position in control.consumed.
//
// Every word that is polled is accessed atomically, with at least release and acquire ordering. The
// handshakes in wake.go need more: their accesses are sequentially consistent.
type ring struct {
	control *control
	slots   []slot
	bytes   []byte // the slots and the overrun
}

const (
	cacheLine    = 64
	stampBytes   = 8
	slotCapacity = cacheLine - stampBytes // for the header and body of an inline frame
)

// A control holds the words that a ring's two sides share, apart from the slots.
//
// consumed changes often, and has two cache lines to itself because processors fetch lines in
// pairs. The three flags on the next line rarely change, so reading them costs no cache miss.
type control struct {
	consumed cpu.Word // slots that the reader has finished with
	_        [2*cacheLine - 8]byte

	unpolled     cpu.Word // the reader has stopped polling this ring: ring its doorbell
	wantsRoom    cpu.Word // the writer may sleep until consumed moves: wake it
	writerClosed cpu.Word // the writer has hung up, and withdrawn its registered regions
	_            [cacheLine - 24]byte

	putting cpu.Word // the writer is inside a Put to one of the reader's regions
	spares  spareSet // the reader's blocks that the writer may fill
}

// A slot is one cache line of a ring. Its first word is a stamp only if a frame starts there.
type slot struct {
	stamp cpu.Word
	bytes [slotCapacity]byte
}

// ringIn returns the ring at the start of memory, which must be aligned to a cache line. Memory
// that is all zero is an empty ring.
func ringIn(memory []byte, layout mpool.Layout) ring {
	slots := memory[unsafe.Sizeof(control{}):]
	return ring{
		control: (*control)(unsafe.Pointer(&memory[0])),
		slots:   unsafe.Slice((*slot)(unsafe.Pointer(&slots[0])), layout.QueueDepth),
		bytes:   slots[:layout.QueueDepth*cacheLine+layout.RingData],
	}
}

// index returns the number of the slot at a position. The number of slots is a power of two.
func (r *ring) index(position uint64) int { return int(position) & (len(r.slots) - 1) }

// slot returns the slot at a position.
func (r *ring) slot(position uint64) *slot { return &r.slots[r.index(position)] }

// A stamp is the first word of a frame. It describes the frame, and storing it publishes the frame.
// The diagram gives the highest bit of each field.
//
//	63         62     60      47     23       15         0
//	| streamed | mode | block | body | header | sequence |
//
// mode is a [blockMode] and block is a block's number. body and header are lengths in bytes. A
// frame's stamp is never zero, since its header is never empty.
type stamp uint64

const (
	streamedBit stamp = 1 << 63 // the frame was given to Stream, so it goes to Handler.Place

	maxQueueDepth = 1 << 15 // so that one lap's sequence numbers differ from the last's
	maxBody       = 1<<24 - 1
	maxBlocks     = 1 << 13
)

// newStamp returns the part of a stamp that gives the lengths of the header and the body.
func newStamp(header, body int) stamp { return stamp(header)<<16 | stamp(body)<<24 }

// blockStamp returns the part of a stamp that names a block.
func blockStamp(mode blockMode, block int) stamp { return stamp(mode)<<61 | stamp(block)<<48 }

// sequence returns the part of a stamp that ties it to a position. The numbers start at 1, since
// new memory is zero.
func sequence(position uint64) stamp { return stamp(uint16(position + 1)) }

// isAt reports whether s has the sequence number of a frame at position.
func (s stamp) isAt(position uint64) bool { return uint16(s) == uint16(position+1) }

// header, body, block and mode return the fields of the same names.
func (s stamp) header() int     { return int(uint8(s >> 16)) }
func (s stamp) body() int       { return int(s >> 24 & maxBody) }
func (s stamp) block() int      { return int(s >> 48 & (maxBlocks - 1)) }
func (s stamp) mode() blockMode { return blockMode(s >> 61 & 3) }

// inline reports whether the header and the body fit in the stamp's own slot.
func (s stamp) inline() bool { return s.header()+s.body() <= slotCapacity }

// plain reports whether a frame is neither streamed nor in a block, and has a header.
func (s stamp) plain() bool { return s>>48 == 0 && s.header() > 0 }

// extent returns where a frame's body starts and where the frame ends in the ring, in bytes from
// the start of its stamp. A body in a block takes no room there. A body that is not inline starts
// on a new cache line, so that the line which the reader polls is written all at once.
func (s stamp) extent() (body, end int) {
	body = stampBytes + s.header()
	if s.mode() != noBlock {
		return body, body
	}
	if !s.inline() {
		body = wholeLines(body)
	}
	return body, body + s.body()
}

// wholeLines rounds n up to a whole number of cache lines.
func wholeLines(n int) int { return (n + cacheLine - 1) &^ (cacheLine - 1) }

// after returns the position of the frame that follows one of n bytes at position. The part of a
// frame that lies in the overrun counts for no slots.
func (r *ring) after(position uint64, n int) uint64 {
	return position + uint64(min(wholeLines(n)/cacheLine, len(r.slots)-r.index(position)))
}

// frameBytes returns the ring's memory from the slot at position to the end of the overrun.
func (r *ring) frameBytes(position uint64) []byte { return r.bytes[r.index(position)*cacheLine:] }
