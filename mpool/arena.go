package mpool

import "math/bits"

// A heap's file is a row of arenas, each twice the size of the one before. An arena is mapped as a
// whole, and no block crosses its end, so an offset alone tells a peer what to map.
const (
	firstArena = 4 << 20 // bytes in arena 0
	maxArenas  = 23      // the last has 16 TiB
)

// An arena is a part of a [Heap]'s file that this rank has mapped.
type arena struct {
	data   []byte
	offset int // of data in the file
	blocks int // how many allocated blocks lie in it
}

// arenaSize returns the bytes in arena i.
func arenaSize(i int) int { return firstArena << i }

// arenaStart returns the offset of arena i in the file.
func arenaStart(i int) int { return arenaSize(i) - firstArena }

// arenaAt returns the number of the arena that covers an offset in the file.
func arenaAt(offset uint64) int { return bits.Len64(offset/firstArena+1) - 1 }
