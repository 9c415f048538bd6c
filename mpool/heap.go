package mpool

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

var errClosed = errors.New("the shared heap is closed")

// A Heap hands out memory that peers can map. It lives in one sparse file, and
// takes only the 64 KiB chunks that its blocks overlap, and up to 1 MiB that they
// have just left. The cost of a call does not grow with the number of blocks. It
// is safe from any goroutine.
type Heap struct {
	arenas atomic.Pointer[[]*arena] // the mapped ones; replaced, never changed

	mu       sync.Mutex
	fd       int
	fileSize int
	free     freeLists // every free byte is zero
	blocks   index     // by their last cache line in the file
	chunks   chunks
	recent   recentFrees
	used     int
	limit    int
	freeing  func(block uintptr) // may be nil
}

type arena struct {
	data   []byte
	offset int // in the file
	blocks int
}

// NewHeap returns an empty heap.
func NewHeap() (*Heap, error) {
	limit, err := machineMemory()
	if err != nil {
		return nil, err
	}
	fd, err := newMemfd("gorun-heap")
	if err != nil {
		return nil, err
	}
	h := &Heap{fd: fd, limit: limit}
	h.arenas.Store(new([]*arena))
	return h, nil
}

// Fd returns the descriptor for a peer's [OpenHeap]. It stays the Heap's.
func (h *Heap) Fd() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.fd
}

// Used returns the bytes that are allocated.
func (h *Heap) Used() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.used
}

// Alloc returns n zero bytes that start on a cache line and have their pages.
// They are the caller's until Free.
func (h *Heap) Alloc(n int) ([]byte, error) { return h.AllocFor(runtimeOwner, n) }

// AllocFor is like Alloc, but only [Heap.FreeFor] with the same owner can free the block.
func (h *Heap) AllocFor(owner Owner, n int) ([]byte, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.fd < 0:
		return nil, errClosed
	case n < 0:
		return nil, fmt.Errorf("cannot allocate %d bytes", n)
	case n > h.limit-h.used:
		return nil, fmt.Errorf("cannot allocate %d bytes: the machine has %d, of which this rank has allocated %d", n, h.limit, h.used)
	case n == 0:
		return []byte{}, nil
	}
	s, err := h.take(owner, n)
	if err != nil {
		return nil, err
	}
	if err := h.chunks.fill(h.fd, s); err != nil {
		h.free.give(s)
		return nil, err
	}
	s.ownership = ownership{owner: owner, length: n}
	h.blocks.set(lastLine(s), s)
	h.used += s.size
	s.arena.blocks++
	return s.arena.data[s.start : s.start+n : s.start+n], nil
}

// take cuts out room for n bytes. Where the block would have the identity of one
// that was freed recently, it tries a cache line further on.
func (h *Heap) take(owner Owner, n int) (*span, error) {
	size := roundUp(n, cacheLine)
	for skip := 0; ; {
		switch room := h.free.bestFit(skip + size); {
		case room == nil:
			if err := h.addArena(skip + size); err != nil {
				return nil, err
			}
		case h.recent.has(identity{owner, room.offset() + skip}):
			skip += cacheLine
		default:
			return h.free.cut(room, skip, size), nil
		}
	}
}

// addArena maps the smallest unused arena that holds size bytes.
func (h *Heap) addArena(size int) error {
	mapped := *h.arenas.Load()
	for i := range maxArenas {
		if arenaSize(i) < size || slices.ContainsFunc(mapped, func(a *arena) bool { return a.offset == arenaStart(i) }) {
			continue
		}
		if end := arenaStart(i + 1); end > h.fileSize {
			if err := grow(h.fd, end); err != nil {
				return err
			}
			h.fileSize = end
		}
		data, err := mapRange(h.fd, arenaStart(i), arenaSize(i))
		if err != nil {
			return err
		}
		a := &arena{data: data, offset: arenaStart(i)}
		h.free.insert(&span{arena: a, size: len(data)})
		h.arenas.Store(new(append(slices.Clip(mapped), a)))
		return nil
	}
	return fmt.Errorf("cannot allocate %d bytes: the shared heap is full", size)
}

// Free takes back the block from [Heap.Alloc] that buf starts. A slice of no
// capacity is no block, and freeing it does nothing.
func (h *Heap) Free(buf []byte) error { return h.FreeFor(runtimeOwner, buf) }

// endBlock turns a block into free room.
func (h *Heap) endBlock(s *span) {
	if h.freeing != nil {
		h.freeing(address(s.arena.data[s.start:]))
	}
	h.blocks.delete(lastLine(s))
	h.used -= s.size
	s.arena.blocks--
	h.chunks.drain(h.fd, s)
	h.free.give(s)
}

// Locate returns buf's offset for a peer's [PeerHeap.Bytes], if buf lies in the
// heap. It takes no lock and allocates nothing.
func (h *Heap) Locate(buf []byte) (offset uint64, ok bool) {
	for _, a := range *h.arenas.Load() {
		if within := address(buf) - address(a.data); within < uintptr(len(a.data)) {
			return uint64(a.offset) + uint64(within), true
		}
	}
	return 0, false
}

func lastLine(s *span) int { return (s.offset()+s.size)/cacheLine - 1 }

// blockAt returns the block that covers an offset in the file, or nil.
func (h *Heap) blockAt(offset int) *span {
	if s := h.blocks.ceiling(offset / cacheLine); s != nil && s.offset() <= offset {
		return s
	}
	return nil
}

// blockOf returns the block that buf lies in, or nil.
func (h *Heap) blockOf(buf []byte) []byte {
	offset, ok := h.Locate(buf)
	if !ok {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if s := h.blockAt(int(offset)); s != nil && int(offset)+len(buf) <= s.offset()+s.size {
		return s.arena.data[s.start:s.end()]
	}
	return nil
}

func address(buf []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(buf))) }

// Close ends the heap. Blocks that were never freed stay mapped, so that a
// program may still read its results. Closing again does nothing.
func (h *Heap) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	err := closeFd(&h.fd)
	for _, a := range *h.arenas.Swap(new([]*arena)) {
		if a.blocks == 0 {
			err = errors.Join(err, unmap(a.data))
		}
	}
	return err
}
