// Package simnet is a simulated transport for tests, in which a seeded random generator decides
// what happens next, so that a run can be replayed. It takes every liberty that package btl allows:
// it delays frames, lets streams overtake, refuses frames for lack of room, and reads a borrowed
// buffer as late as it may. It panics when the layer above breaks its side of the contract.
//
// A test creates a [Network] with [New], gives each rank its [Network.Transport], and runs the
// ranks that [Network.Woken] returns. Two ranks cost nothing until they communicate, so a network
// can have tens of thousands.
//
// simnet.go has the network and its transports, endpoint.go frames and streams, rdma.go get, put
// and atomics, packer.go the endpoint that imitates shared memory, and seeds.go the test driver.
package simnet

import (
	"errors"
	"math/rand/v2"

	"github.com/gorun-mpi/mpi/btl"
)

// A Call is a kind of RDMA operation that [Network.Fault] can make fail.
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
	Room   int              // the most frames and events in flight from one rank to another
	Fault  func(Call) error // returns the error with which a call fails, or nil; may be nil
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
	woken   []*Transport      // for Woken to return
	regions map[uint64]region // by handle
	handles uint64            // the last handle given out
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

// Transport returns a rank's transport.
func (n *Network) Transport(rank int) *Transport { return n.ranks[rank] }

// Woken picks at random a rank whose armed transport has an event, and reports false if there is
// none. It stands in for the transports' wake functions, so that the caller decides when each rank
// runs.
func (n *Network) Woken() (rank int, ok bool) {
	if len(n.woken) == 0 {
		return 0, false
	}
	t := removeAt(&n.woken, n.random.IntN(len(n.woken)))
	t.woken = false
	return t.rank, true
}

// removeAt removes and returns an item of a list whose order does not matter.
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
	endpointList []*endpoint // the same endpoints, in an order that does not vary between runs
	withEvents   []*endpoint // the endpoints that may have events
	armed        bool
	woken        bool // in Network.woken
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

// endpoint returns the endpoint for a peer. On first use it creates both directions.
func (t *Transport) endpoint(peer int) *endpoint {
	if e := t.endpoints[peer]; e != nil {
		return e
	}
	e := &endpoint{from: t, to: t.network.ranks[peer]}
	t.endpoints[peer] = e
	t.endpointList = append(t.endpointList, e)
	e.reverse = e.to.endpoint(t.rank)
	if e.to.closed {
		e.Drop(errGone)
	}
	return e
}

// Pending reports whether the transport may have an event that Poll has yet to deliver.
func (t *Transport) Pending() bool { return !t.closed && len(t.withEvents) > 0 }

// Poll implements btl.Transport. It delivers up to three events, from endpoints picked at random.
func (t *Transport) Poll(h btl.Handler) (events int) {
	t.armed = false
	if !t.Pending() {
		return 0
	}
	for tries := t.network.random.IntN(4); tries > 0 && t.Pending(); tries-- {
		i := t.network.random.IntN(len(t.withEvents))
		handled := t.withEvents[i].handleNext(h)
		if handled {
			events++
		} else {
			removeAt(&t.withEvents, i).listed = false
		}
	}
	return events
}

// Arm implements btl.Transport. It sometimes succeeds although an event is pending, as if the event
// had arrived just afterwards, and then wakes the rank.
func (t *Transport) Arm() bool {
	t.armed = true
	if t.Pending() {
		t.armed = t.network.random.IntN(4) == 0
		t.wake()
	}
	return t.armed
}

// wake queues the rank for Woken, if it is armed.
func (t *Transport) wake() {
	if t.armed && !t.woken && !t.closed {
		t.woken = true
		t.network.woken = append(t.network.woken, t)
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
