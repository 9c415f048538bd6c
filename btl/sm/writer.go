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
	spillEnd  int
	spillFree int
	holdings  []holding // by slot
	copier    copier
	pool      *fragmentPool
	fragments int // held by frames in this ring
}

// A holding is what a frame keeps until the reader has consumed it. That of a
// free slot is zero.
type holding struct {
	spill    int32
	fragment int32 // plus one
}

func newWriter(r ring, pool *fragmentPool) writer {
	return writer{ring: r, spillFree: len(r.spill), holdings: make([]holding, len(r.slots)), pool: pool}
}

// write adds a frame, unless there is no room. If fragment is one, the body is
// in it already. A later atomic load cannot pass the frame.
func (w *writer) write(header, body []byte, fragment int, flags stamp) bool {
	if w.full() {
		if w.reclaim(); w.full() {
			return false
		}
	}
	s := newStamp(len(header), len(body), fragment) | flags | sequence(w.written)
	if s.inline() {
		w.writeInline(header, body, flags)
		return true
	}
	headerRoom, bodyRoom := s.spilled()
	room, taken := w.takeSpill(headerRoom + bodyRoom)
	if taken < 0 {
		return false
	}
	if bodyRoom > 0 {
		w.copier.copy(room[headerRoom:], body)
	}
	slot := w.slot(w.written)
	if headerRoom == 0 {
		room = slot.bytes[:]
	}
	copy(room, header)
	w.holdings[w.written&uint64(len(w.holdings)-1)] = holding{int32(taken), int32(fragment + 1)}
	w.written++
	cpu.Publish(&slot.stamp, uint64(s), &w.slot(w.written+lookahead).stamp)
	return true
}

// lookahead is how many slots early the writer claims a cache line, so that in a
// burst it need not wait for each in turn.
const lookahead = 3

// writeInline adds a frame that fits in its slot, to a ring that is not full.
func (w *writer) writeInline(header, body []byte, flags stamp) {
	slot, s := w.slot(w.written), newStamp(len(header), len(body), noFragment)|flags|sequence(w.written)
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

// takeSpill returns n bytes, and how many it used up, counting any that it had
// to skip at the end; or -1.
func (w *writer) takeSpill(n int) (room []byte, taken int) {
	start := w.spillAt(w.spillEnd, n)
	taken = n
	if start != w.spillEnd {
		taken += len(w.spill) - w.spillEnd
	}
	if taken > w.spillFree {
		if w.reclaim(); taken > w.spillFree {
			return nil, -1
		}
	}
	w.spillFree -= taken
	w.spillEnd = start + n
	return w.spill[start:w.spillEnd], taken
}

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
		if held.fragment != 0 {
			w.pool.put(int(held.fragment) - 1)
			w.fragments--
		}
		*held = holding{}
	}
}
