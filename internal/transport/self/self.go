// Package self is the transport between ranks of one process: a rank and itself, or the goroutines
// that mpitest runs as ranks. Make a [Network], and call [Network.Join] for each rank.
//
// Sending copies a frame into the receiver's event queue, which the receiver's Poll drains. Get and
// Put are plain copies. The package uses ordinary memory and one lock, so the race detector sees
// all that it does.
//
// self.go has the transport, endpoint.go the sending side, queue.go the event queue and Poll, and
// rdma.go registration, Get and Put.
package self

import (
	"errors"
	"sync"

	"github.com/gorun-mpi/mpi/btl"
)

var errPeerClosed = errors.New("it has closed its connection")

// A Network is a set of transports that can reach one another.
type Network struct {
	mu         sync.Mutex         // guards every transport and endpoint
	transports map[int]*Transport // by rank
	events     uint64             // posted so far
}

// NewNetwork returns a network with no ranks yet.
func NewNetwork() *Network { return &Network{transports: map[int]*Transport{}} }

// Join adds a rank to the network and returns its transport. A rank must join before any transport
// asks for an endpoint to it.
func (n *Network) Join(rank int, wake func()) *Transport {
	n.mu.Lock()
	defer n.mu.Unlock()
	t := &Transport{network: n, rank: rank, wake: wake, endpoints: map[int]*endpoint{}}
	n.transports[rank] = t
	return t
}

// Events returns how many frames and completions have been queued so far, at any transport. If it is
// the same before and after every transport has been polled, nothing is on its way.
func (n *Network) Events() uint64 {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.events
}

// Freeze makes a rank act like a process that has stopped: its connections stay open, but it sends
// and receives nothing more.
func (n *Network) Freeze(rank int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.transports[rank].frozen = true
}

// A Transport is one rank's end of a Network. It implements [btl.Transport].
type Transport struct {
	network   *Network
	rank      int
	wake      func()
	endpoints map[int]*endpoint // by peer
	queue     eventQueue
	regions   regions
	armed     bool // the next event must call wake
	frozen    bool // see Network.Freeze
	closed    bool
}

// Endpoint implements btl.Transport. It creates the endpoints of both directions together, and they
// are connected at once.
func (t *Transport) Endpoint(peer int) btl.Endpoint {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	if e := t.endpoints[peer]; e != nil {
		return e
	}
	other := t.network.transports[peer]
	e := &endpoint{from: t, to: other}
	t.endpoints[peer] = e
	e.reverse = e
	if other != t {
		e.reverse = &endpoint{from: other, to: t, reverse: e}
		other.endpoints[t.rank] = e.reverse
	}
	if other.closed {
		e.disconnect(errPeerClosed)
	}
	return e
}

// Arm implements btl.Transport.
func (t *Transport) Arm() bool {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	t.armed = !t.queue.nonEmpty.Load()
	return t.armed
}

// Close implements btl.Transport.
func (t *Transport) Close() error {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	t.closed = true
	t.armed = false
	t.regions = regions{}
	for _, e := range t.endpoints {
		e.disconnect(errPeerClosed)
	}
	return nil
}
