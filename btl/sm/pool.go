package sm

import (
	"math/bits"

	"github.com/gorun-mpi/mpi/mpool"
)

// A pool keeps account of this rank's blocks.
//
// The lowest free block is used first, as is the lowest spare. So the same few go
// back and forth, in the same order, and each is written as far as it was read.
type pool struct {
	blocks
	file      memory
	offset    int       // of the first block, in file
	taken     []uint64  // a bit for each block that is not free
	available int       // blocks that are free
	reserved  int       // blocks from this one on have never been used, and have no pages
	holders   []*writer // by block: the ring by which it was given, or nil
}

func newPool(file memory, layout mpool.Layout) *pool {
	p := &pool{blocks: blocksIn(file.Bytes(), layout), file: file, offset: layout.FragmentOffset(0)}
	p.available = len(p.memory) / p.size
	p.taken, p.holders = make([]uint64, p.available/64+1), make([]*writer, p.available)
	return p
}

// allows reports whether a peer may have another block. It may hold as many as
// remain for all the others, so one that stops reading leaves them half.
func (p *pool) allows(w *writer) bool {
	return p.available > 0 && (w.lent == 0 || w.lent+w.given < p.available)
}

// scarce reports whether it is time to collect what the peers are not using. Blocks
// are given only above a third, so that none is given just to be recalled.
func (p *pool) scarce() bool { return p.available <= len(p.holders)/4 }

// gives reports whether a peer may keep another block. It gets a few on trust, and
// one more for each that it has answered in, up to its share.
func (p *pool) gives(w *writer) bool {
	return w.given < min(fewBlocks+w.answered, len(p.holders)/givenShare) && p.available > len(p.holders)/3
}

const fewBlocks = 4

// take hands out a block that the pool allows. Its error is a lack of memory.
func (p *pool) take(w *writer) (stamp, error) {
	word := 0
	for ^p.taken[word] == 0 {
		word++
	}
	block := word*64 + bits.TrailingZeros64(^p.taken[word])
	if block == p.reserved {
		if err := p.file.Reserve(p.offset+block*p.size, p.size); err != nil {
			return 0, err
		}
		p.reserved++
	}
	p.taken[word] |= 1 << (block % 64)
	p.available--
	if p.gives(w) && block < maxSpares {
		p.holders[block] = w
		w.given++
		return blockStamp(given, block), nil
	}
	w.lent++
	return blockStamp(lent, block), nil
}

// gave reports whether a block, whose number came from w's peer, is with that peer.
func (p *pool) gave(w *writer, block int) bool {
	return block < len(p.holders) && p.holders[block] == w
}

// put takes back a block from w's peer.
func (p *pool) put(w *writer, block int) {
	if p.holders[block] == nil {
		w.lent--
	} else {
		p.holders[block] = nil
		w.given--
	}
	p.taken[block/64] &^= 1 << (block % 64)
	p.available++
}

// takeBlock returns a block for a body of n bytes to the peer, or a stamp of noBlock.
func (e *endpoint) takeBlock(n int) (stamp, []byte) {
	l, pool := e.link, e.transport.pool
	if block := l.out.control.spares.take(); block >= 0 && l.theirs.at(block) != nil {
		return blockStamp(returned, block), l.theirs.at(block)
	}
	// Short bodies could not fill a cache, so there is no gain in going round many blocks.
	// Every few, see whether the first have come back.
	if n < pool.size/2 && l.out.lent > 0 && l.out.lent%(2*fewBlocks) == 0 {
		l.out.reclaim()
	}
	if !pool.allows(&l.out) {
		if l.out.reclaim(); pool.scarce() {
			e.transport.collectBlocks()
		}
		if !pool.allows(&l.out) {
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

// collectBlocks takes back the lent blocks that have been consumed, and recalls
// the spares. Any peer that still has a lent one may be the next to make room.
func (t *transport) collectBlocks() {
	for _, e := range t.endpoints {
		if e == nil || e.link == nil {
			continue
		}
		out, spares := &e.link.out, &e.link.in.control.spares
		if out.lent > 0 {
			out.reclaim()
			e.block()
		}
		for range out.given {
			if block := spares.take(); block >= 0 && t.pool.gave(out, block) {
				t.pool.put(out, block)
			}
		}
	}
}
