package rdma

import (
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/mpool"
)

// pipelineAbove is the longest message that is registered whole. A longer one has
// no key, so it is put a chunk at a time, and registering overlaps moving.
const pipelineAbove = 64 << 20

// Register gives short local memory a region with no handle: it goes through a buffer.
func (e *endpoint) Register(buf []byte, access btl.Access) (btl.Region, error) {
	t := e.transport
	if _, shared := t.config.Heap.Locate(buf); !shared && access == btl.RemoteRead && len(buf) > pipelineAbove {
		return btl.Region{}, btl.ErrUnavailable
	}
	if access <= btl.LocalWrite && len(buf) <= t.stride {
		return btl.Region{}, nil
	}
	k, handle, err := t.registrar.Acquire(buf, uint8(access))
	if err == nil {
		return btl.Region{Key: btl.Key{Address: addressOf(buf), Token: k.remote}, Handle: handle}, nil
	}
	if errors.Is(err, btl.ErrUnavailable) {
		return btl.Region{}, btl.ErrUnavailable
	}
	if t.pinLimit != "" && t.config.Notice != nil && !errors.Is(err, btl.ErrBusy) {
		reason := t.pinLimit
		if !errors.Is(err, mpool.ErrPinLimit) {
			reason = fmt.Sprintf("%v; check ulimit -l", err)
		}
		t.config.Notice(fmt.Sprintf("RDMA cannot pin more memory (%s), so long messages take a slower way; raise that limit", reason))
		t.pinLimit = ""
	}
	return btl.Region{}, btl.ErrBusy
}

func (e *endpoint) Deregister(region btl.Region) {
	if region.Handle != 0 {
		e.transport.registrar.Release(region.Handle)
	}
}

func (e *endpoint) Get(dst []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	c := &e.transport.config
	if c.GetLimit != 0 && len(dst) > c.GetLimit {
		return btl.ErrUnavailable
	}
	if a := uint64(c.GetAlignment); a > 1 && (addressOf(dst)%a != 0 || (remote.Address+uint64(offset))%a != 0 || uint64(len(dst))%a != 0) {
		return btl.ErrUnavailable
	}
	return e.transfer(work{opcode: read, bytes: dst, remote: remote}, local, offset, posted{op: op})
}

func (e *endpoint) Put(src []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	return e.transfer(work{opcode: write, bytes: src, remote: remote}, local, offset, posted{op: op})
}

// FetchAdd implements btl.Atomics.
func (e *endpoint) FetchAdd(remote btl.Key, offset int, delta uint64, previous *uint64, op btl.Op) error {
	return e.transfer(work{opcode: fetchAdd, remote: remote, a: delta}, btl.Region{}, offset, posted{op: op, previous: previous})
}

// CompareAndSwap implements btl.Atomics.
func (e *endpoint) CompareAndSwap(remote btl.Key, offset int, expected, value uint64, previous *uint64, op btl.Op) error {
	return e.transfer(work{opcode: compareAndSwap, remote: remote, a: expected, b: value}, btl.Region{}, offset, posted{op: op, previous: previous})
}

// Coherent implements btl.Atomics.
func (e *endpoint) Coherent() bool { return e.transport.device.coherent }

func (e *endpoint) transfer(w work, local btl.Region, offset int, p posted) error {
	t, length := e.transport, len(w.bytes)
	if w.remote.Address += uint64(offset); p.previous != nil {
		length = 8
	}
	switch {
	case e.ended, length > t.device.maxMessage, p.previous != nil && (!t.device.atomics || w.remote.Address%8 != 0):
		return btl.ErrUnavailable
	case !e.hasRoom():
		return btl.ErrBusy
	case local.Handle != 0:
		p.buffer, w.localKey = -1, t.registrar.Record(local.Handle).local
	default:
		p.buffer = t.takeBuffer()
		through := t.buffer(p.buffer)[:length]
		if w.opcode == write {
			copy(through, w.bytes)
		} else {
			p.into = w.bytes
		}
		w.bytes, w.localKey = through, t.keys.local
	}
	t.counts.transfers++
	t.work, p.hasOp = w, true
	e.post(p, true)
	return nil
}
