package pml

import "github.com/gorun-mpi/mpi/btl"

// Notes and a service's frames bypass matching and flow control.

// Note queues fewer than [btl.MaxHeader] bytes for a peer's Supervisor. An empty
// note only wakes the peer. Flush must follow.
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

func (p *PML) flushNotes(to *peer) (sent int) {
	for !to.notes.Empty() && to.endpoint.Send(*to.notes.Front(), nil) {
		to.notes.Pop()
		sent++
	}
	return sent
}

// A Service runs a protocol of its own over the PML's endpoints. It is called
// from inside the PML, where it may call Activate, Note and Fulfil.
type Service interface {
	// Frame is as in [btl.Handler]. An error fails the peer.
	Frame(peer int, header, body []byte) error

	// Pump hands the endpoint what it will take. Again asks for another call
	// after the next poll, because it refused something.
	Pump(peer int, to btl.Endpoint) (events int, again bool)

	// Done ends an operation that was started with a [ServiceOp].
	Done(number uint32, err error)

	// Failed follows the peer's last Done.
	Failed(peer int, err error)
}

// ServiceOp names an operation of the service's. No ID has a low half of zero.
func ServiceOp(number uint32) btl.Op { return btl.Op(number) << 32 }

// Activate asks for the service to be pumped for a peer. If the peer has failed
// it returns why. Flush must follow.
func (p *PML) Activate(rank int) error {
	peer := p.peer(int32(rank))
	peer.usedByService = true
	p.activate(peer)
	return peer.failed
}

// Endpoint returns the way to a peer, for its optional abilities.
func (p *PML) Endpoint(rank int) btl.Endpoint { return p.peer(int32(rank)).endpoint }

// Promise returns a request that Fulfil completes. Unless peer is NoPeer, the
// failure of that peer or Close completes it too.
func (p *PML) Promise(peer int) ID {
	r := p.newRequest(Envelope{Peer: int32(peer)}, Buffer{})
	r.stage = promised
	return r.id
}

// Fulfil completes a promise about the result's peer, if id is one.
func (p *PML) Fulfil(id ID, result Result) {
	if r := p.requests.find(id); r != nil && r.stage == promised && r.envelope.Peer == result.Peer {
		r.setResult(result)
		p.complete(r)
	}
}
