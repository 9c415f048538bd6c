package mpool

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
)

// ErrPinLimit means that a registration would exceed a [Registrar]'s cap.
var ErrPinLimit = errors.New("too much memory is pinned")

// A Device registers memory for RDMA. R is its record of a registration, and
// access is whatever it takes that to mean.
type Device[R any] interface {
	Register(buf []byte, access uint8) (R, error)
	Deregister(R)
}

// A Registrar holds a device's registrations, within a cap. It is safe from any goroutine.
//
// It keeps a registration for reuse only if that is of a block of the heap, whose
// pages cannot change until Free, which tells it. Any other address can come back
// with new pages, after a collection or an munmap, and the device would go on
// reading the old ones.
type Registrar[R any] struct {
	device Device[R]
	heap   *Heap
	limit  int

	mu     sync.Mutex
	pinned int
	all    []*registration[R] // by handle, less one
	free   []*registration[R]
	kept   map[keptKey]*registration[R]
}

type keptKey struct {
	block  uintptr
	access uint8
}

type registration[R any] struct {
	handle uint64
	record R
	bytes  int // zero while it is free
	users  int
	key    keptKey // zero unless it is kept
	pin    runtime.Pinner
}

// NewRegistrar pins at most limit bytes. A heap can have only one.
func NewRegistrar[R any](device Device[R], heap *Heap, limit int) *Registrar[R] {
	r := &Registrar[R]{device: device, heap: heap, limit: limit, kept: map[keptKey]*registration[R]{}}
	heap.mu.Lock()
	defer heap.mu.Unlock()
	heap.freeing = r.forget
	return r
}

// Acquire returns a registration that covers buf, and its handle, which is not
// zero. It borrows buf until Release.
func (r *Registrar[R]) Acquire(buf []byte, access uint8) (record R, handle uint64, err error) {
	block := r.heap.blockOf(buf)
	r.mu.Lock()
	defer r.mu.Unlock()
	var key keptKey
	if block != nil && len(block) <= r.limit/2 {
		key, buf = keptKey{address(block), access}, block
	}
	g := r.kept[key]
	if g == nil {
		if g, err = r.register(buf, access, key); err != nil {
			return record, 0, err
		}
	}
	g.users++
	return g.record, g.handle, nil
}

func (r *Registrar[R]) register(buf []byte, access uint8, key keptKey) (*registration[R], error) {
	bytes := roundUp(int(address(buf))%pageSize+len(buf), pageSize)
	if r.evict(r.limit - bytes); r.pinned+bytes > r.limit {
		return nil, ErrPinLimit
	}
	if len(r.free) == 0 {
		r.all = append(r.all, &registration[R]{handle: uint64(len(r.all) + 1)})
		r.free = append(r.free, r.all[len(r.all)-1])
	}
	g := r.free[len(r.free)-1]
	g.pin.Pin(&buf[0])
	record, err := r.device.Register(buf, access)
	if err != nil {
		g.pin.Unpin()
		r.evict(0) // so that a retry has the best chance
		return nil, fmt.Errorf("register %d bytes: %w", len(buf), err)
	}
	r.free, r.pinned = r.free[:len(r.free)-1], r.pinned+bytes
	if g.record, g.bytes, g.key = record, bytes, key; key.block != 0 {
		r.kept[key] = g
	}
	return g, nil
}

// evict drops idle registrations until no more than most bytes are pinned, if it can.
func (r *Registrar[R]) evict(most int) {
	if r.pinned <= most {
		return
	}
	for _, g := range r.kept {
		if g.users == 0 && r.pinned > most {
			r.drop(g)
		}
	}
}

func (r *Registrar[R]) drop(g *registration[R]) {
	r.device.Deregister(g.record)
	g.pin.Unpin()
	delete(r.kept, g.key)
	r.pinned -= g.bytes
	g.bytes, g.users, g.key = 0, 0, keptKey{}
	r.free = append(r.free, g)
}

// Release ends a use of a registration.
func (r *Registrar[R]) Release(handle uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	g := r.all[handle-1]
	if g.users--; g.users == 0 && g.key.block == 0 {
		r.drop(g)
	}
}

// Record returns that of a registration in use.
func (r *Registrar[R]) Record(handle uint64) R {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.all[handle-1].record
}

// forget comes before a block's pages are released.
func (r *Registrar[R]) forget(block uintptr) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for key, g := range r.kept {
		if key.block == block && g.users == 0 {
			r.drop(g)
		} else if key.block == block { // its last user drops it
			delete(r.kept, key)
			g.key = keptKey{}
		}
	}
}

// Pinned returns the bytes, in whole pages, that are registered now.
func (r *Registrar[R]) Pinned() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pinned
}

// Close ends every registration. Only Pinned may follow.
func (r *Registrar[R]) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, g := range r.all {
		if g.bytes > 0 {
			r.drop(g)
		}
	}
}
