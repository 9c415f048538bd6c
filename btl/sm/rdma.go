package sm

import (
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

// Register implements btl.RDMA. The region takes one of three forms:
//
//   - For a buffer in the shared heap, Key.Token is its offset there plus one.
//   - A buffer that only this rank's own Get or Put will use needs nothing, and has the zero
//     region.
//   - For any other buffer, Key.Address is its address, for cross-memory attach. The buffer is
//     pinned, and Handle names the pin.
func (e *endpoint) Register(buf []byte, access btl.Access) (btl.Region, error) {
	t := e.transport
	if offset, shared := t.config.Heap.Locate(buf); shared {
		return btl.Region{Key: btl.Key{Token: offset + 1}, Shared: true}, nil
	}
	if access == btl.LocalRead || access == btl.LocalWrite {
		return btl.Region{}, nil
	}
	// If this rank cannot attach to the peer, assume that the peer cannot attach to this rank.
	if !t.config.SingleCopy || e.link != nil && e.link.pid == 0 {
		return btl.Region{}, btl.ErrUnavailable
	}
	address := uint64(uintptr(unsafe.Pointer(&buf[0])))
	return btl.Region{Key: btl.Key{Address: address}, Handle: t.pins.pin(buf)}, nil
}

// Deregister implements btl.RDMA.
func (e *endpoint) Deregister(region btl.Region) {
	if region.Handle != 0 {
		e.transport.pins.release(region.Handle)
	}
}

// Get implements btl.RDMA. It copies before it returns, and the next Poll reports the result.
func (e *endpoint) Get(dst []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if err := e.reachable(); err != nil {
		return err
	}
	if err := e.link.copy(reading, dst, remote, offset); err != nil {
		return err
	}
	e.transport.completions = append(e.transport.completions, completion{op, e.link.checkRegionValid()})
	return nil
}

// Put implements btl.RDMA. It copies before it returns, and the next Poll reports the result.
func (e *endpoint) Put(src []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if err := e.reachable(); err != nil {
		return err
	}
	l := e.link
	l.out.control.putting.Store(1) // a peer that hangs up from now on waits; see putInProgress
	defer l.out.control.putting.Store(0)
	if l.in.control.writerClosed.Load() != 0 {
		return btl.ErrUnavailable
	}
	if err := l.copy(writing, src, remote, offset); err != nil {
		return err
	}
	e.transport.completions = append(e.transport.completions, completion{op: op})
	return nil
}

// Map implements btl.Mapper.
func (e *endpoint) Map(offset uint64, n int) ([]byte, error) {
	if err := e.reachable(); err != nil {
		return nil, err
	}
	memory, err := e.link.heap.Keep(offset, n)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", btl.ErrUnavailable, err)
	}
	return memory, nil
}

// reachable returns nil if the peer's memory may be accessed now, and otherwise the error for
// btl.RDMA's caller.
func (e *endpoint) reachable() error {
	switch {
	case e.state == connecting:
		return btl.ErrBusy
	case e.state != connected || e.link.peerClosed.Load(): // a dead peer's process id may be reused
		return btl.ErrUnavailable
	}
	return nil
}

// copy moves len(ours) bytes between ours and the peer's region, from offset bytes into it. It uses
// the mapping of the peer's heap if the region lies there, and otherwise cross-memory attach.
func (l *link) copy(dir direction, ours []byte, remote btl.Key, offset int) error {
	if remote.Token != 0 {
		theirs, err := l.heap.Bytes(remote.Token-1+uint64(offset), len(ours))
		if err != nil {
			return btl.ErrUnavailable
		}
		if dir == reading {
			cpu.Copy(ours, theirs)
		} else {
			cpu.Copy(theirs, ours)
		}
		return nil
	}
	if l.pid == 0 {
		return btl.ErrUnavailable
	}
	err := crossCopy(dir, l.pid, ours, remote.Address+uint64(offset))
	if err == nil {
		return nil
	}
	if errors.Is(err, unix.EPERM) || errors.Is(err, unix.ENOSYS) {
		l.pid = 0 // the kernel allowed the probe but now refuses, so stop trying
	}
	return btl.ErrUnavailable
}
