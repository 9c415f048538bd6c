package simnet

import (
	"encoding/binary"

	"github.com/gorun-mpi/mpi/btl"
)

// A region is a registered buffer.
type region struct {
	owner  *Transport
	bytes  []byte
	access btl.Access
}

// Registered counts the registered regions of the ranks that have not closed.
func (n *Network) Registered() (count int) {
	for _, r := range n.regions {
		if !r.owner.closed {
			count++
		}
	}
	return count
}

func (n *Network) fault(call Call) error {
	if n.Fault == nil {
		return nil
	}
	return n.Fault(call)
}

func (e *endpoint) Register(buf []byte, access btl.Access) (btl.Region, error) {
	n := e.from.network
	if err := n.fault(Register); err != nil {
		return btl.Region{}, err
	}
	n.handles++
	n.regions[n.handles] = region{e.from, buf[:len(buf):len(buf)], access}
	return btl.Region{Key: btl.Key{Token: n.handles}, Handle: n.handles, Shared: n.Shared != nil && n.Shared(buf)}, nil
}

func (e *endpoint) Deregister(r btl.Region) {
	e.from.network.region(r.Handle)
	delete(e.from.network.regions, r.Handle)
}

// region returns the region with a handle, and panics if it is not registered.
func (n *Network) region(handle uint64) region {
	r, ok := n.regions[handle]
	if !ok {
		panic("a region that is not registered")
	}
	return r
}

func (e *endpoint) Get(dst []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	return e.transfer(Get, btl.RemoteRead, local, remote, op, func(theirs []byte) { copy(dst, theirs[offset:][:len(dst)]) })
}

func (e *endpoint) Put(src []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	return e.transfer(Put, btl.RemoteWrite, local, remote, op, func(theirs []byte) { copy(theirs[offset:][:len(src)], src) })
}

// transfer starts a get, put or atomic update, which move performs on the peer's region. The bytes
// move at the last moment, just before Done, when both regions must still be registered.
func (e *endpoint) transfer(call Call, access btl.Access, local btl.Region, remote btl.Key, op btl.Op, move func(theirs []byte)) error {
	n := e.from.network
	if e.cause != nil {
		return btl.ErrUnavailable
	}
	if err := n.fault(call); err != nil {
		return err
	}
	e.schedule(func(h btl.Handler) {
		if call != Atomic {
			n.region(local.Handle)
		}
		err := e.cause
		if err == nil {
			err = n.fault(Complete)
		}
		if err == nil {
			theirs := n.region(remote.Token)
			if theirs.access != access && theirs.access != btl.RemoteAny || theirs.owner != e.to {
				panic("a region that does not allow this")
			}
			move(theirs.bytes)
		}
		h.Done(op, err)
	})
	return nil
}

// An rdmaEndpoint is an endpoint like those of an RDMA device, with atomics.
type rdmaEndpoint struct{ *endpoint }

// FetchAdd implements btl.Atomics.
func (e rdmaEndpoint) FetchAdd(remote btl.Key, offset int, delta uint64, previous *uint64, op btl.Op) error {
	return e.update(remote, offset, previous, op, func(old uint64) uint64 { return old + delta })
}

// CompareAndSwap implements btl.Atomics.
func (e rdmaEndpoint) CompareAndSwap(remote btl.Key, offset int, expected, value uint64, previous *uint64, op btl.Op) error {
	return e.update(remote, offset, previous, op, func(old uint64) uint64 {
		if old == expected {
			return value
		}
		return old
	})
}

// Coherent implements btl.Atomics.
func (rdmaEndpoint) Coherent() bool { return true }

// update starts an atomic update, which replaces a word of the peer's with next(word).
func (e rdmaEndpoint) update(remote btl.Key, offset int, previous *uint64, op btl.Op, next func(old uint64) uint64) error {
	return e.transfer(Atomic, btl.RemoteAny, btl.Region{}, remote, op, func(theirs []byte) {
		*previous = binary.NativeEndian.Uint64(theirs[offset:])
		binary.NativeEndian.PutUint64(theirs[offset:], next(*previous))
	})
}
