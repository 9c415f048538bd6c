package sm

import (
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A frame is delivered whole, so on its own a long one would be written, and
// only then read. To overlap the two, the writer puts previews in the ring as it
// goes: stamps with no header, which say how much of a fragment is filled. An
// idle reader pulls that much into its cache. Previews are only hints.
const previewStep = 8 << 10

func (s stamp) isPreview() bool { return s.header() == 0 && !s.inline() }

// fillWithPreviews leaves room in the ring for the frame itself.
func (w *writer) fillWithPreviews(fragment int, body []byte) {
	room, filled := w.pool.at(fragment), 0
	for step := previewStep; filled+step+previewStep <= len(body); step = 2 * previewStep {
		if w.written+1-w.reclaimed >= uint64(len(w.slots)) {
			break
		}
		w.copier.copy(room[filled:], body[filled:filled+step])
		filled += step
		slot, s := w.slot(w.written), newStamp(0, filled, fragment)|sequence(w.written)
		w.written++
		cpu.Release(&slot.stamp, uint64(s))
	}
	w.copier.copy(room[filled:], body[filled:])
}

// preview moves past a preview, and acts on it unless its frame is here already.
func (r *reader) preview(s stamp) {
	r.read++
	for ahead := r.read; ahead-r.read < uint64(len(r.slots)); ahead++ {
		next := stamp(r.slot(ahead).stamp.Load())
		if !next.is(ahead) {
			break
		}
		if !next.isPreview() {
			return
		}
	}
	fragment := r.fragments.at(s.fragment())
	for i := max(s.body()-2*previewStep, 0) &^ (cacheLine - 1); i+8 <= min(s.body(), len(fragment)); i += cacheLine {
		(*atomic.Uint32)(unsafe.Pointer(&fragment[i])).Load()
	}
}
