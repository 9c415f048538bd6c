package mpool

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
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
	kept   map[uintptr][]*registration[R] // by block; one for each kind of access
	idle   registration[R]                // heads a ring of the kept ones with no user, the longest idle first
}

type registration[R any] struct {
	handle uint64
	record R
	bytes  int // zero while it is free
	users  int
	access uint8
	block  uintptr // zero unless it is kept
	pin    runtime.Pinner

	prev, next *registration[R] // nil unless it is idle
}

func (g *registration[R]) linkBefore(next *registration[R]) {
	g.prev, g.next = next.prev, next
	g.prev.next, next.prev = g, g
}

func (g *registration[R]) unlink() {
	if g.next != nil {
		g.prev.next, g.next.prev = g.next, g.prev
		g.prev, g.next = nil, nil
	}
}

// NewRegistrar pins at most limit bytes. A heap can have only one.
func NewRegistrar[R any](device Device[R], heap *Heap, limit int) *Registrar[R] {
	r := &Registrar[R]{device: device, heap: heap, limit: limit, kept: map[uintptr][]*registration[R]{}}
	r.idle.prev, r.idle.next = &r.idle, &r.idle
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
	var key uintptr
	if block != nil && len(block) <= r.limit/2 {
		key, buf = address(block), block
	}
	g := r.find(key, access)
	if g == nil {
		if g, err = r.register(buf, access, key); err != nil {
			return record, 0, err
		}
	}
	g.unlink()
	g.users++
	return g.record, g.handle, nil
}

// find returns a kept registration, or nil.
func (r *Registrar[R]) find(block uintptr, access uint8) *registration[R] {
	for _, g := range r.kept[block] {
		if g.access == access {
			return g
		}
	}
	return nil
}

// register keeps the registration if block, the address of buf's, is not zero.
func (r *Registrar[R]) register(buf []byte, access uint8, block uintptr) (*registration[R], error) {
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
	g.record, g.bytes, g.access, g.block = record, bytes, access, block
	if block != 0 {
		r.kept[block] = append(r.kept[block], g)
	}
	return g, nil
}

// evict drops idle registrations until no more than most bytes are pinned, if it can.
func (r *Registrar[R]) evict(most int) {
	for r.pinned > most && r.idle.next != &r.idle {
		r.drop(r.idle.next)
	}
}

func (r *Registrar[R]) drop(g *registration[R]) {
	r.device.Deregister(g.record)
	g.pin.Unpin()
	g.unlink()
	if others := slices.DeleteFunc(r.kept[g.block], func(k *registration[R]) bool { return k == g }); len(others) > 0 {
		r.kept[g.block] = others
	} else {
		delete(r.kept, g.block)
	}
	r.pinned -= g.bytes
	g.bytes, g.users, g.block = 0, 0, 0
	r.free = append(r.free, g)
}

// Release ends a use of a registration.
func (r *Registrar[R]) Release(handle uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	g := r.all[handle-1]
	switch g.users--; {
	case g.users > 0:
	case g.block == 0:
		r.drop(g)
	default:
		g.linkBefore(&r.idle)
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
	kept := r.kept[block]
	delete(r.kept, block)
	for _, g := range kept {
		if g.block = 0; g.users == 0 { // else its last user drops it
			r.drop(g)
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
