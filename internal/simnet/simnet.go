// Package simnet is a transport for tests, in which nothing happens except by a
// seeded choice. It takes every liberty that package btl allows: it delays frames,
// lets streams overtake, refuses for lack of room, and reads a borrowed buffer as
// late as it may. It panics when the layer above breaks its side of the contract.
package simnet

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
)

// A Call is one of those that can be made to fail.
type Call uint8

// Complete is the end of a Get or Put that was accepted.
const (
	Register Call = iota
	Get
	Put
	Complete
)

// A Network connects its ranks. One goroutine drives them all.
type Network struct {
	Limits btl.Limits
	Room   int              // frames in flight from one rank to another
	Fault  func(Call) error // may be nil
	Frames int              // accepted so far

	// Waiting, if set, gives the endpoints [btl.Packer], and answers for their [btl.Presence].
	Waiting func() bool

	// Shared, if set, reports whether a buffer is in memory that all ranks map.
	Shared func(buf []byte) bool

	random  *rand.Rand
	ranks   []*Transport
	regions map[uint64]region
	handles uint64
}

type region struct {
	owner  *Transport
	bytes  []byte
	access btl.Access
}

// New returns a network with small limits, so that short messages exercise everything.
func New(size int, seed uint64) *Network {
	n := &Network{
		Limits: btl.Limits{Eager: 256, Fragment: 512, Pipelined: 4000, StreamDepth: 3, RDMAMin: 1, RDMAChunk: 1024, RDMADepth: 4},
		Room:   4, random: rand.New(rand.NewPCG(seed, 0)), regions: map[uint64]region{},
	}
	for rank := range size {
		n.ranks = append(n.ranks, &Transport{network: n, rank: rank})
	}
	for _, from := range n.ranks {
		for _, to := range n.ranks {
			from.endpoints = append(from.endpoints, &endpoint{from: from, to: to})
		}
	}
	return n
}

// Transport returns a rank's.
func (n *Network) Transport(rank int) *Transport { return n.ranks[rank] }

// Registered counts the regions of ranks that are open.
func (n *Network) Registered() (count int) {
	for _, r := range n.regions {
		if !r.owner.closed {
			count++
		}
	}
	return count
}

// Quiet reports whether no open rank has an event to come.
func (n *Network) Quiet() bool {
	return !slices.ContainsFunc(n.ranks, func(t *Transport) bool { return !t.Arm() })
}

// A Transport is one rank's end of a Network.
type Transport struct {
	network   *Network
	rank      int
	endpoints []*endpoint
	closed    bool
}

type endpoint struct {
	from, to *Transport
	ordered  []event // for from's handler, about to
	loose    []event // likewise, in any order
	cause    error   // why the two are cut off
	failed   bool    // and that has been reported
}

type event func(btl.Handler)

func (e *endpoint) back() *endpoint { return e.to.endpoints[e.from.rank] }

// Endpoint implements btl.Transport.
func (t *Transport) Endpoint(peer int) btl.Endpoint {
	if t.network.Waiting != nil {
		return packer{t.endpoints[peer]}
	}
	return t.endpoints[peer]
}

// Poll implements btl.Transport.
func (t *Transport) Poll(h btl.Handler) (events int) {
	random := t.network.random
	for range random.IntN(4) {
		var next event
		switch e := t.endpoints[random.IntN(len(t.endpoints))]; {
		case len(e.loose) > 0 && (len(e.ordered) == 0 || random.IntN(2) == 0):
			i := random.IntN(len(e.loose))
			next = e.loose[i]
			e.loose = slices.Delete(e.loose, i, i+1)
		case len(e.ordered) > 0:
			next, e.ordered = e.ordered[0], e.ordered[1:]
		case e.cause != nil && !e.failed:
			e.failed, next = true, func(h btl.Handler) { h.Failed(e.to.rank, e.cause) }
		default:
			continue
		}
		next(h)
		events++
	}
	return events
}

// Arm implements btl.Transport.
func (t *Transport) Arm() bool {
	return t.closed || !slices.ContainsFunc(t.endpoints, func(e *endpoint) bool {
		return len(e.ordered)+len(e.loose) > 0 || e.cause != nil && !e.failed
	})
}

var errGone = errors.New("it is gone")

// Close implements btl.Transport.
func (t *Transport) Close() error {
	t.closed = true
	for _, e := range t.endpoints {
		e.Drop(errGone)
	}
	return nil
}

func (e *endpoint) Limits() btl.Limits { return e.from.network.Limits }

func (e *endpoint) Drop(cause error) {
	if e.cause == nil {
		e.back().cause, e.cause = errGone, cause
	}
}

func (e *endpoint) accepts(header, body []byte, limit int) bool {
	if len(header) == 0 || len(header) > btl.MaxHeader || len(body) > limit {
		panic(fmt.Sprintf("a frame with a header of %d bytes and a body of %d", len(header), len(body)))
	}
	if e.cause != nil || len(e.back().ordered)+len(e.back().loose) >= e.from.network.Room {
		return false
	}
	e.from.network.Frames++
	return true
}

func (e *endpoint) Send(header, body []byte) bool {
	if !e.accepts(header, body, e.Limits().Eager) {
		return false
	}
	e.deliver(header, bytes.Clone(body))
	return true
}

// deliver takes over body.
func (e *endpoint) deliver(header, body []byte) {
	header = bytes.Clone(header)
	e.back().ordered = append(e.back().ordered, func(h btl.Handler) {
		h.Frame(e.from.rank, header, body)
		clear(header)
		clear(body)
	})
}

// Stream reads body only when it ends, and may deliver it before or after that.
func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	if !e.accepts(header, body, e.Limits().Fragment) {
		return false
	}
	header, back := bytes.Clone(header), e.back()
	e.loose = append(e.loose, func(h btl.Handler) {
		if e.cause == nil {
			sent := bytes.Clone(body)
			back.loose = append(back.loose, func(h btl.Handler) { back.place(h, header, sent) })
		}
		h.Done(op, e.cause)
	})
	return true
}

func (e *endpoint) place(h btl.Handler, header, body []byte) {
	if dst, op := h.Place(e.to.rank, header, len(body)); dst != nil {
		e.loose = append(e.loose, func(h btl.Handler) {
			copy(dst, body)
			h.Done(op, nil)
		})
	}
}
