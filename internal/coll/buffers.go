package coll

// A partition divides a buffer into n consecutive pieces, usually one for each member of a group.
// Pieces may be empty. With nil data a partition still gives the pieces' offsets.
type partition struct {
	data []byte
	n    int
	// If starts is nil, the buffer is a number of units of unit bytes each, which the pieces share
	// as evenly as they can.
	unit, units int
	starts      []int // the offset of each piece in bytes, and then that of the end
}

// equalPieces divides data, whose length is a multiple of n, into n pieces of the same length.
func equalPieces(data []byte, n int) partition {
	return partition{data: data, n: n, unit: len(data) / n, units: n}
}

// balancedPieces divides data into n pieces that are multiples of unit bytes long, and differ by at
// most one unit. The length of data is a multiple of unit.
func balancedPieces(data []byte, n, unit int) partition {
	return partition{data: data, n: n, unit: unit, units: len(data) / unit}
}

// start returns the offset of piece i, or for i == n that of the end.
func (p *partition) start(i int) int {
	switch {
	case p.starts != nil:
		return p.starts[i]
	case p.units == p.n:
		return p.unit * i
	}
	return p.unit * (p.units * i / p.n)
}

// span returns pieces from to to-1 as one slice. It stops at the last piece if to is beyond it.
func (p *partition) span(from, to int) []byte { return p.data[p.start(from):p.start(min(to, p.n))] }

func (p *partition) piece(i int) []byte { return p.span(i, i+1) }

// A blockLayout finds each member's block in a buffer. With Counts and Displs the blocks may lie
// anywhere, in any order. With nil Counts they are consecutive, and all of the same length.
type blockLayout struct {
	Blocks
	unit int // the bytes in an element, or with nil Counts the bytes in a block
}

func (b *blockLayout) block(i int) []byte {
	if b.Counts == nil {
		return b.Data[i*b.unit:][:b.unit]
	}
	if b.Counts[i] == 0 { // its displacement may be anything
		return nil
	}
	return b.Data[b.Displs[i]*b.unit:][:b.Counts[i]*b.unit]
}

// divide returns the layout of a buffer that has a block for each of n ranks. With nil Counts the
// blocks have equal lengths.
func (s *schedule) divide(b Blocks, n, elementSize int) blockLayout {
	if b.Counts == nil {
		return blockLayout{b, len(b.Data) / max(n, 1)}
	}
	if b.Displs == nil {
		b.Displs = s.prefixSums(b.Counts, 1)
	}
	return blockLayout{b, elementSize}
}

// prefixSums returns the offsets of consecutive blocks of counts[i]*unit each, and then the offset
// of the end. The result is scratch memory.
func (s *schedule) prefixSums(counts []int, unit int) []int {
	starts := s.scratchInts(len(counts) + 1)
	starts[0] = 0
	for i, count := range counts {
		starts[i+1] = starts[i] + count*unit
	}
	return starts
}

// chunkAt returns up to n bytes of b from offset on, or none if offset is past the end of b.
func chunkAt(b []byte, offset, n int) []byte { return b[min(offset, len(b)):min(offset+n, len(b))] }
