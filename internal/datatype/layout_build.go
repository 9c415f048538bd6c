package datatype

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The functions here make layouts. Their errors name the argument that is wrong.

// maxPosition bounds positions and lengths, so that the sum of two cannot overflow.
const maxPosition = math.MaxInt / 2

var errTooLarge = errors.New("the layout is larger than any array")

// Range returns the layout of the n positions that start at first.
func Range(first, n int) (*Layout, error) {
	switch {
	case first < 0 || n < 0:
		return nil, fmt.Errorf("a range's start (%d) and length (%d) must be 0 or more", first, n)
	case n > maxPosition-first:
		return nil, errTooLarge
	case n == 0:
		return empty, nil
	}
	return newLayout(oneRun(first, n)), nil
}

func oneRun(first, n int) shape {
	return shape{first: first, run: n, group: n, length: n, low: first, high: first + n, ascending: true}
}

// Strided returns the layout of count blocks of length positions, which start stride apart.
func Strided(count, length, stride int) (*Layout, error) {
	switch {
	case count < 0 || length < 0 || stride < length:
		return nil, fmt.Errorf("the count (%d) and length (%d) must be 0 or more, and the stride (%d) at least the length", count, length, stride)
	case count == 0 || length == 0:
		return empty, nil
	case length > maxPosition:
		return nil, errTooLarge
	}
	return oneRun(0, length).repeated(count, stride)
}

// Subarray returns the layout of a box with the extents subsizes, whose first element is at the
// coordinates starts of a row-major array with the extents sizes.
func Subarray(sizes, subsizes, starts []int) (*Layout, error) {
	if len(sizes) == 0 || len(subsizes) != len(sizes) || len(starts) != len(sizes) {
		return nil, fmt.Errorf("sizes %v, subsizes %v and starts %v must have the same number of dimensions, one or more", sizes, subsizes, starts)
	}
	for dim, size := range sizes {
		if size < 0 || subsizes[dim] < 0 || starts[dim] < 0 || starts[dim] > size-subsizes[dim] {
			return nil, fmt.Errorf("a box of %v at %v is not within an array of %v", subsizes, starts, sizes)
		}
	}
	if slices.Contains(subsizes, 0) {
		return empty, nil
	}
	s, stride := oneRun(0, 1), 1
	for dim, size := range slices.Backward(sizes) {
		if size > maxPosition/stride {
			return nil, errTooLarge
		}
		s.repeat(subsizes[dim], stride)
		s.shift(starts[dim] * stride)
		stride *= size
	}
	return newLayout(s), nil
}

// Indexed returns the layout of the given positions.
func Indexed(indexes []int) (*Layout, error) {
	var b builder
	for i, index := range indexes {
		if index < 0 || index >= maxPosition {
			return nil, fmt.Errorf("indexes[%d] is %d, which is no position in an array", i, index)
		}
		b.add(index, 1)
	}
	return b.layout(), nil
}

// Blocks returns the layout of blocks of positions. Block i has lengths[i] of them, from starts[i]
// on.
func Blocks(starts, lengths []int) (*Layout, error) {
	if len(starts) != len(lengths) {
		return nil, fmt.Errorf("there are %d starts and %d lengths; each block needs one of each", len(starts), len(lengths))
	}
	var b builder
	for i, start := range starts {
		switch length := lengths[i]; {
		case start < 0 || length < 0:
			return nil, fmt.Errorf("starts[%d] is %d and lengths[%d] is %d; both must be 0 or more", i, start, i, length)
		case length > maxPosition-max(start, b.length):
			return nil, errTooLarge
		default:
			b.add(start, length)
		}
	}
	return b.layout(), nil
}

// Concat returns the layout that has the positions of each of parts in turn.
func Concat(parts []*Layout) (*Layout, error) {
	length, runs := 0, 0
	for _, part := range parts {
		if part.length > maxPosition-length {
			return nil, errTooLarge
		}
		length, runs = length+part.length, runs+part.RunCount()
	}
	b := builder{starts: make([]int, 0, runs), ends: make([]int, 0, runs)}
	for _, part := range parts {
		for start, length := range part.allRuns {
			b.add(start, length)
		}
	}
	return b.layout(), nil
}

// Shift returns l with distance added to every position.
func (l *Layout) Shift(distance int) (*Layout, error) {
	switch {
	case l.length == 0 || distance == 0:
		return l, nil
	case distance < -l.low:
		return nil, fmt.Errorf("a shift by %d takes position %d below 0", distance, l.low)
	case distance > maxPosition-l.high:
		return nil, errTooLarge
	}
	s := l.shape
	s.shift(distance)
	return newLayout(s), nil
}

func (s *shape) shift(distance int) {
	s.first, s.low, s.high = s.first+distance, s.low+distance, s.high+distance
}

