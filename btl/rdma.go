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

// Access says what a registration is for.
type Access uint8

// Each kind of access also allows the region to be the source of a Put.
const (
	LocalRead   Access = iota // only that
	LocalWrite                // the destination of this rank's Get
	RemoteRead                // the source of the peer's Get
	RemoteWrite               // the destination of the peer's Put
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
