// Package simnet is a transport for tests, in which nothing happens except by a
// seeded choice. It takes every liberty that package btl allows: it delays frames,
// lets streams overtake, refuses for lack of room, and reads a borrowed buffer as
// late as it may. It panics when the layer above breaks its side of the contract.
//
// Two ranks cost nothing until they talk, so a network can have tens of thousands.
package simnet

import (
	"errors"
	"math/rand/v2"

	"github.com/gorun-mpi/mpi/btl"
)

// A Call is one of those that can be made to fail.
type Call uint8

// Complete is the end of a Get, Put or atomic update that was accepted.
const (
	Register Call = iota
	Get
	Put
	Atomic
	Complete
)

// A Network connects its ranks. Only one goroutine at a time may use any part of it.
type Network struct {
	Limits btl.Limits
	Room   int              // frames in flight from one rank to another
	Fault  func(Call) error // may be nil
	Frames int              // accepted so far

	// Waiting, if set, makes the endpoints like those of shared memory: it gives them
	// [btl.Packer] and [btl.Mapper], and answers for their [btl.Presence].
	// Otherwise they are like those of RDMA, and have [btl.Atomics].
	Waiting func() bool

	// FramesOnly makes the endpoints like those of TCP instead, with no optional interface.
	FramesOnly bool

	// Shared, if set, reports whether a buffer is in memory that all ranks map.
	Shared func(buf []byte) bool

	// Map, if set, returns part of a rank's shared heap.
	Map func(rank int, offset uint64, n int) ([]byte, error)

	random  *rand.Rand
	ranks   []*Transport
	woken   []*Transport
	regions map[uint64]region
	handles uint64
}

// New returns a network with small limits, so that short messages exercise everything.
func New(size int, seed uint64) *Network {
	n := &Network{
		Limits: btl.Limits{Eager: 256, Fragment: 512, Pipelined: 4000, StreamDepth: 3, RDMAMin: 1, RDMAChunk: 1024, RDMADepth: 4},
		Room:   4, random: rand.New(rand.NewPCG(seed, 0)), regions: map[uint64]region{},
	}
	for rank := range size {
		n.ranks = append(n.ranks, &Transport{network: n, rank: rank, endpoints: map[int]*endpoint{}})
	}
	return n
}

// Transport returns a rank's.
func (n *Network) Transport(rank int) *Transport { return n.ranks[rank] }

// Woken returns one of the ranks whose transports have promised a wake-up and have
// cause for it. It stands in for their wake functions, so that the caller decides
// when each rank runs.
func (n *Network) Woken() (rank int, ok bool) {
	if len(n.woken) == 0 {
		return 0, false
	}
	t := removeAt(&n.woken, n.random.IntN(len(n.woken)))
	t.woken = false
	return t.rank, true
}

// removeAt removes an item from a list whose order does not matter.
func removeAt[T any](list *[]T, i int) T {
	item, last := (*list)[i], len(*list)-1
	(*list)[i] = (*list)[last]
	*list = (*list)[:last]
	return item
}

// A Transport is one rank's end of a Network.
type Transport struct {
	network      *Network
	rank         int
	endpoints    map[int]*endpoint
	endpointList []*endpoint // the same, in an order that does not vary
	withEvents   []*endpoint // those that may have events
	armed        bool
	woken        bool // in the network's list
	closed       bool
}

// Endpoint implements btl.Transport.
func (t *Transport) Endpoint(peer int) btl.Endpoint {
	switch e := t.endpoint(peer); {
	case t.network.FramesOnly:
		return struct{ btl.Endpoint }{e}
	case t.network.Waiting != nil:
		return packerEndpoint{e}
	default:
		return rdmaEndpoint{e}
	}
}

func (t *Transport) endpoint(peer int) *endpoint {
	if e := t.endpoints[peer]; e != nil {
		return e
	}
	e := &endpoint{from: t, to: t.network.ranks[peer]}
	t.endpoints[peer], t.endpointList = e, append(t.endpointList, e)
	if e.reverse = e.to.endpoint(t.rank); e.to.closed {
		e.Drop(errGone)
	}
	return e
}

// Pending reports whether an event is still to come.
func (t *Transport) Pending() bool { return !t.closed && len(t.withEvents) > 0 }

// Poll implements btl.Transport.
func (t *Transport) Poll(h btl.Handler) (events int) {
	t.armed = false
	if !t.Pending() {
		return 0
	}
	for tries := t.network.random.IntN(4); tries > 0 && t.Pending(); tries-- {
		i := t.network.random.IntN(len(t.withEvents))
		if e := t.withEvents[i]; e.handleNext(h) {
			events++
		} else {
			removeAt(&t.withEvents, i).listed = false
		}
	}
	return events
}

// Arm implements btl.Transport. An event that is still to come may count as not
// having arrived yet.
func (t *Transport) Arm() bool {
	if t.armed = !t.Pending() || t.network.random.IntN(4) == 0; t.Pending() {
		t.wake()
	}
	return t.armed
}

func (t *Transport) wake() {
	if t.armed && !t.woken && !t.closed {
		t.woken, t.network.woken = true, append(t.network.woken, t)
	}
}

var errGone = errors.New("it is gone")

// Close implements btl.Transport.
func (t *Transport) Close() error {
	t.closed = true
	for _, e := range t.endpointList {
		e.Drop(errGone)
	}
	return nil
}
