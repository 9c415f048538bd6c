// Package rdma is the transport over reliable RDMA connections.
//
// It has two providers. Verbs drives InfiniBand and RoCE devices through
// libibverbs, and needs cgo and the build tag verbs. Soft is an emulation in pure
// Go, between processes on one host.
//
// Frames are copied through registered buffers into the receiver's shared receive
// queue. Get and Put are RDMA reads and writes between registered regions.
package rdma

import (
	"errors"
	"fmt"
	"net"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/mpool"
)

// Config describes one rank's transport.
type Config struct {
	Rank, Size int
	Secret     [32]byte
	Heap       *mpool.Heap // stays the caller's, and outlives the transport

	// These must be the same on every rank.
	EagerLimit int
	Credits    int // frames that one rank may have on their way to another; at least 2

	GetLimit     int // the longest Get; zero for no limit
	GetAlignment int // of a Get's addresses and length; zero for none
	MaxPinned    int // zero follows ulimit -l

	// Notice, if set, is told once when a limit on pinned memory first slows things down.
	Notice func(text string)

	// Soft, if not nil, chooses that provider, and lists the ranks on this host in order.
	Soft     []int
	Launcher int // as for package sm

	// The rest is for verbs. The zero Port chooses by itself.
	Port           Port
	Listeners      []net.Listener // for setting up connections; the transport owns them
	Addresses      func(peer int) ([]net.Addr, error)
	ConnectTimeout time.Duration
	PeerTimeout    time.Duration
}

// A Port selects a device and the way to use it. Whatever is zero is chosen automatically.
type Port struct {
	Device string
	Number int
	MTU    int
	GID    int // one more than its index
}

// A Transport implements [btl.Transport].
type Transport struct {
	config    Config
	provider  provider
	device    properties
	limits    btl.Limits
	registrar *mpool.Registrar[keys]
	pinLimit  string // what sets the registrar's cap, until that has been said

	memory   []byte // the buffers: first those for receiving, then for sending
	keys     keys   // to them
	stride   int
	receives int
	sends    int
	free     []int32 // buffers for sending
	consumed []int32 // buffers to be posted for receiving again

	endpoints map[int]*endpoint
	owing     []*endpoint // those that are due a frame of credits
	finished  []btl.Op    // streams that have been copied
	batch     [32]completion
	work      work // the one being posted
	counts    counts
}

type counts struct{ frames, inline, transfers, requests, signalled int }

const (
	defaultMaxPinned = 1 << 30
	maxReceives      = 256
	repostEvery      = 8 // buffers; it is one call of the provider
	minSends         = 4
	chunk            = 1 << 20
)

// New opens the provider. No rank may ask for an endpoint until its peer has got this far.
func New(config Config, wake func()) (*Transport, error) {
	t := &Transport{config: config, endpoints: map[int]*endpoint{}, stride: (prefixBytes + btl.MaxHeader + config.EagerLimit + 63) &^ 63}
	pinnable := t.choosePinLimit()
	t.receives, t.sends = min((config.Size-1)*(config.Credits+2), maxReceives)+repostEvery, min(config.Size*config.Credits, maxReceives/4)
	if fitting := pinnable / 2 / t.stride; t.receives+t.sends > fitting {
		t.sends = max(fitting/3, minSends)
		t.receives = max(fitting-t.sends, 2)
	}
	var err error
	if config.Soft != nil {
		t.provider, err = openSoft(config, wake)
	} else {
		t.provider, err = openVerbs(config, t.receives, wake)
	}
	if err != nil {
		return nil, err
	}
	if err := t.allocateBuffers(); err != nil {
		return nil, errors.Join(err, t.provider.close(), t.unmap())
	}
	t.device = t.provider.properties()
	t.registrar = mpool.NewRegistrar(registering{t.provider}, config.Heap, max(pinnable-len(t.memory), 0))
	t.limits = btl.Limits{
		Eager: config.EagerLimit, Fragment: config.EagerLimit, StreamDepth: 3,
		// Below this, copying through the buffers costs less than two registrations.
		RDMAMin: 4 * config.EagerLimit, RDMAChunk: min(chunk, t.device.maxMessage), RDMADepth: 4,
	}
	return t, nil
}

// usualMemlock is Linux's default for ulimit -l.
const usualMemlock = 8 << 20

func (t *Transport) choosePinLimit() int {
	limit := t.config.MaxPinned
	if limit == 0 {
		limit = defaultMaxPinned
	}
	t.pinLimit = fmt.Sprintf("btl_rdma_max_pinned is %d KiB", limit>>10)
	var memlock unix.Rlimit
	if t.config.MaxPinned != 0 || unix.Getrlimit(unix.RLIMIT_MEMLOCK, &memlock) != nil || memlock.Cur >= uint64(limit) {
		return limit
	}
	t.pinLimit = fmt.Sprintf("ulimit -l is %d KiB", memlock.Cur>>10)
	// The usual limit binds neither soft, which pins nothing, nor root. Both obey
	// a lowered one, so that its effect can be tried.
	if memlock.Cur >= usualMemlock && (t.config.Soft != nil || unix.Geteuid() == 0) {
		return limit
	}
	return int(memlock.Cur)
}

func (t *Transport) allocateBuffers() (err error) {
	bytes := (t.receives + t.sends) * t.stride
	if t.memory, err = unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON); err != nil {
		return err
	}
	if t.keys, err = t.provider.register(t.memory, btl.LocalWrite); err != nil {
		return fmt.Errorf("register %d KiB of buffers (%s): %w", bytes>>10, t.pinLimit, err)
	}
	for i := range int32(t.receives + t.sends) {
		if int(i) < t.receives {
			t.consumed = append(t.consumed, i)
		} else {
			t.free = append(t.free, i)
		}
	}
	return t.repost()
}

func (t *Transport) buffer(i int32) []byte { return t.memory[int(i)*t.stride:][:t.stride] }

func (t *Transport) repost() error {
	err := t.provider.postReceives(t.memory, t.stride, t.keys, t.consumed)
	t.consumed = t.consumed[:0]
	return err
}

// Endpoint implements btl.Transport.
func (t *Transport) Endpoint(peer int) btl.Endpoint { return t.endpoint(peer) }

func (t *Transport) endpoint(peer int) *endpoint {
	e := t.endpoints[peer]
	if e == nil {
		e = &endpoint{transport: t, rank: peer, credits: t.config.Credits}
		t.endpoints[peer] = e
		t.provider.connect(peer)
	}
	return e
}

// Pinned returns the bytes that are registered, apart from the transport's own
// buffers. It is safe from any goroutine.
func (t *Transport) Pinned() int { return t.registrar.Pinned() }

// String says what the transport has asked of its provider so far.
func (t *Transport) String() string {
	c := t.counts
	return fmt.Sprintf("%d frames (%d inline) and %d reads, writes and atomics took %d work requests (%d signalled); %s",
		c.frames, c.inline, c.transfers, c.requests, c.signalled, t.provider.describe())
}

// Close implements btl.Transport.
func (t *Transport) Close() error {
	t.provider.quiesce()
	t.registrar.Close()
	t.provider.deregister(t.keys)
	return errors.Join(t.provider.close(), t.unmap())
}

func (t *Transport) unmap() error {
	if t.memory == nil {
		return nil
	}
	return unix.Munmap(t.memory)
}
