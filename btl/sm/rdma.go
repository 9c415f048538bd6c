package sm

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

// A key holds the buffer's address and, if it lies in the shared heap, one more
// than its offset there. A region's handle is its pin's, if it needs one.

func (e *endpoint) Register(buf []byte, access btl.Access) (btl.Region, error) {
	t := e.transport
	if offset, shared := t.config.Heap.Locate(buf); shared {
		return btl.Region{Key: btl.Key{Token: offset + 1}, Shared: true}, nil
	}
	if access == btl.LocalRead || access == btl.LocalWrite {
		return btl.Region{}, nil
	}
	// If we cannot attach to the peer, it can hardly attach to us.
	if !t.config.SingleCopy || e.link != nil && e.link.pid == 0 {
		return btl.Region{}, btl.ErrUnavailable
	}
	address := uint64(uintptr(unsafe.Pointer(&buf[0])))
	return btl.Region{Key: btl.Key{Address: address}, Handle: t.pins.pin(buf)}, nil
}

func (e *endpoint) Deregister(region btl.Region) {
	if region.Handle != 0 {
		e.transport.pins.release(region.Handle)
	}
}

func (e *endpoint) Get(dst []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if err := e.reachable(); err != nil {
		return err
	}
	if err := e.link.copy(reading, dst, remote, offset); err != nil {
		return err
	}
	e.transport.finished = append(e.transport.finished, completion{op, e.link.stillLent()})
	return nil
}

func (e *endpoint) Put(src []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if err := e.reachable(); err != nil {
		return err
	}
	l := e.link
	l.out.control.putting.Store(1) // a peer that hangs up from now on waits for us
	defer l.out.control.putting.Store(0)
	if l.in.control.writerGone.Load() != 0 {
		return btl.ErrUnavailable
	}
	if err := l.copy(writing, src, remote, offset); err != nil {
		return err
	}
	e.transport.finished = append(e.transport.finished, completion{op: op})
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

func (e *endpoint) reachable() error {
	switch {
	case e.state == connecting:
		return btl.ErrBusy
	case e.state != connected || e.link.gone.Load(): // its process id may be another's by now
		return btl.ErrUnavailable
	}
	return nil
}

// copy moves bytes between ours and the peer's region.
func (l *link) copy(way direction, ours []byte, remote btl.Key, offset int) error {
	if remote.Token != 0 {
		theirs, err := l.heap.Bytes(remote.Token-1+uint64(offset), len(ours))
		if err != nil {
			return btl.ErrUnavailable
		}
		if way == reading {
			cpu.Copy(ours, theirs)
		} else {
			cpu.Copy(theirs, ours)
		}
		return nil
	}
	if l.pid == 0 {
		return btl.ErrUnavailable
	}
	err := crossCopy(way, l.pid, ours, remote.Address+uint64(offset))
	if err == nil {
		return nil
	}
	if errors.Is(err, unix.EPERM) || errors.Is(err, unix.ENOSYS) {
		l.pid = 0 // the rules have changed since the probe
	}
	return btl.ErrUnavailable
}

// pins keep still the Go memory whose address a peer has been given.
type pins struct {
	all  []*runtime.Pinner
	free []uint64
}

// pin returns a handle, which is not zero.
func (p *pins) pin(buf []byte) uint64 {
	if len(p.free) == 0 {
		p.all = append(p.all, new(runtime.Pinner))
		p.free = append(p.free, uint64(len(p.all)))
	}
	last := len(p.free) - 1
	handle := p.free[last]
	p.free = p.free[:last]
	p.all[handle-1].Pin(&buf[0])
	return handle
}

func (p *pins) release(handle uint64) {
	p.all[handle-1].Unpin()
	p.free = append(p.free, handle)
}

func (p *pins) releaseAll() {
	for _, pinner := range p.all {
		pinner.Unpin()
	}
}
