package sm

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A writer is the sending side of a ring.
type writer struct {
	ring
	written    uint64  // the position of the next frame
	reclaimed  uint64  // slots known to be consumed
	dirtyUntil uint64  // before this position, a slot may start with old payload
	lentBy     []int32 // by slot: the block that its frame has lent, plus one
	pool       *pool
	lent       int // of the pool's blocks, to this ring's reader
	given      int // likewise
	answered   int // given blocks that have come back with frames
}

func newWriter(r ring, pool *pool) writer {
	return writer{ring: r, lentBy: make([]int32, len(r.slots)), pool: pool}
}

// fits reports whether the slots before a position are known to be free.
func (w *writer) fits(next uint64) bool { return next-w.reclaimed <= uint64(len(w.slots)) }

// hasRoom reports whether there is room for a frame of n bytes.
func (w *writer) hasRoom(n int) bool {
	next := w.after(w.written, n)
	if !w.fits(next) {
		w.reclaim()
	}
	return w.fits(next)
}

// publish ends a frame whose body is in its place. A later atomic load cannot pass it.
func (w *writer) publish(s stamp, header []byte, n int) {
	at := w.written
	if w.written = w.after(at, n); n > cacheLine {
		w.dirtyUntil = w.written + uint64(len(w.slots))
	}
	w.clearNext()
	if len(header) > slotCapacity {
		copy(w.from(at)[stampBytes:], header)
	} else {
		w.slot(at).fill(0, header)
	}
	cpu.Publish(&w.slot(at).stamp, uint64(s|sequence(at)), &w.slot(w.written+lookahead).stamp)
}

// clearNext comes before a frame is published, since the reader will then poll the slot
// after it. If that starts with payload that looks like the next stamp, it spoils that.
func (w *writer) clearNext() {
	if w.written < w.dirtyUntil {
		w.clear()
	}
}

func (w *writer) clear() {
	if word := &w.slot(w.written).stamp; stamp(word.Load()).is(w.written) {
		word.Store(uint64(sequence(w.written - 1)))
	}
}

// lookahead is how many slots early the writer claims a cache line, so that in a
// burst it need not wait for each in turn.
const lookahead = 3

// fill copies src, which fits, to the given place in the slot. It saves a call,
// and reads a header as it was just written, by words: wider loads would have to
// wait for those stores to retire.
func (s *slot) fill(at int, src []byte) {
	to, from, n := unsafe.Add(unsafe.Pointer(&s.bytes), at), unsafe.Pointer(unsafe.SliceData(src)), len(src)
	for ; n >= 8; n -= 8 {
		*(*[8]byte)(unsafe.Add(to, n-8)) = *(*[8]byte)(unsafe.Add(from, n-8))
	}
	for ; n > 0; n-- {
		*(*byte)(unsafe.Add(to, n-1)) = src[n-1]
	}
}

// reclaim takes back what consumed frames held. It costs a cache miss, so it
// waits until something has run out.
func (w *writer) reclaim() {
	if consumed := w.control.consumed.Load(); consumed-w.reclaimed <= w.written-w.reclaimed {
		w.reclaimUpTo(consumed)
	}
}

func (w *writer) reclaimUpTo(position uint64) {
	for ; w.lent > 0 && w.reclaimed != position; w.reclaimed++ {
		if block := &w.lentBy[w.index(w.reclaimed)]; *block != 0 {
			w.pool.put(w, int(*block)-1)
			*block = 0
		}
	}
	w.reclaimed = position
}
