package sm

import (
	"math/bits"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A body that is too long for its ring travels in a block: one of the fragments
// in a rank's file, which all that rank's peers share.
//
// Moving a cache line between cores is what a message costs. A block that has
// just been read lies in its reader's cache, so the reader writes its answer
// there, and each line crosses once for each message. A frame's stamp says on
// what terms its block travels:
//
//	          given                      the frame is read
//	+------+ -------> in the owner's ------------------------> +-------+
//	|      |          ring to the peer                         | spare |
//	| free | <------- in the peer's ring <-------------------- |       |
//	|      |          to the owner           returned          +-------+
//	|      | <-----------------------------------------------------'
//	|      |          recalled, when the owner runs short
//	|      | -------> in the owner's ring: lent, and free again once it is consumed
//	+------+
//
// A peer is given only as many blocks as are likely to come back. One-way traffic
// soon reaches that bound, and goes on in lent blocks.
//
// A block goes no further than one peer, whose end its owner sees on their socket.
// Nothing that a peer holds is reused before that; see [transport.closeLink].
type terms uint8

const (
	noBlock  terms = iota
	lent           // the writer's, which takes it back
	given          // the writer's, which the reader may keep
	returned       // the reader's own, which it had given
)

// blocks are those in one rank's file.
type blocks struct {
	memory []byte
	size   int
}

func blocksIn(file []byte, layout mpool.Layout) blocks {
	count := min(layout.Fragments, maxBlocks)
	return blocks{file[layout.FragmentOffset(0):layout.FragmentOffset(count)], layout.FragmentSize}
}

// at returns nil if there is no such block, so it takes a number from a peer.
func (b *blocks) at(i int) []byte {
	if (i+1)*b.size > len(b.memory) {
		return nil
	}
	return b.memory[i*b.size:][:b.size]
}

// A spareSet has a bit for each given block that its holder has finished reading.
// Whoever clears a bit has the block: the holder, to write to it, or the owner,
// which so needs no help from a peer that is computing or stopped.
type spareSet [maxSpares / 64]cpu.Word

// maxSpares bounds the numbers of the blocks that are given.
const maxSpares = 448

func (s *spareSet) add(block int) { s[block/64].Or(1 << (block % 64)) }

// take removes the lowest block, or returns -1.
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
