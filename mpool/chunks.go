package mpool

import "slices"

// A heap takes pages from the system, and returns them, in chunks, so that small blocks share a
// system call. A chunk has its pages if a block overlaps it, or if it is idle: its last block was
// freed so recently that the pages are kept for the next.
const (
	chunkSize = 64 << 10 // a whole number of pages on every system
	maxIdle   = 1 << 20  // the most bytes that idle chunks may hold
)

// An extent is a range of offsets in the heap's file.
type extent struct{ start, end int }

func (e extent) size() int { return e.end - e.start }

// exclusiveChunks returns the chunks that the block s overlaps and no other block does. These are
// the chunks that gain or lose their pages with s. If there are none, the extent is empty.
func (s *span) exclusiveChunks() extent {
	from, to := s.start, s.end() // widened below to take in the free span on each side
	if s.left != nil && s.left.free {
		from = s.left.start
	}
	if s.right != nil && s.right.free {
		to = s.right.end()
	}
	first := max(roundDown(s.start, chunkSize), roundUp(from, chunkSize))
	last := min(roundUp(s.end(), chunkSize), roundDown(to, chunkSize))
	return extent{s.arena.offset + first, s.arena.offset + max(first, last)}
}

// chunks keeps track of which parts of a heap's file have pages. Heap.mu guards it.
type chunks struct {
	idle  []int // offsets of chunks that have pages, all zero, and no block
	calls int   // of reserve and release, so that tests can bound them
}

// acquirePages makes sure that a new block's exclusive chunks have pages. It makes no system call
// if all of them are idle. After an error, none of them has pages.
func (c *chunks) acquirePages(fd int, block *span) error {
	own := block.exclusiveChunks()
	idle := len(c.idle)
	c.idle = slices.DeleteFunc(c.idle, func(offset int) bool { return own.start <= offset && offset < own.end })
	if reused := idle - len(c.idle); reused*chunkSize == own.size() {
		return nil
	}
	c.calls++
	err := reserve(fd, own.start, own.size())
	if err != nil {
		c.release(fd, own)
	}
	return err
}

// releasePages zeroes a block that is about to be freed, and gives up its exclusive chunks. They
// become idle, unless they exceed maxIdle by themselves and so go straight back to the system.
func (c *chunks) releasePages(fd int, block *span) {
	own := block.exclusiveChunks()
	data := block.arena.data[block.start:block.end()]
	if own.size() > maxIdle {
		released := c.release(fd, own)
		if released { // those pages now read as zeros, which leaves the ends in shared chunks
			clear(data[:max(own.start-block.offset(), 0)])
			clear(data[min(own.end-block.offset(), len(data)):])
		} else {
			clear(data)
		}
		return
	}
	clear(data)
	if len(c.idle)*chunkSize+own.size() > maxIdle {
		c.releaseIdle(fd)
	}
	for offset := own.start; offset < own.end; offset += chunkSize {
		c.idle = append(c.idle, offset)
	}
}

// releaseIdle returns every idle chunk to the system, with one call for each run of adjacent
// chunks.
func (c *chunks) releaseIdle(fd int) {
	slices.Sort(c.idle)
	for i := 0; i < len(c.idle); {
		run := extent{c.idle[i], c.idle[i]}
		for ; i < len(c.idle) && c.idle[i] == run.end; i++ {
			run.end += chunkSize
		}
		c.release(fd, run)
	}
	c.idle = c.idle[:0]
}

// release returns the pages of e to the system, and reports whether that worked. Pages that the
// system did not take keep their contents, and only waste memory.
func (c *chunks) release(fd int, e extent) bool {
	c.calls++
	return release(fd, e.start, e.size()) == nil
}
