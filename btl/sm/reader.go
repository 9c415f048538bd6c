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

// inlineFrame returns the frame that peek found, if it is all in its slot. Like
// longFrame's, the slices are valid until the frame is skipped and released.
func (r *reader) inlineFrame(s stamp) (header, body []byte) {
	inSlot := &r.slot(r.read).bytes
	return inSlot[:s.header()], inSlot[s.header():][:s.body()]
}

// longFrame returns any other. The header is nil if the stamp describes no
// possible frame.
func (r *reader) longFrame(s stamp) (header, body []byte) {
	headerRoom, bodyRoom := s.spilled()
	if headerRoom+bodyRoom > len(r.spill) {
		return nil, nil
	}
	header = r.spill[r.spillAt(r.spillEnd, headerRoom+bodyRoom):]
	body = header[headerRoom:]
	if headerRoom == 0 {
		header = r.slot(r.read).bytes[:]
	}
	if s.fragment() != noFragment {
		body = r.fragments.at(s.fragment())
	}
	if s.body() > len(body) {
		return nil, nil
	}
	return header[:s.header()], body[:s.body()]
}

func (r *reader) skipLong(s stamp) {
	headerRoom, bodyRoom := s.spilled()
	r.spillEnd = r.spillAt(r.spillEnd, headerRoom+bodyRoom) + headerRoom + bodyRoom
	r.read++
}

// next moves past the frame that peek found, and returns it.
func (r *reader) next(s stamp) (header, body []byte) {
	if s.inline() {
		header, body = r.inlineFrame(s)
		r.read++
	} else {
		header, body = r.longFrame(s)
		r.skipLong(s)
	}
	return header, body
}

// overdue reports whether it is time to release frames that hold only their
// slots. Those can go back in bulk: a writer that lacks a slot has filled the
// ring, and reading all that gets here.
func (r *reader) overdue() bool { return r.read-r.released >= uint64(len(r.slots))/4 }

// release gives back all that was read, and reports whether the writer has
// asked to be woken for that.
func (r *reader) release() (wake bool) {
	r.released = r.read
	r.control.consumed.Store(r.read)
	return r.control.wantsRoom.Load() != 0 && r.control.wantsRoom.Swap(0) != 0
}
