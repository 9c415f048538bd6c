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

// runtimeOwner owns the blocks from [Heap.Alloc], which are the runtime's own and which no program
// ever sees.
const runtimeOwner Owner = ""

// An ownership says who may free a block, and whether anyone still uses it. The block is released,
// and so can be reused, once its owner has freed it and no borrower is left.
type ownership struct {
	owner     Owner
	length    int  // bytes asked for, before rounding to cache lines
	borrowers int  // calls of Borrow that have not been given back
	freed     bool // the owner has freed the block
}

// FreeFor is like [Heap.Free] for a block from [Heap.AllocFor]. It refuses another owner's block, a
// slice that starts inside a block, and a block that was freed already.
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
		// In the last case the caller freed this memory, and the runtime has since reused it.
		return errFreed
	case s.owner != owner:
		return fmt.Errorf("only %s can free this memory", s.owner)
	case s.offset() != int(offset):
		return errPart
	}
	s.freed = true
	h.releaseIfUnused(s)
	return nil
}

// Borrow keeps the block that buf lies in from being reused, even if its owner frees it, until the
// caller calls giveBack, which it must do exactly once. For memory outside the heap Borrow does
// nothing, and for memory that was freed it returns an error.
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
		h.releaseIfUnused(s)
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

// releaseIfUnused releases a block if its owner has freed it and it has no borrower, unless the
// heap is closed. h.mu must be held.
func (h *Heap) releaseIfUnused(s *span) {
	if !s.freed || s.borrowers > 0 || h.fd < 0 {
		return
	}
	if s.owner != runtimeOwner {
		h.recent.add(blockID{s.owner, s.offset()})
	}
	h.releaseBlock(s)
}

// A blockID is all that FreeFor knows of the block that its caller means. FreeFor cannot tell a
// freed block from a later one with the same blockID.
type blockID struct {
	owner  Owner
	offset int
}

// recentFrees remembers the last few blocks that a program freed. No new block gets the blockID of
// one of them. So a double free is refused, and does not free a block that has taken the first
// one's place.
type recentFrees struct {
	blocks [16]blockID
	next   int // the entry to overwrite next
}

func (r *recentFrees) add(block blockID) {
	r.blocks[r.next] = block
	r.next = (r.next + 1) % len(r.blocks)
}

func (r *recentFrees) has(block blockID) bool {
	return block.owner != runtimeOwner && slices.Contains(r.blocks[:], block)
}
