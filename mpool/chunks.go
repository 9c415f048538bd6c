package mpool

import "slices"

// A heap takes pages from the system, and returns them, in chunks, so that small
// blocks share a system call. A chunk has its pages if a block overlaps it, or
// it is idle: freed so recently that it is kept for the next block.
const (
	chunkSize = 64 << 10 // a whole number of pages on every system
	maxIdle   = 1 << 20  // bytes in idle chunks
)

// An extent is a range of offsets in the heap's file.
type extent struct{ start, end int }

func (e extent) size() int { return e.end - e.start }

// ownChunks returns the chunks that the block overlaps and no other block does.
// If there are none the size is zero.
func (s *span) ownChunks() extent {
	from, to := s.start, s.end() // grows by the free room on each side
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

// chunks keeps track of which parts of a heap's file have pages.
type chunks struct {
	idle  []int // offsets of chunks that have pages, all zero, and no block
	calls int   // of reserve and release, so that tests can bound them
}

// fill gives a new block its pages. After an error its own chunks have none.
func (c *chunks) fill(fd int, block *span) error {
	own, idle := block.ownChunks(), len(c.idle)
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

// drain zeroes a block that is about to be freed, and gives up its own chunks.
func (c *chunks) drain(fd int, block *span) {
	own, data := block.ownChunks(), block.arena.data[block.start:block.end()]
	if own.size() > maxIdle {
		if c.release(fd, own) { // which zeroes all but the ends that lie in shared chunks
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

// releaseIdle returns every idle chunk to the system, with one call for each run.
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

// release reports whether the system took the pages. If not they only go to waste.
func (c *chunks) release(fd int, e extent) bool {
	c.calls++
	return release(fd, e.start, e.size()) == nil
}
