// Package mesh gives each pair of ranks one authenticated connection, made when
// either of them first asks for it.
//
// Both may dial at once, and each may try several addresses, so a pair can have
// many candidates. The lower rank keeps the first to pass the handshake,
// whichever side dialled it; so it is enough that one direction works.
package mesh

import (
	"context"
	"net"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi/internal/transport/handshake"
)

// Config describes a mesh whose connections become links of type L. Its
// functions are called from the mesh's goroutines, several at a time.
type Config[L any] struct {
	Identity handshake.Identity

	// Listeners belong to the mesh, which closes them.
	Listeners []net.Listener

	// Addresses returns where peer listens, best first: "unix" or "tcp"
	// addresses. It may block.
	Addresses func(peer int) ([]net.Addr, error)

	// Timeout is the time allowed for reaching a peer. A peer whose Unix socket
	// is open is alive, and is waited for however long it is stopped.
	Timeout time.Duration

	// Setup runs on both sides, on the connection that the pair keeps. It may
	// talk on conn, and owns it if it succeeds. A step that takes a descriptor
	// goes through retry.
	Setup func(peer int, conn net.Conn, retry Retry) (L, error)

	// Ready is called once for each peer that either side asked for, unless
	// Close comes first; every link that Setup made gets here.
	Ready func(peer int, link L, err error)

	// ExtraLinks is how many further connections the side that dialled tries to
	// add after Ready, each starting with the peer's next address.
	ExtraLinks int

	// Extra owns each such connection, on both sides. Nil refuses them.
	Extra func(peer int, conn net.Conn, retry Retry)
}

// A Mesh is one rank's part of a job's connections.
type Mesh[L any] struct {
	config     Config[L]
	ctx        context.Context // ends at Close
	cancel     context.CancelFunc
	goroutines sync.WaitGroup
	lobby      lobby

	shortageNote sync.Once

	mu    sync.Mutex
	pairs map[int]*pair
}

// A pair is the state of the search for a connection to one peer.
type pair struct {
	peer   int
	search context.Context // ends once the outcome is decided, or at Close
	stop   context.CancelFunc
	ready  chan struct{} // closed after Config.Ready

	// Guarded by Mesh.mu.
	dialling bool
	outcome  outcome
}

type outcome uint8

const (
	undecided outcome = iota
	connected
	failed
)

// New starts to accept connections.
func New[L any](config Config[L]) *Mesh[L] {
	m := &Mesh[L]{config: config, pairs: map[int]*pair{}}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	m.lobby.capacity = config.Identity.Size + lobbySpare
	for _, listener := range config.Listeners {
		m.goroutines.Go(func() { m.accept(listener) })
	}
	return m
}

// Connect asks for a connection to peer. It never blocks, and asking again does
// nothing.
func (m *Mesh[L]) Connect(peer int) {
	p := m.pair(peer)
	m.mu.Lock()
	defer m.mu.Unlock()
	if !p.dialling && p.search.Err() == nil {
		p.dialling = true
		m.goroutines.Go(func() { m.dial(p) })
	}
}

// Close drops the connections that Setup does not own yet, and waits for the
// mesh's goroutines. None of the Config's functions is called after it returns.
func (m *Mesh[L]) Close() {
	m.mu.Lock()
	m.cancel()
	m.mu.Unlock()
	for _, listener := range m.config.Listeners {
		_ = listener.Close()
	}
	m.goroutines.Wait()
}

func (m *Mesh[L]) pair(peer int) *pair {
	m.mu.Lock()
	defer m.mu.Unlock()
	p := m.pairs[peer]
	if p == nil {
		p = &pair{peer: peer, ready: make(chan struct{})}
		p.search, p.stop = context.WithCancel(m.ctx)
		m.pairs[peer] = p
	}
	return p
}

// decide sets the pair's outcome if it has none, and returns what it had. The
// caller that gets undecided owes the call of finish.
func (m *Mesh[L]) decide(p *pair, o outcome) (before outcome) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ctx.Err() != nil {
		return failed
	}
	if before = p.outcome; before == undecided && o != undecided {
		p.outcome = o
		p.stop()
	}
	return before
}

func (m *Mesh[L]) finish(p *pair, link L, err error) {
	m.config.Ready(p.peer, link, err)
	close(p.ready)
}

func (m *Mesh[L]) fail(p *pair, err error) {
	if m.decide(p, failed) == undecided {
		var none L
		m.finish(p, none, err)
	}
}

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
