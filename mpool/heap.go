package mpool

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

var (
	errClosed   = errors.New("the shared heap is closed")
	errForeign  = errors.New("the slice did not come from Alloc")
	errNotBlock = errors.New("the slice was freed already, or does not start where Alloc's did")
)

// A Heap hands out memory that peers can map. It lives in one sparse file, and
// takes only the pages that its blocks cover. It is safe from any goroutine.
type Heap struct {
	arenas atomic.Pointer[[]*arena] // the mapped ones; replaced, never changed

	mu       sync.Mutex
	fd       int
	fileSize int
	free     bins             // every free byte is zero
	blocks   map[uint64]*span // by offset in the file
	starts   []uint64         // the same offsets, in order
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
	h := &Heap{fd: fd, blocks: map[uint64]*span{}, limit: limit}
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
func (h *Heap) Alloc(n int) ([]byte, error) {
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
	s, err := h.take(roundUp(n, cacheLine))
	if err != nil {
		return nil, err
	}
	offset := s.arena.offset + s.start
	if err := reserve(h.fd, offset, s.size); err != nil {
		h.give(s, false)
		return nil, err
	}
	h.blocks[uint64(offset)] = s
	h.starts = slices.Insert(h.starts, h.startOf(uint64(offset))+1, uint64(offset))
	return s.arena.data[s.start : s.start+n : s.start+n], nil
}

func (h *Heap) take(size int) (*span, error) {
	s := h.free.take(size)
	if s == nil {
		if err := h.addArena(size); err != nil {
			return nil, err
		}
		s = h.free.take(size)
	}
	h.used += size
	s.arena.blocks++
	return s, nil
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

// Free takes back the block that buf starts, and returns its whole pages to the
// system. A slice of no capacity is no block, and freeing it does nothing.
func (h *Heap) Free(buf []byte) error {
	if cap(buf) == 0 {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.fd < 0 {
		return errClosed
	}
	offset, ok := h.Locate(buf[:1])
	if !ok {
		return errForeign
	}
	s := h.blocks[offset]
	if s == nil {
		return errNotBlock
	}
	delete(h.blocks, offset)
	h.starts = slices.Delete(h.starts, h.startOf(offset), h.startOf(offset)+1)
	if h.freeing != nil {
		h.freeing(address(buf))
	}
	h.give(s, true)
	return nil
}

// give frees s and releases each of its pages that no other block shares. If s
// was written to, it zeroes the rest.
func (h *Heap) give(s *span, written bool) {
	a, start, end := s.arena, s.start, s.end()
	h.used -= s.size
	a.blocks--
	h.free.give(s)
	first := max(roundDown(start, pageSize), roundUp(s.start, pageSize))
	last := min(roundUp(end, pageSize), roundDown(s.end(), pageSize))
	if first >= last || release(h.fd, a.offset+first, last-first) != nil {
		first, last = end, end
	}
	if written {
		clear(a.data[start:max(start, first)])
		clear(a.data[min(last, end):end])
	}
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

// startOf returns the index of the last start that is not after offset, or -1.
func (h *Heap) startOf(offset uint64) int {
	i, _ := slices.BinarySearch(h.starts, offset+1)
	return i - 1
}

// blockOf returns the block that buf lies in, or nil.
func (h *Heap) blockOf(buf []byte) []byte {
	offset, ok := h.Locate(buf)
	if !ok {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := h.startOf(offset); i >= 0 {
		if s := h.blocks[h.starts[i]]; offset+uint64(len(buf)) <= h.starts[i]+uint64(s.size) {
			return s.arena.data[s.start:s.end()]
		}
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
