package pml

import "testing"

func TestTryReceiveLeavesAMessageToReceive(t *testing.T) {
	w, in := newPackingWorld(t, 2, 1, Config{}), []byte{0}
	p := w.ranks[1]
	w.ranks[0].Abandon(w.ranks[0].Send(Envelope{Peer: 1}, plain([]byte{1}), false))
	if outcome, _, _ := p.TryReceive(Envelope{}, plain(in)); outcome != NoShortcut {
		t.Fatalf("TryReceive returned %d", outcome)
	}
	id := p.Receive(Envelope{}, plain(in))
	before := p.Unmatched(id)
	w.runUntilIdle()
	if !before || p.Unmatched(id) || w.take(1, id).Count != 1 || in[0] != 1 {
		t.Errorf("Unmatched said %t at first, and the buffer has %v", before, in)
	}
}
