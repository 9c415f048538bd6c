package sm

import "github.com/gorun-mpi/mpi/internal/cpu"

// A writer is the sending side of a ring.
type writer struct {
	ring
	written   uint64
	reclaimed uint64 // frames known to be consumed
	spillEnd  int
	spillFree int
	holdings  []holding // by slot
	pool      *fragmentPool
	fragments int // held by frames in this ring
}

// A holding is what a frame keeps until the reader has consumed it.
type holding struct {
	spill    int32
	fragment int32
}

func newWriter(r ring, pool *fragmentPool) writer {
	return writer{ring: r, spillFree: len(r.spill), holdings: make([]holding, len(r.slots)), pool: pool}
}

// write adds a frame, unless there is no room. If fragment is one, the body is
// in it already. A later atomic load cannot pass the frame.
func (w *writer) write(header, body []byte, fragment int, flags stamp) bool {
	s := newStamp(len(header), len(body), fragment) | flags | sequence(w.written)
	if w.full() {
		if w.reclaim(); w.full() {
			return false
		}
	}
	slot := w.slot(w.written)
	held := holding{fragment: int32(fragment)}
	if s.inline() {
		copy(slot.bytes[copy(slot.bytes[:], header):], body)
	} else {
		headerRoom, bodyRoom := s.spilled()
		room, taken := w.takeSpill(headerRoom + bodyRoom)
		if taken < 0 {
			return false
		}
		held.spill = int32(taken)
		if bodyRoom > 0 {
			cpu.Copy(room[headerRoom:], body)
		}
		if headerRoom == 0 {
			room = slot.bytes[:]
		}
		copy(room, header)
	}
	w.holdings[w.written&uint64(len(w.holdings)-1)] = held
	w.written++
	cpu.Publish(&slot.stamp, uint64(s))
	return true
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
		held := w.holdings[w.reclaimed&uint64(len(w.holdings)-1)]
		w.spillFree += int(held.spill)
		if held.fragment != noFragment {
			w.pool.put(int(held.fragment))
			w.fragments--
		}
	}
}
