package sm

import (
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/mpool"
)

// A ring carries frames one way between two ranks. It lives in its reader's file.
//
//	| control | slot 0 | slot 1 | ... | spill area |
//
// Each frame takes one slot, which is one cache line: a stamp, then the header
// and body if they fit. So a short message costs one cache miss, and the reader
// polls the very line that will hold it. What does not fit goes in the spill
// area, in order, or in one of the writer's fragments. A slot's first word is
// never anything but a stamp, so old payload cannot pass for a new frame.
//
// Every shared word is accessed atomically, with release and acquire at the
// least. Where each side stores one word and then loads the other's, to make
// sure that one of them notices, both are sequentially consistent.
type ring struct {
	control *control
	slots   []slot
	spill   []byte
}

const (
	cacheLine    = 64
	slotCapacity = cacheLine - 8
)

// The reader's busy word has two cache lines to itself, because processors
// fetch lines in pairs. The flags rarely change, so reading them is free.
type control struct {
	consumed atomic.Uint64 // frames that the reader has finished with
	_        [2*cacheLine - 8]byte

	unwatched  atomic.Uint64 // the reader is not polling this ring: use the doorbell
	wantsRoom  atomic.Uint64 // the writer is going to sleep until consumed moves
	writerGone atomic.Uint64 // its fragments and regions are no longer to be trusted
	_          [cacheLine - 24]byte

	putting atomic.Uint64 // the writer is storing into one of the reader's regions
	_       [cacheLine - 8]byte
}

type slot struct {
	stamp atomic.Uint64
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
//	63         62       48     24       16         0
//	| streamed | fragment | body | header | sequence |
type stamp uint64

const (
	streamedBit stamp = 1 << 63

	maxQueueDepth = 1 << 15 // so that one lap's sequence numbers differ from the last's
	maxBody       = 1<<24 - 1
	maxFragments  = 1<<15 - 1
	noFragment    = -1
)

func newStamp(header, body, fragment int) stamp {
	return stamp(header)<<16 | stamp(body)<<24 | stamp(fragment+1)<<48
}

// sequence starts at 1, since new memory is zero.
func sequence(frame uint64) stamp { return stamp(uint16(frame + 1)) }

func (s stamp) is(frame uint64) bool { return stamp(uint16(s)) == sequence(frame) }
func (s stamp) header() int          { return int(uint8(s >> 16)) }
func (s stamp) body() int            { return int(s >> 24 & maxBody) }
func (s stamp) fragment() int        { return int(s>>48&maxFragments) - 1 }
func (s stamp) inline() bool         { return s.header()+s.body() <= slotCapacity }

// spilled returns the room that a frame's header and body take in the spill area.
func (s stamp) spilled() (header, body int) {
	if s.header() > slotCapacity {
		header = wholeLines(s.header())
	}
	if s.fragment() == noFragment {
		body = wholeLines(s.body())
	}
	return header, body
}

func wholeLines(n int) int { return (n + cacheLine - 1) &^ (cacheLine - 1) }

// spillAt returns where n bytes go if the last frame's ended at end. Both sides
// work this out, so it need not travel.
func (r *ring) spillAt(end, n int) int {
	if end+n > len(r.spill) {
		return 0
	}
	return end
}
