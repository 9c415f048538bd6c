package btl

import "errors"

// The two ways in which an [RDMA] endpoint declines. What to try instead is for
// the layer above to decide.
var (
	// ErrUnavailable means that this operation will never work for this range.
	ErrUnavailable = errors.New("not available")
	// ErrBusy means that resources are short, and a later try may work.
	ErrBusy = errors.New("out of resources")
)

// RDMA is implemented by an endpoint that can read and write its peer's memory
// without the peer's help. Every error that its methods return wraps
// [ErrUnavailable] or [ErrBusy], and means that nothing was started.
type RDMA interface {
	// Register borrows buf, which is not empty, until Deregister. The region
	// can be the local side of a Get or Put, and the peer can use its Key as
	// far as access allows.
	Register(buf []byte, access Access) (Region, error)

	// Deregister ends a registration that no local operation is using. It works
	// even after the peer has failed.
	Deregister(Region)

	// Get fills dst, which lies in local, from offset bytes into the peer's
	// region. If Done reports an error, dst holds anything.
	Get(dst []byte, local Region, remote Key, offset int, op Op) error

	// Put writes src, which lies in local, offset bytes into the peer's region.
	// A peer that receives a frame sent after Done finds the bytes there.
	Put(src []byte, local Region, remote Key, offset int, op Op) error
}

// Atomics is implemented by an [RDMA] endpoint that can also update an aligned
// 64-bit word in its peer's region. Its errors are those of RDMA. Each call
// borrows previous, and stores there what the word held, before Done.
type Atomics interface {
	FetchAdd(remote Key, offset int, delta uint64, previous *uint64, op Op) error
	CompareAndSwap(remote Key, offset int, expected, value uint64, previous *uint64, op Op) error

	// Coherent reports whether these are atomic with respect to the peer's
	// processor too, and not only with one another.
	Coherent() bool
}

// Mapper is implemented by an endpoint that can map its peer's shared heap.
type Mapper interface {
	// Map returns the n bytes at an offset in that heap. They stay mapped for
	// the life of the process. The error wraps [ErrBusy] until the two are
	// connected, and otherwise [ErrUnavailable].
	Map(offset uint64, n int) ([]byte, error)
}

// Access says what a registration is for.
type Access uint8

// Each kind of access also allows the region to be the source of a Put.
const (
	LocalRead   Access = iota // only that
	LocalWrite                // the destination of this rank's Get
	RemoteRead                // the source of the peer's Get
	RemoteWrite               // the destination of the peer's Put
	RemoteAny                 // all of those, and the target of the peer's atomics
)

// A Region is a registered buffer.
type Region struct {
	Key    Key    // for the peer
	Handle uint64 // the transport's own name for the registration
	Shared bool   // the peer reaches it with plain loads and stores
}

// A Key lets a peer reach a region. Only the transport interprets it.
type Key struct {
	Address uint64
	Token   uint64
}
