// Package tcp is the transport between hosts.
//
// A pair of ranks has one main connection, which carries the ordered frames, and
// perhaps extra ones, over which streamed frames are striped. Once set up, the
// sockets leave Go's network poller, which would wake a thread for each message:
// Poll reads them without blocking, and only Arm has anybody wait for them.
//
// Connections are authenticated. Their traffic is neither encrypted nor signed.
package tcp

import (
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/handshake"
	"github.com/gorun-mpi/mpi/internal/transport/mailbox"
	"github.com/gorun-mpi/mpi/internal/transport/mesh"
)

// Config describes one rank's transport.
type Config struct {
	Rank, Size int
	Secret     [32]byte

	// Listeners are the transport's once [New] has succeeded.
	Listeners []net.Listener
	// Addresses returns where a peer listens, the likeliest first. It is called
	// in the background, and may block.
	Addresses func(peer int) ([]net.Addr, error)

	Links          int           // connections to each peer, at least 1
	ConnectTimeout time.Duration // for reaching a peer

	// These must be the same on every rank.
	EagerLimit   int
	FragmentSize int
	PeerTimeout  time.Duration // for noticing that a peer's host has gone; at least 4 s
}

const (
	maxBody        = 1 << 30
	minPeerTimeout = keepAlivesPerTimeout * time.Second // the kernel counts in seconds
)

type transport struct {
	config Config
	limits btl.Limits
	wake   func()
	mesh   *mesh.Mesh[connection]
	poller *poller

	endpoints map[int]*endpoint
	links     map[socket]*link
	buffers   bufferPool

	hot      hotLink
	holding  []*link // those that may be holding a burst back
	ending   []*endpoint
	finished []btl.Op // streams that have left, and await their Done
	polls    uint
	dryPolls uint // since the last event
	armed    bool

	partialReads uint64

	auditTimer *time.Timer
	auditDue   atomic.Bool
	mailbox    mailbox.Mailbox[connEvent]
}

// New starts to accept connections.
func New(config Config, wake func()) (btl.Transport, error) {
	if config.Links < 1 || config.EagerLimit < 0 || config.FragmentSize < 1 || max(config.EagerLimit, config.FragmentSize) > maxBody ||
		config.ConnectTimeout <= 0 || config.PeerTimeout < minPeerTimeout {
		return nil, fmt.Errorf("TCP needs at least one link, frames of at most %d bytes, a connect timeout, and a peer timeout of at least %v", maxBody, minPeerTimeout)
	}
	poller, err := newPoller(wake)
	if err != nil {
		return nil, err
	}
	t := &transport{
		config: config, wake: wake, poller: poller,
		// One fragment at a time keeps a link busy: its socket buffer is the pipeline.
		limits:    btl.Limits{Eager: config.EagerLimit, Fragment: config.FragmentSize, StreamDepth: config.Links},
		endpoints: map[int]*endpoint{}, links: map[socket]*link{},
		buffers: bufferPool{size: bufferSize(config.EagerLimit)},
	}
	t.mesh = mesh.New(mesh.Config[connection]{
		Identity:   handshake.Identity{Rank: config.Rank, Size: config.Size, Secret: config.Secret},
		Listeners:  config.Listeners,
		Addresses:  config.Addresses,
		Timeout:    config.ConnectTimeout,
		Setup:      t.setUp,
		Ready:      t.report,
		ExtraLinks: config.Links - 1,
		Extra:      t.addExtra,
	})
	return t, nil
}

func (t *transport) Endpoint(peer int) btl.Endpoint {
	e := t.endpoint(peer)
	if len(e.links) == 0 && e.cause == nil {
		t.mesh.Connect(peer)
	}
	return e
}

func (t *transport) endpoint(peer int) *endpoint {
	e := t.endpoints[peer]
	if e == nil {
		e = &endpoint{transport: t, rank: peer}
		t.endpoints[peer] = e
	}
	return e
}

func (t *transport) Close() error {
	t.mesh.Close()
	t.readMailbox()
	t.releaseBursts()
	if t.auditTimer != nil {
		t.auditTimer.Stop()
	}
	for _, l := range t.links {
		l.close()
	}
	return t.poller.close()
}
