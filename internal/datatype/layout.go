package datatype

import (
	"iter"
	"slices"
	"sync"
)

// A Layout is a list of positions in an array, counted in elements: what is left of an MPI datatype
// once it is flattened. It says nothing of the elements' type or of memory, so one Layout serves
// buffers, remote segments and files. It never changes.
//
// The positions come in runs, which are consecutive. A list of runs makes a group, and the axes
// repeat that group at regular distances. So a box in an array takes a few words, however many rows
// it has, and an irregular layout takes one or two words for each run.
type Layout struct {
	shape

	distinct func() bool                    // see Distinct; nil if the layout is ascending
	sorted   func() (sorted, order *Layout) // see Sorted; likewise
}

// A shape is the part of a Layout that can be copied, to make another.
type shape struct {
	first  int    // added to every position
	starts []int  // of the group's runs; nil if it has one run, which starts at zero
	ends   []int  // the elements up to the end of each run; nil if all runs have run elements
	run    int    // the elements in each run, if ends is nil
	group  int    // the elements in the group
	axes   []axis // the innermost first

	length    int  // the elements in all
	low, high int  // every position is at least low and less than high
	ascending bool // every position is greater than the one before
}

// An axis repeats what lies within it count times, stride positions apart.
type axis struct{ count, stride int }

// empty is the layout with no positions.
var empty = &Layout{shape: shape{ascending: true}}

func newLayout(s shape) *Layout {
	l := &Layout{shape: s}
	if !s.ascending {
		l.distinct = sync.OnceValue(l.findDistinct)
		l.sorted = sync.OnceValues(l.sort)
	}
	return l
}

// Len returns the number of positions.
func (l *Layout) Len() int { return l.length }

// Bounds returns the lowest position, and the one after the highest. Both are zero if there is none.
func (l *Layout) Bounds() (low, high int) { return l.low, l.high }

// Contiguous reports whether the positions make at most one run.
func (l *Layout) Contiguous() bool { return l.starts == nil && l.axes == nil }

// Ascending reports whether every position is greater than the one before.
func (l *Layout) Ascending() bool { return l.ascending }

// runsInGroup returns the number of runs in the group.
func (l *Layout) runsInGroup() int { return max(len(l.starts), 1) }

// RunCount returns the number of runs, counting those that happen to adjoin as separate.
func (l *Layout) RunCount() int {
	if l.length == 0 {
		return 0
	}
	return l.length / l.group * l.runsInGroup()
}

// locate returns the position that the starts of a group are relative to, given the group's index.
func (l *Layout) locate(group int) int {
	at := l.first
	for _, a := range l.axes {
		at, group = at+group%a.count*a.stride, group/a.count
	}
	return at
}

// findRun returns the index of the run that holds one of the group's elements, and how many
// elements come before that run.
func (l *Layout) findRun(element int) (run, before int) {
	if l.ends == nil {
		return element / l.run, element - element%l.run
	}
	run, _ = slices.BinarySearch(l.ends, element+1)
	if run > 0 {
		before = l.ends[run-1]
	}
	return run, before
}

// runAt returns where one of the group's runs starts, and its length.
func (l *Layout) runAt(run int) (start, length int) {
	switch {
	case l.starts == nil:
		return 0, l.run
	case l.ends == nil:
		return l.starts[run], l.run
	case run == 0:
		return l.starts[0], l.ends[0]
	}
	return l.starts[run], l.ends[run] - l.ends[run-1]
}

// Runs visits the runs in order, as the offset and length in bytes that each has in an array of
// elements of width bytes. It visits only the n bytes that start at byte from of the packed
// elements, so the first and last runs may be cut short, even within an element.
func (l *Layout) Runs(width, from, n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) { l.visitRuns(width, from, n, yield) }
}

// allRuns visits every run, as its first position and its number of elements.
func (l *Layout) allRuns(yield func(start, length int) bool) { l.visitRuns(1, 0, l.length, yield) }

func (l *Layout) visitRuns(width, from, n int, yield func(offset, length int) bool) {
	if n == 0 {
		return
	}
	group, skip := from/(l.group*width), from%(l.group*width)
	run, before := l.findRun(skip / width)
	skip -= before * width
	for ; n > 0; group, run = group+1, 0 {
		base := l.locate(group)
		for ; n > 0 && run < l.runsInGroup(); run, skip = run+1, 0 {
			start, length := l.runAt(run)
			length = min(length*width-skip, n)
			n -= length
			if !yield((base+start)*width+skip, length) {
				return
			}
		}
	}
}

// BytesBefore returns how many bytes of the packed elements lie before an offset in the array. The
// elements have width bytes each, and the layout must be ascending.
func (l *Layout) BytesBefore(width, offset int) int {
	low, high := 0, l.length*width
	for low < high {
		middle := low + (high-low)/2
		for at := range l.Runs(width, middle, 1) {
			if at < offset {
				low = middle + 1
			} else {
				high = middle
			}
		}
	}
	return low
}

// equal reports whether two layouts are the same, and were described in the same way.
func (l *Layout) equal(other *Layout) bool {
	return l == other || l.first == other.first && l.run == other.run && slices.Equal(l.axes, other.axes) &&
		slices.Equal(l.starts, other.starts) && slices.Equal(l.ends, other.ends)
}
