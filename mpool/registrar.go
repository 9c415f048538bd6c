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

// A Device registers memory for RDMA. R is the device's record of one registration. The Registrar
// passes access through, and only compares it for equality.
type Device[R any] interface {
	Register(buf []byte, access uint8) (R, error)
	Deregister(R)
}

// A Registrar makes a device's registrations, and keeps the memory that they pin within a cap. Any
// goroutine may use it.
//
// It caches a registration for reuse only if the buffer lies in a block of the heap. A block's
// pages cannot change until it is freed, and the heap tells the Registrar first. Any other address
// can come back with new pages, after a garbage collection or an munmap, and the device would go on
// reading the old ones.
type Registrar[R any] struct {
	device Device[R]
	heap   *Heap
	limit  int // the cap on pinned

	mu     sync.Mutex                     // guards the fields below, and all registrations
	pinned int                            // bytes, in whole pages
	all    []*registration[R]             // by handle, less one
	free   []*registration[R]             // the entries of all that are not registered
	cached map[uintptr][]*registration[R] // by block address; one for each kind of access

	// idle is the head of a circular list of the cached registrations that have no user, the least
	// recently used first.
	idle registration[R]
}

// A registration is an entry in a Registrar's table. It is free, in use, or idle: cached with no
// user.
type registration[R any] struct {
	handle uint64
	record R
	bytes  int // pinned, in whole pages; zero while the entry is free
	users  int // calls of Acquire that have not been released
	access uint8
	block  uintptr // the key in Registrar.cached, or zero if it is not cached
	pin    runtime.Pinner

	prev, next *registration[R] // nil unless it is idle
}

// linkBefore inserts reg in the idle list ahead of next. Ahead of the list's head is at its end.
func (reg *registration[R]) linkBefore(next *registration[R]) {
	reg.prev, reg.next = next.prev, next
	reg.prev.next, next.prev = reg, reg
}

// unlink removes reg from the idle list, if it is there.
func (reg *registration[R]) unlink() {
	if reg.next != nil {
		reg.prev.next, reg.next.prev = reg.next, reg.prev
		reg.prev, reg.next = nil, nil
	}
}

// NewRegistrar returns a Registrar that pins at most limit bytes. A heap can have only one
// Registrar.
func NewRegistrar[R any](device Device[R], heap *Heap, limit int) *Registrar[R] {
	r := &Registrar[R]{device: device, heap: heap, limit: limit, cached: map[uintptr][]*registration[R]{}}
	r.idle.prev, r.idle.next = &r.idle, &r.idle
	heap.mu.Lock()
	defer heap.mu.Unlock()
	heap.beforeRelease = r.invalidate
	return r
}

// Acquire returns a registration that covers buf, and its handle, which is not zero. It borrows buf
// until Release. For a buffer in a block of the heap it registers and caches the whole block,
// unless that would take more than half the cap.
func (r *Registrar[R]) Acquire(buf []byte, access uint8) (record R, handle uint64, err error) {
	block := r.heap.blockOf(buf)
	r.mu.Lock()
	defer r.mu.Unlock()
	var key uintptr
	if block != nil && len(block) <= r.limit/2 {
		key, buf = address(block), block
	}
	reg := r.find(key, access)
	if reg == nil {
		reg, err = r.register(buf, access, key)
		if err != nil {
			return record, 0, err
		}
	}
	reg.unlink()
	reg.users++
	return reg.record, reg.handle, nil
}

// find returns the cached registration of a block for a kind of access, or nil. r.mu must be held.
func (r *Registrar[R]) find(block uintptr, access uint8) *registration[R] {
	for _, reg := range r.cached[block] {
		if reg.access == access {
			return reg
		}
	}
	return nil
}

// register pins buf and registers it with the device, after evicting idle registrations to stay
// within the cap. If block is not zero, it caches the registration under that key. r.mu must be
// held.
func (r *Registrar[R]) register(buf []byte, access uint8, block uintptr) (*registration[R], error) {
	bytes := roundUp(int(address(buf))%pageSize+len(buf), pageSize)
	r.evict(r.limit - bytes)
	if r.pinned+bytes > r.limit {
		return nil, ErrPinLimit
	}
	if len(r.free) == 0 {
		r.all = append(r.all, &registration[R]{handle: uint64(len(r.all) + 1)})
		r.free = append(r.free, r.all[len(r.all)-1])
	}
	reg := r.free[len(r.free)-1]
	reg.pin.Pin(&buf[0])
	record, err := r.device.Register(buf, access)
	if err != nil {
		reg.pin.Unpin()
		r.evict(0) // so that a retry has the best chance
		return nil, fmt.Errorf("register %d bytes: %w", len(buf), err)
	}
	r.free = r.free[:len(r.free)-1]
	r.pinned += bytes
	reg.record = record
	reg.bytes = bytes
	reg.access = access
	reg.block = block
	if block != 0 {
		r.cached[block] = append(r.cached[block], reg)
	}
	return reg, nil
}

// evict deregisters idle registrations, the least recently used first, until no more than most
// bytes are pinned or none is idle. r.mu must be held.
func (r *Registrar[R]) evict(most int) {
	for r.pinned > most && r.idle.next != &r.idle {
		r.deregister(r.idle.next)
	}
}

// deregister ends a registration, removes it from the cache, and frees its entry. r.mu must be
// held.
func (r *Registrar[R]) deregister(reg *registration[R]) {
	r.device.Deregister(reg.record)
	reg.pin.Unpin()
	reg.unlink()
	others := slices.DeleteFunc(r.cached[reg.block], func(other *registration[R]) bool { return other == reg })
	if len(others) > 0 {
		r.cached[reg.block] = others
	} else {
		delete(r.cached, reg.block)
	}
	r.pinned -= reg.bytes
	reg.bytes, reg.users, reg.block = 0, 0, 0
	r.free = append(r.free, reg)
}

// Release ends one use of a registration. After its last use a cached registration becomes idle,
// and any other is deregistered.
func (r *Registrar[R]) Release(handle uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	reg := r.all[handle-1]
	reg.users--
	switch {
	case reg.users > 0:
	case reg.block == 0:
		r.deregister(reg)
	default:
		reg.linkBefore(&r.idle)
	}
}

// Record returns the device's record of a registration that is in use.
func (r *Registrar[R]) Record(handle uint64) R {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.all[handle-1].record
}

// invalidate removes a block's registrations from the cache. The heap calls it, with Heap.mu held,
// before it releases the block's pages.
func (r *Registrar[R]) invalidate(block uintptr) {
	r.mu.Lock()
	defer r.mu.Unlock()
	cached := r.cached[block]
	delete(r.cached, block)
	for _, reg := range cached {
		reg.block = 0
		if reg.users == 0 { // otherwise the last Release deregisters it
			r.deregister(reg)
		}
	}
}

// Pinned returns the bytes, in whole pages, that are registered now.
func (r *Registrar[R]) Pinned() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pinned
}

// Close ends every registration, even those in use. Only Pinned may be called afterwards.
func (r *Registrar[R]) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, reg := range r.all {
		if reg.bytes > 0 {
			r.deregister(reg)
		}
	}
}
