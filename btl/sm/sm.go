// Package sm is the transport between processes on one Linux host.
//
// Frames travel through a lock-free ring for each direction of each pair, and
// their long bodies in blocks that pass back and forth with them. Get and Put copy
// once: with plain loads and stores where the peer's buffer is in its shared
// heap, and otherwise by cross-memory attach, if the kernel allows.
//
// A pair sets itself up over an abstract Unix socket, on which it passes the
// descriptors of its memory. After that the socket only wakes a sleeping rank,
// and by closing tells of its peer's death.
package sm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/handshake"
	"github.com/gorun-mpi/mpi/internal/transport/mailbox"
	"github.com/gorun-mpi/mpi/internal/transport/mesh"
	"github.com/gorun-mpi/mpi/mpool"
)

// Config describes one rank's transport.
type Config struct {
	Rank, Size int
	Secret     [32]byte
	Ranks      []int // those on this host, this one included, in ascending order

	Layout mpool.Layout // planned from [Needs]; the same on every rank
	Heap   *mpool.Heap  // stays the caller's, and outlives the transport

	Pipelined, SplitMin int // see [btl.Limits]

	// SingleCopy allows cross-memory attach. Where Yama restricts that to a
	// process's ancestors, it is opened to the descendants of Launcher, if set.
	SingleCopy bool
	Launcher   int
}

type transport struct {
	config Config
	index  int // of this rank in config.Ranks
	wake   func()
	file   *mpool.File
	header fileHeader
	pool   *pool
	mesh   *mesh.Mesh[*link]
	probe  *uint64 // a random word by which a peer knows that it is reading this process

	longestInRing int // of the bodies that take no block

	endpoints []*endpoint // by index on the host
	watched   []*endpoint // those whose rings Poll looks at
	turn      int         // which of them it starts with
	polls     uint
	blocked   []*endpoint // those whose readers we may have to wait for
	ending    []*endpoint // those whose failure is still to be reported
	finished  []completion
	pins      pins
	armed     bool
	dozed     bool // RequestWake was granted last time

	listeners sync.WaitGroup
	mailbox   mailbox.Mailbox[connEvent]
}

type completion struct {
	op  btl.Op
	err error
}

// New starts to listen for this host's other ranks. No rank may ask for an
// endpoint until its peer has got this far.
func New(config Config, wake func()) (btl.Transport, error) {
	layout := config.Layout
	if layout.QueueDepth > maxQueueDepth || max(layout.EagerLimit, layout.FragmentSize) > maxBody {
		return nil, fmt.Errorf("shared memory takes queues of up to %d slots, and frames of up to %d bytes", maxQueueDepth, maxBody)
	}
	file, err := mpool.Create(layout.Size)
	if err != nil {
		return nil, err
	}
	// A ring gets its pages when its peer connects, and a block when it is first used.
	if err := file.Reserve(0, layout.Header); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	t := newTransport(config, file, wake)
	t.file = file
	if config.SingleCopy && config.Launcher != 0 {
		allowAttach(config.Launcher)
	}
	listener, err := net.ListenUnix("unix", t.address(config.Rank))
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	t.mesh = mesh.New(mesh.Config[*link]{
		Identity:  handshake.Identity{Rank: config.Rank, Size: config.Size, Secret: config.Secret},
		Listeners: []net.Listener{listener},
		Addresses: func(peer int) ([]net.Addr, error) { return []net.Addr{t.address(peer)}, nil },
		Timeout:   connectTimeout,
		Setup:     t.setUp,
		Ready:     t.ready,
	})
	return t, nil
}

// memory is what a rank's header, rings and blocks lie in: its file or, for the race
// detector and the model, Go's heap.
type memory interface {
	Bytes() []byte
	Reserve(offset, n int) error
}

// newTransport returns a transport that has no way to connect yet.
func newTransport(config Config, ours memory, wake func()) *transport {
	layout := config.Layout
	t := &transport{
		config: config, wake: wake, probe: new(rand.Uint64()),
		header: headerIn(ours.Bytes(), layout), pool: newPool(ours, layout),
		longestInRing: max(layout.LongestInRing(), slotCapacity),
		endpoints:     make([]*endpoint, len(config.Ranks)),
	}
	t.index = t.indexOf(config.Rank)
	return t
}

// indexOf returns -1 for a rank on another host.
func (t *transport) indexOf(rank int) int {
	if index, found := slices.BinarySearch(t.config.Ranks, rank); found {
		return index
	}
	return -1
}

func (t *transport) Endpoint(peer int) btl.Endpoint {
	e := t.endpoint(peer)
	if e.state == connecting {
		t.mesh.Connect(peer)
	}
	return e
}

func (t *transport) endpoint(peer int) *endpoint {
	index := t.indexOf(peer)
	if t.endpoints[index] == nil {
		t.endpoints[index] = &endpoint{transport: t, rank: peer}
	}
	return t.endpoints[index]
}

func (t *transport) Close() error {
	t.mesh.Close()
	t.readMailbox()
	var err error
	for _, e := range t.endpoints {
		if e != nil && e.link != nil {
			e.link.hangUp()
			e.link.awaitPuts()
			err = errors.Join(err, e.link.close())
			e.link, e.state = nil, failed
		}
	}
	t.listeners.Wait()
	t.pins.releaseAll()
	return errors.Join(err, t.file.Close())
}
