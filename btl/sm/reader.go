package sm

// A reader is the receiving side of a ring.
type reader struct {
	ring
	read     uint64
	released uint64
	holding  int // frames since then that hold more than their slots

	current stamp  // of the frame being read; the peer could change the one in the ring
	clean   []byte // its body if that is long, until Unpack has dirtied it
}

// peek returns the stamp of the next frame, if it has arrived.
func (r *reader) peek() (stamp, bool) {
	s := stamp(r.slot(r.read).stamp.Load())
	return s, s.is(r.read)
}

// inlineFrame returns the frame that peek found, if it is all in its slot. The
// slices are valid until the frame is released.
func (r *reader) inlineFrame(s stamp) (header, body []byte) {
	inSlot := &r.slot(r.read).bytes
	return inSlot[:s.header()], inSlot[s.header():][:s.body()]
}

// overdue reports whether it is time to release frames that hold only their
// slots. Those can go back in bulk: a writer that lacks a slot has filled the
// ring, and reading all that gets here.
func (r *reader) overdue() bool { return r.read-r.released >= uint64(len(r.slots))/4 }

// release gives back all that was read, and reports whether the writer has
// asked to be woken for that.
func (r *reader) release() (wake bool) {
	r.released, r.holding = r.read, 0
	r.control.consumed.Store(r.read)
	return r.control.wantsRoom.Load() != 0 && r.control.wantsRoom.Swap(0) != 0
}
