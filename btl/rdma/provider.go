package rdma

import (
	"unsafe"

	"github.com/gorun-mpi/mpi/btl"
)

// A provider has regions with keys, a queue pair for each peer, one receive queue
// that they share, and one completion queue. Calls are serialised, except those of
// register and deregister.
type provider interface {
	properties() properties
	describe() string

	register(buf []byte, access btl.Access) (keys, error)
	deregister(keys)

	// connect asks for a queue pair. Connected or failed follows.
	connect(peer int)
	// disconnect makes failed follow, with cause, unless it has come already.
	disconnect(peer int, cause error)

	// post starts work on a queue pair, which has fewer than queueDepth
	// unfinished. It keeps nothing of w, and if w is inline nothing of its bytes.
	// Any error shows as failed.
	post(peer int, w *work)
	// postReceives lends some of memory's buffers, each of stride bytes.
	postReceives(memory []byte, stride int, k keys, buffers []int32) error

	poll(into []completion) int
	arm() (idle bool) // as for btl.Transport

	// quiesce ends all queue pairs, after which no memory is touched.
	quiesce()
	close() error
}

const queueDepth = 64

type properties struct {
	maxMessage, maxInline int
	atomics, coherent     bool
}

// keys are those of a region.
type keys struct {
	local  uint32
	remote uint64
	handle unsafe.Pointer // the provider's own
}

type opcode uint8

// These numbers are known to the C side too.
const (
	send opcode = iota
	read
	write
	fetchAdd
	compareAndSwap
)

// work is a work request. A queue pair finishes them in order.
type work struct {
	opcode    opcode
	number    uint32 // comes back in its completion, which stands for all before it too
	signalled bool
	inline    bool

	bytes    []byte
	localKey uint32
	remote   btl.Key // with the offset added to its address
	a, b     uint64  // what to add; or what to expect, and to store
}

type eventKind uint8

const (
	connected eventKind = iota
	finished            // err is btl.ErrUnavailable if this one work request did nothing
	received            // a length of zero only returns the buffer
	failed              // the last for a peer; its unfinished work will not touch memory again
)

type completion struct {
	kind   eventKind
	peer   int
	number uint32 // of the work, or of the buffer
	length int
	err    error
}

// registering is a provider as the registrar sees it.
type registering struct{ provider }

func (r registering) Register(buf []byte, access uint8) (keys, error) {
	return r.register(buf, btl.Access(access))
}

func (r registering) Deregister(k keys) { r.deregister(k) }

func addressOf(b []byte) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(b)))) }
