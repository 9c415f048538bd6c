package sm

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A writer is the sending end of a ring. Apart from the ring itself, its state is private to the
// sending rank.
type writer struct {
	ring
	written    uint64  // the position of the next frame
	reclaimed  uint64  // the slots before this position are known to be consumed
	staleUntil uint64  // before this position, a slot may start with old payload
	lentBlocks []int32 // by slot: 1 + the block lent by the frame that starts there, or 0
	pool       *pool   // the sending rank's
	lent       int     // how many of the pool's blocks are lent to the reader
	given      int     // how many of the pool's blocks are given to the reader
	returns    int     // how many times the reader has returned a given block with a frame
}

func newWriter(r ring, pool *pool) writer {
	return writer{ring: r, lentBlocks: make([]int32, len(r.slots)), pool: pool}
}

// fits reports whether the slots from written up to the position next are known to be free.
func (w *writer) fits(next uint64) bool { return next-w.reclaimed <= uint64(len(w.slots)) }

// makeRoom reclaims consumed slots if a frame of n bytes needs them, and reports whether it fits.
func (w *writer) makeRoom(n int) bool {
	next := w.after(w.written, n)
	if !w.fits(next) {
		w.reclaim()
	}
	return w.fits(next)
}

// publish writes the header and then the stamp of the next frame, which makes the frame visible to
// the reader. The frame takes n bytes of the ring, and its body must be in place already. No later
// atomic load can pass the store of the stamp; the handshakes in wake.go rely on that.
func (w *writer) publish(s stamp, header []byte, n int) {
	at := w.written
	w.written = w.after(at, n)
	if n > cacheLine {
		w.staleUntil = w.written + uint64(len(w.slots))
	}
	w.guardNextSlot()
	if len(header) > slotCapacity {
		copy(w.frameBytes(at)[stampBytes:], header)
	} else {
		w.slot(at).fill(0, header)
	}
	cpu.Publish(&w.slot(at).stamp, uint64(s|sequence(at)), &w.slot(w.written+lookahead).stamp)
}

// guardNextSlot makes sure that the slot at written does not look like a frame. It must be called
// before the frame ahead of that slot is published, because the reader polls the slot next. The
// slot can hold old payload only for one lap after a frame that took several slots.
func (w *writer) guardNextSlot() {
	if w.written < w.staleUntil {
		w.eraseFalseStamp()
	}
}

// eraseFalseStamp overwrites the first word of the slot at written if it happens to have the
// sequence number that the reader expects there. If the ring is full, the slot starts an unread
// frame, whose stamp is a lap old and so is left alone.
func (w *writer) eraseFalseStamp() {
	if word := &w.slot(w.written).stamp; stamp(word.Load()).isAt(w.written) {
		word.Store(uint64(sequence(w.written - 1)))
	}
}

// lookahead is how many slots ahead the writer prefetches cache lines for writing, so that in a
// burst it need not wait for each line in turn.
const lookahead = 3

// fill copies src to offset at of the slot's bytes; the caller has checked that it fits. Unlike the
// built-in copy it makes no call, and it loads by words, which is how a header has just been
// written. Wider loads would have to wait for those stores to retire.
func (s *slot) fill(at int, src []byte) {
	to, from := unsafe.Add(unsafe.Pointer(&s.bytes), at), unsafe.Pointer(unsafe.SliceData(src))
	n := len(src)
	for ; n >= 8; n -= 8 {
		*(*[8]byte)(unsafe.Add(to, n-8)) = *(*[8]byte)(unsafe.Add(from, n-8))
	}
	for ; n > 0; n-- {
		*(*byte)(unsafe.Add(to, n-1)) = src[n-1]
	}
}

// reclaim takes back the slots that the reader has consumed, and frees the blocks that their frames
// had lent. It ignores a count that runs backwards or past written, since that comes from the peer.
// Loading the count costs a cache miss, so callers seldom reclaim before something has run out.
func (w *writer) reclaim() {
	if consumed := w.control.consumed.Load(); consumed-w.reclaimed <= w.written-w.reclaimed {
		w.reclaimUpTo(consumed)
	}
}

// reclaimUpTo takes back the slots before position, and frees the blocks that their frames had
// lent.
func (w *writer) reclaimUpTo(position uint64) {
	for ; w.lent > 0 && w.reclaimed != position; w.reclaimed++ {
		if block := &w.lentBlocks[w.index(w.reclaimed)]; *block != 0 {
			w.pool.free(w, int(*block)-1)
			*block = 0
		}
	}
	w.reclaimed = position
}
