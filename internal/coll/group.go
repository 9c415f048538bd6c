package coll

import "math/bits"

// A group is the ranks that run an algorithm together, numbered from zero.
type group struct {
	*schedule
	ranks []int32
	me    int
	shift int  // member 0 is ranks[shift]
	local bool // they are all of the team's ranks on this host
}

func (g *group) size() int { return len(g.ranks) }

// wrap brings a number between -size and 2*size into range.
func (g *group) wrap(i int) int {
	switch {
	case i < 0:
		return i + len(g.ranks)
	case i >= len(g.ranks):
		return i - len(g.ranks)
	}
	return i
}

// at returns the peer that is member i, counting round the ring.
func (g *group) at(i int) int32 { return g.ranks[g.wrap(g.wrap(i)+g.shift)] }

// from renumbers the group so that root is member 0.
func (g *group) from(root int) *group {
	return &group{schedule: g.schedule, ranks: g.ranks, me: g.wrap(g.me - root), shift: g.wrap(g.shift + root)}
}

// subtree returns the reach of this member in the binomial tree under member 0.
// Its parent is that much below it, and its children at each lower power of two above.
func (g *group) subtree() int {
	if g.me == 0 {
		return 1 << bits.Len(uint(g.size()-1))
	}
	return g.me & -g.me
}

// A folding reduces a group to a power of two: its first 2*extra members pair
// up, and the even one of each pair stands for both. That keeps the order.
type folding struct{ power, extra int }

func fold(size int) folding {
	power := 1 << (bits.Len(uint(size)) - 1)
	return folding{power, size - power}
}

// member is the inverse of place.
func (f folding) member(place int) int { return place + min(place, f.extra) }

// place returns -1 for a member that another stands for.
func (f folding) place(member int) int {
	switch {
	case member >= 2*f.extra:
		return member - f.extra
	case member%2 == 0:
		return member / 2
	}
	return -1
}

// parts divide a buffer into n consecutive pieces.
type parts struct {
	data        []byte
	n           int
	unit, units int   // shared out as evenly as can be, if starts is nil
	starts      []int // n+1 offsets
}

func equalParts(data []byte, n int) parts {
	return parts{data: data, n: n, unit: len(data) / n, units: n}
}

func evenParts(data []byte, n, unit int) parts {
	return parts{data: data, n: n, unit: unit, units: len(data) / unit}
}

func (p *parts) start(i int) int {
	switch {
	case p.starts != nil:
		return p.starts[i]
	case p.units == p.n:
		return p.unit * i
	}
	return p.unit * (p.units * i / p.n)
}

// span returns pieces from to to-1, or as many of them as there are.
func (p *parts) span(from, to int) []byte { return p.data[p.start(from):p.start(min(to, p.n))] }

func (p *parts) at(i int) []byte { return p.span(i, i+1) }

// blocks are pieces that may lie anywhere in a buffer.
type blocks struct {
	Blocks
	unit int // bytes in an element, or without Counts in a block
}

func (b *blocks) at(i int) []byte {
	if b.Counts == nil {
		return b.Data[i*b.unit:][:b.unit]
	}
	if b.Counts[i] == 0 {
		return nil
	}
	return b.Data[b.Displs[i]*b.unit:][:b.Counts[i]*b.unit]
}

// runningTotals returns len(counts)+1 offsets, each a multiple of unit.
func (s *schedule) runningTotals(counts []int, unit int) []int {
	starts := s.integers(len(counts) + 1)
	starts[0] = 0
	for i, count := range counts {
		starts[i+1] = starts[i] + count*unit
	}
	return starts
}

// window returns up to n bytes of b from offset on, or none if that is past its end.
func window(b []byte, offset, n int) []byte { return b[min(offset, len(b)):min(offset+n, len(b))] }
