package sm

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A writer is the sending side of a ring.
type writer struct {
	ring
	written   uint64
	reclaimed uint64 // frames known to be consumed
	spillFree int
	holdings  []holding // by slot
	pool      *pool
	lent      int // of the pool's blocks, to this ring's reader
	given     int // likewise
	answered  int // given blocks that have come back with frames
}

// A holding is what a frame keeps until the reader has consumed it. That of a
// free slot is zero.
type holding struct {
	spill int32
	lent  int32 // a block's number, plus one
}

func newWriter(r ring, pool *pool) writer {
	return writer{ring: r, spillFree: len(r.spill), holdings: make([]holding, len(r.slots)), pool: pool}
}

// hasRoom reports whether there is a slot, and n bytes in the spill area.
func (w *writer) hasRoom(n int) bool {
	if w.full() || w.spillCost(n) > w.spillFree {
		w.reclaim()
	}
	return !w.full() && w.spillCost(n) <= w.spillFree
}

// spillCost counts the bytes that n more would skip at the end of the area.
func (w *writer) spillCost(n int) int {
	if w.spillAt(n) != w.spillEnd {
		return n + len(w.spill) - w.spillEnd
	}
	return n
}

// start takes the room for a frame, which there is, and returns where its body goes
// if not in a block. It does all that it can ahead of publish: the slot's cache line
// and the body's are fetched together only if few stores lie between.
func (w *writer) start(s stamp, header []byte) (body []byte) {
	held, spilled := &w.holdings[w.written&uint64(len(w.holdings)-1)], s.spilled()
	if held.spill = int32(w.spillCost(spilled)); s.terms() == lent {
		held.lent = int32(s.block() + 1)
	}
	w.spillFree -= int(held.spill)
	room, body := w.parts(s, w.written)
	if w.skipSpill(spilled); len(header) > slotCapacity {
		copy(room, header)
	}
	return body
}

// publish ends a frame whose body is in its place. A later atomic load cannot pass it.
func (w *writer) publish(s stamp, header []byte) {
	slot, next := w.slot(w.written), w.slot(w.written+1+lookahead)
	if len(header) <= slotCapacity {
		slot.fill(0, header)
	}
	cpu.Publish(&slot.stamp, uint64(s|sequence(w.written)), &next.stamp)
	w.written++
}

// lookahead is how many slots early the writer claims a cache line, so that in a
// burst it need not wait for each in turn.
const lookahead = 3

// writeInline adds a frame that fits in its slot, to a ring that is not full.
func (w *writer) writeInline(header, body []byte) {
	slot, s := w.slot(w.written), newStamp(len(header), len(body))|sequence(w.written)
	w.written++
	next := &w.slot(w.written + lookahead).stamp
	slot.fill(0, header)
	slot.fill(len(header), body)
	cpu.Publish(&slot.stamp, uint64(s), next)
}

// fill copies src, which fits, to the given place in the slot. It saves a call,
// and reads a header as it was just written, by words: wider loads would have to
// wait for those stores to retire.
func (s *slot) fill(at int, src []byte) {
	to, from, i := unsafe.Pointer(&s.bytes), unsafe.Pointer(unsafe.SliceData(src)), 0
	for ; i+8 <= len(src); i += 8 {
		*(*[8]byte)(unsafe.Add(to, at+i)) = *(*[8]byte)(unsafe.Add(from, i))
	}
	for ; i < len(src); i++ {
		s.bytes[at+i] = src[i]
	}
}

func (w *writer) full() bool { return w.written-w.reclaimed == uint64(len(w.slots)) }

// reclaim takes back what consumed frames held. It costs a cache miss, so it
// waits until something has run out.
func (w *writer) reclaim() {
	if consumed := w.control.consumed.Load(); consumed-w.reclaimed <= w.written-w.reclaimed {
		w.reclaimUpTo(consumed)
	}
}

func (w *writer) reclaimUpTo(frame uint64) {
	for ; w.reclaimed != frame; w.reclaimed++ {
		held := &w.holdings[w.reclaimed&uint64(len(w.holdings)-1)]
		w.spillFree += int(held.spill)
		if held.lent != 0 {
			w.pool.put(w, int(held.lent)-1)
		}
		*held = holding{}
	}
}
