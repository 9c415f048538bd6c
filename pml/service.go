package pml

import "github.com/gorun-mpi/mpi/btl"

// A Service runs a protocol of its own, such as one-sided communication, over the PML's endpoints.
// Its frames start with [ServiceFrame], and bypass matching and flow control. It is called from
// inside the PML, where it may call Activate, Note and Fulfil.
type Service interface {
	// Frame delivers one of the service's frames, as in [btl.Handler]. An error fails the peer.
	Frame(peer int, header, body []byte) error

	// Pump hands the endpoint as much of the service's queued work as it will take, and returns how
	// much that was. Again asks for another call after the next poll, because the endpoint refused
	// something.
	Pump(peer int, to btl.Endpoint) (events int, again bool)

	// Done ends an operation that was started with a [ServiceOp].
	Done(number uint32, err error)

	// Failed reports that a peer has failed. It follows the last Done for that peer.
	Failed(peer int, err error)
}

// ServiceOp returns the Op for the service's transport operation with a given number. Its low half
// is zero, which tells it apart from the PML's own operations, whose Ops are IDs.
func ServiceOp(number uint32) btl.Op { return btl.Op(number) << 32 }

// Activate asks for a call of the service's Pump for a peer. If the peer has failed, Activate
// returns why. Flush must follow.
func (p *PML) Activate(rank int) error {
	peer := p.peer(int32(rank))
	peer.usedByService = true
	p.activate(peer)
	return peer.failed
}

// Endpoint returns a peer's endpoint, so that the caller can use its optional interfaces.
func (p *PML) Endpoint(rank int) btl.Endpoint { return p.peer(int32(rank)).endpoint }

// Promise returns a request that moves no data and that Fulfil completes, like an MPI generalized
// request. Unless peer is NoPeer, the failure of that peer or Close completes it too.
func (p *PML) Promise(peer int) ID {
	r := p.newRequest(Envelope{Peer: int32(peer)}, Buffer{})
	r.stage = promised
	return r.id
}

// Fulfil completes a promise with result. It does nothing unless id is an incomplete promise that
// was made for result.Peer.
func (p *PML) Fulfil(id ID, result Result) {
	if r := p.requests.find(id); r != nil && r.stage == promised && r.envelope.Peer == result.Peer {
		r.setResult(result)
		p.complete(r)
	}
}
