package sm

// A reader is the receiving end of a ring. Apart from the ring itself, its state is private to the
// receiving rank.
type reader struct {
	ring
	read         uint64 // the position of the next frame
	released     uint64 // the position last stored in control.consumed
	lentFrames   int    // how many frames between released and read have lent blocks
	releaseSlots uint64 // how many read slots may pile up before they are released

	// These describe the frame that receiveLong is delivering.
	current stamp  // a private copy, since the peer could change the stamp in the ring
	toDirty []byte // the body, until Unpack has dirtied it; see [cpu.Dirty]
}

// newReader returns the reader of an empty ring. It releases a quarter of the slots at a time, or
// fewer in a short ring: once every frame is read, the slots that it holds back must leave room for
// the longest frame, or the writer would wait for ever.
func newReader(r ring) reader {
	slots, overrun := len(r.slots), len(r.bytes)/cacheLine-len(r.slots)
	return reader{ring: r, releaseSlots: uint64(max(min(slots/4, slots-overrun), 1))}
}

// peek returns the stamp of the next frame, and whether that frame has arrived.
func (r *reader) peek() (stamp, bool) {
	s := stamp(r.slot(r.read).stamp.Load())
	return s, s.isAt(r.read)
}

// release gives the slots and lent blocks of all frames read so far back to the writer. It reports
// whether the writer had asked to be woken for that, in which case the caller must wake it.
func (r *reader) release() (wake bool) {
	r.released = r.read
	r.lentFrames = 0
	r.control.consumed.Store(r.read)
	if r.control.wantsRoom.Load() == 0 {
		return false
	}
	return r.control.wantsRoom.Swap(0) != 0
}
