package sm

// A reader is the receiving side of a ring.
type reader struct {
	ring
	read      uint64
	released  uint64
	spillEnd  int
	fragments fragments // the writer's
}

// peek returns the stamp of the next frame, if it has arrived.
func (r *reader) peek() (stamp, bool) {
	s := stamp(r.slot(r.read).stamp.Load())
	return s, s.is(r.read)
}

// next moves past the frame that peek found. The slices are valid until
// release. The header is nil if the stamp describes no possible frame.
func (r *reader) next(s stamp) (header, body []byte) {
	if s.inline() {
		return r.nextInline(s)
	}
	inSlot := r.slot(r.read).bytes[:]
	r.read++
	headerRoom, bodyRoom := s.spilled()
	if headerRoom+bodyRoom > len(r.spill) {
		return nil, nil
	}
	start := r.spillAt(r.spillEnd, headerRoom+bodyRoom)
	r.spillEnd = start + headerRoom + bodyRoom
	header, body = r.spill[start:], r.spill[start+headerRoom:]
	if headerRoom == 0 {
		header = inSlot
	}
	if s.fragment() != noFragment {
		body = r.fragments.at(s.fragment())
	}
	if s.body() > len(body) {
		return nil, nil
	}
	return header[:s.header()], body[:s.body()]
}

func (r *reader) nextInline(s stamp) (header, body []byte) {
	inSlot := &r.slot(r.read).bytes
	r.read++
	return inSlot[:s.header()], inSlot[s.header():][:s.body()]
}

// release gives back all that was read, and reports whether the writer has
// asked to be woken for that.
func (r *reader) release() (wake bool) {
	r.released = r.read
	r.control.consumed.Store(r.read)
	return r.control.wantsRoom.Load() != 0 && r.control.wantsRoom.Swap(0) != 0
}
