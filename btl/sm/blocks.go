package sm

// Who owns a block.
//
// A body that is too long for its ring travels in a block. Each rank has a pool of blocks in its
// own file, which it uses for all its peers. That rank is the block's owner, for good. The right
// to touch the block's bytes moves between the owner and one peer at a time.
//
// The cost of a message is that of moving its cache lines between cores. A block that has just
// been read lies in its reader's cache, so the best place for the reply is that same block: each
// line then crosses once for each message. The owner therefore gives a block to a peer that is
// likely to reply, and lends it otherwise. One-way traffic soon reaches the bound on given blocks
// (see pool.mayGive), and goes on in lent ones.
//
//	+------+  lent    +----------------------+
//	|      | -------> | in the owner's frame |
//	|      | <------- +----------------------+
//	|      |  the peer releases the frame, and the owner reclaims it
//	|      |
//	| free |  given   +----------------------+  the peer has read it  +-------+
//	|      | -------> | in the owner's frame | ---------------------> |       |
//	|      |          +----------------------+                        |       |
//	|      |          +----------------------+  returned              | spare |
//	|      | <------- | in the peer's frame  | <--------------------- |       |
//	|      |  read    +----------------------+                        |       |
//	|      | <------------------------------------------------------- |       |
//	+------+  recalled, when the owner runs short                     +-------+
//
// At each moment at most one rank may touch the block:
//
//	state              who may touch it   until
//	free, or being     the owner          the owner publishes a frame that names it
//	  filled
//	lent               the peer           the peer moves control.consumed past that frame
//	given              the peer           the peer, having read it, sets its bit in the spareSet
//	spare              neither            one of the two clears that bit, and so has the block
//	taken by the peer  the peer           the peer publishes a frame that returns it
//	returned           the owner          (it is free once the owner has delivered that frame)
//
// Every handover is one atomic access to a shared word, which also orders the accesses to the
// bytes. A peer writes into a block only for the block's owner, so a block never reaches a third
// rank. If the peer dies, the owner therefore knows which blocks it held; see failure.go.

import (
	"math/bits"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A blockMode is the field of a stamp that says whose block holds the frame's body, and what
// becomes of the block once the body is read.
type blockMode uint8

const (
	noBlock  blockMode = iota // the body is in the ring
	lent                      // the writer's block, which goes back to the writer
	given                     // the writer's block, which the reader keeps as a spare
	returned                  // the reader's own block, which it had given to the writer
)

// A blocks is the array of blocks in one rank's file, this rank's or a peer's.
type blocks struct {
	memory []byte
	size   int // of one block, in bytes
}

// blocksIn returns the blocks of a mapped file, or as many of them as a stamp can number.
func blocksIn(file []byte, layout mpool.Layout) blocks {
	count := min(layout.Fragments, maxBlocks)
	return blocks{file[layout.FragmentOffset(0):layout.FragmentOffset(count)], layout.FragmentSize}
}

// at returns the memory of block i, or nil if i is too large. So i may come from a peer's stamp.
func (b *blocks) at(i int) []byte {
	if (i+1)*b.size > len(b.memory) {
		return nil
	}
	return b.memory[i*b.size:][:b.size]
}

// A spareSet has a bit for each block that was given to a peer, and that the peer has read and not
// yet reused. It lies in the control of the ring from that peer to the blocks' owner.
//
// Whichever rank clears a bit has the block. The peer does so to send in it, and the owner to
// recall it. So the owner needs no help from a peer that is computing or stopped.
type spareSet [maxSpares / 64]cpu.Word

// maxSpares is the capacity of a spareSet: the bits that fit in one cache line beside
// control.putting. A block with a higher number is only ever lent.
const maxSpares = 448

// add makes a block a spare. The caller must not touch the block afterwards.
func (s *spareSet) add(block int) { s[block/64].Or(1 << (block % 64)) }

// take removes the lowest block from the set and returns it, or returns -1 if the set is empty.
func (s *spareSet) take() int {
	for i := range s {
		for word := s[i].Load(); word != 0; word = s[i].Load() {
			if s[i].CompareAndSwap(word, word&(word-1)) {
				return i*64 + bits.TrailingZeros64(word)
			}
		}
	}
	return -1
}
