package sm

// Peek implements btl.Direct.
func (e *endpoint) Peek() (header, body []byte) {
	if e.state != connected {
		return []byte{}, nil
	}
	in := &e.link.in
	s, arrived := in.peek()
	switch {
	case !arrived:
		return nil, nil
	case s&streamedBit != 0:
		return []byte{}, nil
	case s.inline():
		return in.inlineFrame(s)
	case s.isPreview():
		in.preview(s)
		return e.Peek()
	}
	if header, body = in.longFrame(s); header == nil {
		return []byte{}, nil
	}
	return header, body
}

// Consume implements btl.Direct.
func (e *endpoint) Consume() {
	in := &e.link.in
	e.heard = true
	if s, _ := in.peek(); !s.inline() {
		in.skipLong(s)
		e.release()
	} else if in.read++; in.overdue() {
		e.release()
	}
}
