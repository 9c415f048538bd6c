package pml

// Note queues a short control message, of fewer than [btl.MaxHeader] bytes, for a peer's
// Supervisor. Notes bypass matching and flow control. An empty note only wakes the peer. Flush must
// follow.
func (p *PML) Note(to int, note []byte) {
	peer := p.peer(int32(to))
	if peer.dropCause != nil {
		return
	}
	raw := emptyNote
	if len(note) > 0 {
		raw = append([]byte{byte(frameNote)}, note...)
	}
	peer.notes.Push(raw)
	p.activate(peer)
}

var emptyNote = []byte{byte(frameNote)}

// flushNotes sends queued notes until the transport refuses one.
func (p *PML) flushNotes(to *peer) (sent int) {
	for !to.notes.Empty() {
		accepted := to.endpoint.Send(*to.notes.Front(), nil)
		if !accepted {
			break
		}
		to.notes.Pop()
		sent++
	}
	return sent
}
