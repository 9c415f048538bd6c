package sm

// A reader is the receiving side of a ring.
type reader struct {
	ring
	read     uint64 // the position of the next frame
	released uint64
	holding  int    // frames since then that hold lent blocks
	bulk     uint64 // how many slots go back together

	current stamp  // of the frame being read; the peer could change the one in the ring
	clean   []byte // its body if that is long, until Unpack has dirtied it
}

// newReader gives slots back in bulk, but not so late that a writer with the longest of
// frames could still lack room once all is read.
func newReader(r ring) reader {
	slots, overrun := len(r.slots), len(r.bytes)/cacheLine-len(r.slots)
	return reader{ring: r, bulk: uint64(max(min(slots/4, slots-overrun), 1))}
}

// peek returns the stamp of the next frame, if it has arrived.
func (r *reader) peek() (stamp, bool) {
	s := stamp(r.slot(r.read).stamp.Load())
	return s, s.is(r.read)
}

// release gives back all that was read, and reports whether the writer has
// asked to be woken for that.
func (r *reader) release() (wake bool) {
	r.released, r.holding = r.read, 0
	r.control.consumed.Store(r.read)
	return r.control.wantsRoom.Load() != 0 && r.control.wantsRoom.Swap(0) != 0
}
