// Package self is the transport between ranks of one process: a rank and
// itself, or the goroutines that mpitest runs. It uses ordinary memory and
// locks, so the race detector sees all that it does.
package self

import (
	"errors"
	"sync"

	"github.com/gorun-mpi/mpi/btl"
)

var errGone = errors.New("it has closed its connection")

// A Network connects the transports that it makes.
type Network struct {
	mu         sync.Mutex // guards every transport and endpoint
	transports map[int]*Transport
}

// NewNetwork returns a network with no ranks yet.
func NewNetwork() *Network { return &Network{transports: map[int]*Transport{}} }

// Join adds a rank, which must come before anybody asks for an endpoint to it.
func (n *Network) Join(rank int, wake func()) *Transport {
	n.mu.Lock()
	defer n.mu.Unlock()
	t := &Transport{network: n, rank: rank, wake: wake, endpoints: map[int]*endpoint{}}
	n.transports[rank] = t
	return t
}

// A Transport is one rank's end of a Network.
type Transport struct {
	network   *Network
	rank      int
	wake      func()
	endpoints map[int]*endpoint
	inbox     inbox
	regions   regions
	armed     bool
	closed    bool
}

// Endpoint implements btl.Transport.
func (t *Transport) Endpoint(peer int) btl.Endpoint {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	if e := t.endpoints[peer]; e != nil {
		return e
	}
	other := t.network.transports[peer]
	e := &endpoint{from: t, to: other}
	t.endpoints[peer], e.back = e, e
	if other != t {
		e.back = &endpoint{from: other, to: t, back: e}
		other.endpoints[t.rank] = e.back
	}
	if other.closed {
		e.cut(errGone)
	}
	return e
}

// Arm implements btl.Transport.
func (t *Transport) Arm() bool {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	t.armed = !t.inbox.filled.Load()
	return t.armed
}

// Close implements btl.Transport.
func (t *Transport) Close() error {
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	t.closed, t.armed, t.regions = true, false, regions{}
	for _, e := range t.endpoints {
		e.cut(errGone)
	}
	return nil
}
