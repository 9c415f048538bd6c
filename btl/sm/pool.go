package sm

import (
	"math/bits"

	"github.com/gorun-mpi/mpi/mpool"
)

// A pool records which of this rank's blocks are free, and to whom the others were given. It lies
// in private memory, so no peer can corrupt it. A peer is identified by the writer of the ring to
// it.
//
// The lowest free block is used first, as is the lowest spare. So the same few blocks go back and
// forth in the same order, and in regular traffic each is written as far as it was just read.
type pool struct {
	blocks
	file      memory
	offset    int       // of the first block, in file
	taken     []uint64  // a bit for each block that is not free
	available int       // how many blocks are free
	reserved  int       // blocks from this one on have never been used, and have no pages
	reuses    int       // how often a block has been taken again since the last got its pages
	holders   []*writer // by block: the peer that it was given to; nil if free or lent
}

// newPool returns a pool of the blocks in this rank's file, all free.
func newPool(file memory, layout mpool.Layout) *pool {
	p := &pool{blocks: blocksIn(file.Bytes(), layout), file: file, offset: layout.FragmentOffset(0)}
	p.available = len(p.memory) / p.size
	p.taken = make([]uint64, p.available/64+1)
	p.holders = make([]*writer, p.available)
	return p
}

// mayTake reports whether a block may be taken for w's peer. A peer may hold only as many blocks as
// are left free, so a peer that stops reading leaves the others half. A peer with no lent block may
// have any that is free, since waiting for it to read would free nothing.
func (p *pool) mayTake(w *writer) bool {
	return p.available > 0 && (w.lent == 0 || w.lent+w.given < p.available)
}

// scarce reports whether so few blocks are free, a quarter or less, that it is time for
// collectBlocks. Blocks are given only while more than a third are free, so that no block is given
// just to be recalled.
func (p *pool) scarce() bool { return p.available <= len(p.holders)/4 }

// mayGive reports whether the next block for w's peer should be given rather than lent. A peer may
// hold initialGiven blocks at first, and one more for each time that it has returned one, up to
// 1/givenShare of the pool.
func (p *pool) mayGive(w *writer) bool {
	return w.given < min(initialGiven+w.returns, len(p.holders)/givenShare) && p.available > len(p.holders)/3
}

const (
	// initialGiven is how many blocks may be given to a peer that has never returned one.
	initialGiven = 4
	// reclaimEvery is how many blocks with short bodies are lent between two reclaims.
	reclaimEvery = 2 * initialGiven
)

func (p *pool) lowestFree() int {
	word := 0
	for ^p.taken[word] == 0 {
		word++
	}
	return word*64 + bits.TrailingZeros64(^p.taken[word])
}

// reusesPerNewBlock is about what the pages of a new block cost, in units of what a block that is still
// in the reader's cache costs more than one that is not.
const reusesPerNewBlock = 32

// wouldGrowEarly reports whether the next block would be a new one, before the traffic has paid for that.
func (p *pool) wouldGrowEarly() bool {
	return p.reuses < reusesPerNewBlock && p.lowestFree() == p.reserved
}

// take marks the lowest free block as given or lent to w's peer, and returns the part of a stamp
// that says so. mayTake must be true. A block gets its pages on first use, and take fails if there
// is no memory for them.
func (p *pool) take(w *writer) (stamp, error) {
	block := p.lowestFree()
	p.reuses++
	if block == p.reserved {
		if err := p.file.Reserve(p.offset+block*p.size, p.size); err != nil {
			return 0, err
		}
		p.reserved, p.reuses = p.reserved+1, 0
	}
	p.taken[block/64] |= 1 << (block % 64)
	p.available--
	if p.mayGive(w) && block < maxSpares {
		p.holders[block] = w
		w.given++
		return blockStamp(given, block), nil
	}
	w.lent++
	return blockStamp(lent, block), nil
}

// isGivenTo reports whether a block is at present given to w's peer. The block's number may come
// from the peer, and be out of range.
func (p *pool) isGivenTo(w *writer, block int) bool {
	return block < len(p.holders) && p.holders[block] == w
}

// free returns to the pool a block that was lent or given to w's peer.
func (p *pool) free(w *writer, block int) {
	if p.holders[block] == nil {
		w.lent--
	} else {
		p.holders[block] = nil
		w.given--
	}
	p.taken[block/64] &^= 1 << (block % 64)
	p.available++
}

// takeBlock finds a block for a body of n bytes to the peer: a spare of the peer's if this rank
// holds one, and otherwise a block from this rank's pool. It returns the part of a stamp that names
// the block, and the block's memory, or zero and nil if no block is to be had. If the host has no
// memory for a new block, it also drops the peer.
func (e *endpoint) takeBlock(n int) (stamp, []byte) {
	l, pool := e.link, e.transport.pool
	spare := l.out.control.spares.take()
	if spare >= 0 && l.peerBlocks.at(spare) != nil {
		return blockStamp(returned, spare), l.peerBlocks.at(spare)
	}
	// Long bodies go round many blocks, so that each has left the cache before it is written again.
	// Short bodies could not fill a cache that way, so for them reclaim early and reuse a few
	// blocks. So do long ones at first, until there have been enough to pay for the pages of more.
	if l.out.lent > 0 && (n < pool.size/2 && l.out.lent%reclaimEvery == 0 || pool.wouldGrowEarly()) {
		l.out.reclaim()
	}
	if !pool.mayTake(&l.out) {
		l.out.reclaim()
		if pool.scarce() {
			e.transport.collectBlocks()
		}
		if !pool.mayTake(&l.out) {
			return 0, nil
		}
	}
	s, err := pool.take(&l.out)
	if err != nil {
		e.Drop(err)
		return 0, nil
	}
	return s, pool.at(s.block())
}

// collectBlocks frees every block that no peer is using: it reclaims the lent blocks that have been
// consumed, and recalls the spares. Any peer with lent blocks may be the next to free one, so it
// marks each of those as a peer whose reading should wake this rank.
func (t *transport) collectBlocks() {
	for _, e := range t.endpoints {
		if e == nil || e.link == nil {
			continue
		}
		out, spares := &e.link.out, &e.link.in.control.spares
		if out.lent > 0 {
			out.reclaim()
			e.markAwaitingRoom()
		}
		for range out.given {
			block := spares.take()
			if block >= 0 && t.pool.isGivenTo(out, block) {
				t.pool.free(out, block)
			}
		}
	}
}
