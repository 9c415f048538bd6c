package mpool

import (
	"errors"
	"fmt"
	"slices"
)

var (
	errForeign = errors.New("the slice did not come from Alloc")
	errFreed   = errors.New("the slice was freed already")
	errPart    = errors.New("the slice is only part of an allocation, or was freed already: pass the one that Alloc returned")
)

// An Owner is the name of the one call that may free a block, such as "mpi.Free".
type Owner string

// runtimeOwner has the blocks from [Heap.Alloc], which no program ever sees.
const runtimeOwner Owner = ""

// An ownership says who may end a block.
type ownership struct {
	owner     Owner
	length    int // as asked for
	borrowers int
	freed     bool // by its owner, so it ends when the last borrower has left
}

// FreeFor is like [Heap.Free] for a block from [Heap.AllocFor].
func (h *Heap) FreeFor(owner Owner, buf []byte) error {
	if cap(buf) == 0 {
		return nil
	}
	offset, inHeap := h.Locate(buf)
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.blockAt(int(offset))
	switch {
	case h.fd < 0:
		return errClosed
	case !inHeap:
		return errForeign
	case s == nil || s.freed || s.owner != owner && s.owner == runtimeOwner:
		return errFreed
	case s.owner != owner:
		return fmt.Errorf("only %s can free this memory", s.owner)
	case s.offset() != int(offset):
		return errPart
	}
	s.freed = true
	h.endIfUnused(s)
	return nil
}

// Borrow keeps the block that buf lies in from being reused, even if its owner
// frees it, until giveBack is called, once. It accepts memory from outside the
// heap, but not memory that was freed.
func (h *Heap) Borrow(buf []byte) (giveBack func(), err error) {
	offset, inHeap := h.Locate(buf)
	if !inHeap || len(buf) == 0 {
		return func() {}, nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.blockAt(int(offset))
	if s == nil || s.freed || s.owner == runtimeOwner || int(offset)+len(buf) > s.offset()+s.length {
		return nil, errFreed
	}
	s.borrowers++
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		s.borrowers--
		h.endIfUnused(s)
	}, nil
}

// Borrowed reports whether buf starts in a block that has a borrower.
func (h *Heap) Borrowed(buf []byte) bool {
	offset, inHeap := h.Locate(buf)
	if !inHeap {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.blockAt(int(offset))
	return s != nil && s.borrowers > 0
}

func (h *Heap) endIfUnused(s *span) {
	if !s.freed || s.borrowers > 0 || h.fd < 0 {
		return
	}
	if s.owner != runtimeOwner {
		h.recent.add(identity{s.owner, s.offset()})
	}
	h.endBlock(s)
}

// An identity is all that FreeFor can tell two blocks apart by.
type identity struct {
	owner  Owner
	offset int
}

// recentFrees remembers the blocks that were freed last. No new block gets the
// identity of one of them, so a second free is refused, and does not end the
// block that took the first one's place.
type recentFrees struct {
	blocks [16]identity
	next   int
}

func (r *recentFrees) add(block identity) {
	r.blocks[r.next] = block
	r.next = (r.next + 1) % len(r.blocks)
}

func (r *recentFrees) has(block identity) bool {
	return block.owner != runtimeOwner && slices.Contains(r.blocks[:], block)
}