// Repeat returns count copies of l, each shifted by stride from the one before.
func (l *Layout) Repeat(count, stride int) (*Layout, error) {
	switch {
	case count < 0:
		return nil, fmt.Errorf("the count is %d: it must be 0 or more", count)
	case count == 0 || l.length == 0:
		return empty, nil
	}
	return l.repeated(count, stride)
}

// repeated is Repeat for a shape that is not empty, and a count above zero.
func (s shape) repeated(count, stride int) (*Layout, error) {
	switch steps := max(count-1, 1); {
	case count == 1:
	case count > maxPosition/s.length || stride > (maxPosition-s.high)/steps:
		return nil, errTooLarge
	case stride < -(s.low / steps):
		return nil, fmt.Errorf("%d copies, %d apart, take position %d below 0", count, stride, s.low)
	}
	s.repeat(count, stride)
	return newLayout(s), nil
}

// repeat adds an outermost axis, unless lengthening the run or the last axis does as well.
func (s *shape) repeat(count, stride int) {
	if count == 1 {
		return
	}
	s.ascending = s.ascending && stride >= s.high-s.low
	s.length *= count
	s.low, s.high = s.low+min((count-1)*stride, 0), s.high+max((count-1)*stride, 0)
	switch last := len(s.axes) - 1; {
	case last < 0 && s.starts == nil && stride == s.run:
		s.run, s.group = s.length, s.length
	case last >= 0 && stride == s.axes[last].count*s.axes[last].stride:
		s.axes = append(s.axes[:last:last], axis{s.axes[last].count * count, s.axes[last].stride})
	default:
		s.axes = append(slices.Clip(s.axes), axis{count, stride})
	}
}

// Select nests two layouts: it takes l's positions as an array, and returns those that inner
// chooses from it.
func (l *Layout) Select(inner *Layout) (*Layout, error) {
	switch {
	case inner.high > l.length:
		return nil, inner.checkWithin(l.length)
	case l.Contiguous():
		return inner.Shift(l.first)
	case inner.Contiguous() && inner.length == l.length:
		return l, nil
	}
	var b builder
	for from, n := range inner.allRuns {
		for start, length := range l.Runs(1, from, n) {
			b.add(start, length)
		}
	}
	return b.layout(), nil
}

// checkWithin returns an error unless an array of n elements has all the positions.
func (l *Layout) checkWithin(n int) error {
	if l.high > n {
		return fmt.Errorf("the layout has position %d, but there are only %d elements to choose from", l.high-1, n)
	}
	return nil
}

// singles returns l with every run cut into single elements.
func (l *Layout) singles() *Layout {
	s := l.shape
	switch {
	case s.length == 0 || s.ends == nil && s.run == 1:
		return l
	case s.starts == nil:
		s.axes = slices.Concat([]axis{{s.run, 1}}, s.axes)
		s.group = 1
	default:
		s.starts = make([]int, 0, s.group)
		for run := range l.starts {
			start, length := l.runAt(run)
			for i := range length {
				s.starts = append(s.starts, start+i)
			}
		}
	}
	s.run, s.ends = 1, nil
	return newLayout(s)
}

// A builder makes a layout from a list of runs.
type builder struct {
	starts, ends []int // as in a shape
	length       int
	next         int // the position that would continue the last run
}

func (b *builder) add(start, length int) {
	b.length += length
	switch {
	case length == 0:
		return
	case len(b.starts) > 0 && start == b.next:
		b.ends[len(b.ends)-1] = b.length
	default:
		b.starts, b.ends = append(b.starts, start), append(b.ends, b.length)
	}
	b.next = start + length
}

// shortRun is the mean length below which runs of different lengths are cut into single elements.
// Those are then copied by a loop with no call and no length to look up.
const shortRun = 3

// layout returns the runs that were added, in the simplest form that holds them.
func (b *builder) layout() *Layout {
	if b.length == 0 {
		return empty
	}
	run, stride := b.ends[0], b.starts[min(1, len(b.starts)-1)]-b.starts[0]
	s := shape{starts: b.starts, run: run, group: b.length, length: b.length, low: maxPosition, ascending: true}
	sameLength, sameStride, before := true, true, 0
	for i, start := range b.starts {
		length := b.ends[i] - before
		before = b.ends[i]
		sameLength = sameLength && length == run
		sameStride = sameStride && (i == 0 || start-b.starts[i-1] == stride)
		s.ascending = s.ascending && start >= s.high
		s.low, s.high = min(s.low, start), max(s.high, start+length)
	}
	switch {
	case sameLength && sameStride:
		s = oneRun(b.starts[0], run)
		s.repeat(len(b.starts), stride)
	case !sameLength:
		s.ends = b.ends
		if b.length/len(b.starts) < shortRun {
			return newLayout(s).singles()
		}
	}
	return newLayout(s)
}
