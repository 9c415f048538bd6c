package datatype

import (
	"cmp"
	"slices"
)

// A layout whose positions do not ascend may name one twice, and cannot be matched against a part
// of a file in one pass. What is needed to know and mend that is worked out once, on first use.

// Distinct reports whether no position occurs twice, as it must not in a layout that is written to.
func (l *Layout) Distinct() bool { return l.ascending || l.distinct() }

// findDistinct marks the positions in a bitmap, unless a sorted list of the runs would be smaller.
func (l *Layout) findDistinct() bool {
	span := l.high - l.low
	switch positions, _ := l.sortAxes(); {
	case positions.ascending:
		return true
	case l.length > span:
		return false
	case span/128 > l.RunCount():
		sorted, _ := l.sorted()
		return sorted.ascending
	}
	seen := make([]uint64, span/64+1)
	for start, length := range l.allRuns {
		for i := start - l.low; i < start-l.low+length; i++ {
			if seen[i/64]>>(i%64)&1 != 0 {
				return false
			}
			seen[i/64] |= 1 << (i % 64)
		}
	}
	return true
}

// Sorted returns l's runs in the order of their starts, which is ascending if l is distinct. Order
// lists the index in l of each of sorted's positions. The layout must not be ascending already.
func (l *Layout) Sorted() (sorted, order *Layout) { return l.sorted() }

func (l *Layout) sort() (sorted, order *Layout) {
	if positions, indexes := l.sortAxes(); positions.ascending {
		return newLayout(positions), newLayout(indexes)
	}
	type run struct{ start, length, index int }
	runs, index := make([]run, 0, l.RunCount()), 0
	for start, length := range l.allRuns {
		runs = append(runs, run{start, length, index})
		index += length
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.start, b.start) })
	var positions, indexes builder
	for _, r := range runs {
		positions.add(r.start, r.length)
		indexes.add(r.index, r.length)
	}
	return positions.layout(), indexes.layout()
}

// sortAxes turns the axes forwards, and puts those with the shortest strides innermost. That is all it
// takes to sort a transposed or a reversed box, however large. For any other layout, positions is not
// ascending and the results mean nothing.
func (l *Layout) sortAxes() (positions, indexes shape) {
	if l.starts != nil {
		return positions, indexes
	}
	type indexedAxis struct {
		axis
		indexStride int
	}
	positions, indexes = oneRun(l.first, l.run), oneRun(0, l.run)
	var axes []indexedAxis
	inside := l.run
	for _, a := range l.axes {
		forwards := indexedAxis{a, inside}
		if a.stride < 0 {
			positions.shift((a.count - 1) * a.stride)
			indexes.shift((a.count - 1) * inside)
			forwards.stride, forwards.indexStride = -a.stride, -inside
		}
		axes, inside = append(axes, forwards), inside*a.count
	}
	slices.SortFunc(axes, func(a, b indexedAxis) int { return cmp.Compare(a.stride, b.stride) })
	for _, a := range axes {
		positions.repeat(a.count, a.stride)
		indexes.repeat(a.count, a.indexStride)
	}
	return positions, indexes
}
