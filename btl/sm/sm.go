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
	Rank, Size int      // this rank's number, and how many ranks the job has
	Secret     [32]byte // the job's; it names the sockets and authenticates peers
	Ranks      []int    // the ranks on this host, this one included, in ascending order

	Layout mpool.Layout // planned from [Needs]; the same on every rank, except for Fragments
	Heap   *mpool.Heap  // stays the caller's, and outlives the transport

	Pipelined, SplitMin int // see [btl.Limits]

	// SingleCopy allows Get and Put by cross-memory attach. The Yama security module may let only a
	// process's ancestors attach to it. If Launcher, a process id, is not zero, this rank also
	// admits that process's descendants, which are the job's other ranks.
	SingleCopy bool
	Launcher   int
}

// A transport is one rank's shared-memory transport. It implements btl.Transport and
// btl.PresenceReporter. A rank's index is its position in config.Ranks.
type transport struct {
	config Config
	index  int         // of this rank in config.Ranks
	wake   func()      // see [btl.Transport]
	file   *mpool.File // this rank's header, incoming rings and blocks
	header fileHeader  // in file
	pool   *pool       // the accounts of the blocks in file
	mesh   *mesh.Mesh[*link]
	probe  *uint64 // a random word that a peer reads to test cross-memory attach

	longestInRing int // bytes in the longest body that takes no block

	endpoints    []*endpoint  // by index; nil until first used
	polled       []*endpoint  // the peers whose rings Poll checks
	lastPolled   int          // in polled; the next Poll starts after it, so no peer starves
	polls        uint         // calls of Poll, which time sweepIdleRings
	awaitingRoom []*endpoint  // the peers whose reading may make room for a refused frame
	failing      []*endpoint  // the peers whose failure Poll has still to report
	completions  []completion // for the next Poll to report
	pins         pins
	armed        bool // Arm was called since the last Poll
	wakeGranted  bool // the result of the last RequestWake

	socketReaders sync.WaitGroup // the goroutines in link.readWakeUps
	mailbox       mailbox.Mailbox[connEvent]
}

// A completion is the result of a Stream, Get or Put. Each of them ends before it returns, but the
// handler may be told only from inside Poll.
type completion struct {
	op  btl.Op
	err error
}

// New creates this rank's shared memory, and starts to listen for the host's other ranks. No rank
// may ask for an endpoint until New has returned on its peer.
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
		Ready:     t.onConnect,
	})
	return t, nil
}

// A memory holds a rank's header, rings and blocks. It is an [mpool.File], except in the tests for
// the race detector and package tso, which use Go's heap.
type memory interface {
	Bytes() []byte
	Reserve(offset, n int) error
}

// newTransport returns a transport over the memory ours, with no mesh and so no way to connect.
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

// indexOf returns a rank's index on this host, or -1 for a rank on another host.
func (t *transport) indexOf(rank int) int {
	if index, found := slices.BinarySearch(t.config.Ranks, rank); found {
		return index
	}
	return -1
}

// Endpoint implements btl.Transport. The peer must be on this host.
func (t *transport) Endpoint(peer int) btl.Endpoint {
	e := t.endpoint(peer)
	if e.state == connecting {
		t.mesh.Connect(peer)
	}
	return e
}

// endpoint returns the endpoint for peer, which it creates on first use. It starts no connection.
func (t *transport) endpoint(peer int) *endpoint {
	index := t.indexOf(peer)
	if t.endpoints[index] == nil {
		t.endpoints[index] = &endpoint{transport: t, rank: peer}
	}
	return t.endpoints[index]
}

// Close implements btl.Transport. It waits for any Put that a peer has begun, so that no peer
// writes to this rank's buffers afterwards.
func (t *transport) Close() error {
	t.mesh.Close()
	t.readMailbox() // adopts the links that are still in the mailbox, so that they get closed
	var err error
	for _, e := range t.endpoints {
		if e != nil && e.link != nil {
			e.link.hangUp()
			e.link.awaitPuts()
			err = errors.Join(err, e.link.close())
			e.link = nil
			e.state = failed
		}
	}
	t.socketReaders.Wait()
	t.pins.releaseAll()
	return errors.Join(err, t.file.Close())
}
