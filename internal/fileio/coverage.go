package fileio

import (
	"iter"
	"math/bits"
)

// A coverage is a set of the bytes of a stripe, with a bit for each. The zero value is empty.
type coverage struct {
	words     [stripeBytes / 64]uint64
	low, high int // every member is at least low, and less than high
}

// reset empties the set.
func (c *coverage) reset() {
	clear(c.words[c.low/64 : (c.high+63)/64])
	c.low, c.high = 0, 0
}

// add adds runs of bytes to the set. They are in ascending order, and none is empty.
func (c *coverage) add(starts, lengths []int) {
	if len(starts) == 0 {
		return
	}
	if c.high == 0 || starts[0] < c.low {
		c.low = starts[0]
	}
	for i, from := range starts {
		to := from + lengths[i]
		c.high = max(c.high, to)
		for from < to {
			n := min(64-from%64, to-from)
			c.words[from/64] |= ^uint64(0) >> (64 - n) << (from % 64)
			from += n
		}
	}
}

// find returns the first byte from an offset on that is in the set, or if member is false that is not.
// It returns c.high if there is none before that.
func (c *coverage) find(from int, member bool) int {
	for ; from < c.high; from = from/64*64 + 64 {
		word := c.words[from/64]
		if !member {
			word = ^word
		}
		if word >>= from % 64; word != 0 {
			return from + bits.TrailingZeros64(word)
		}
	}
	return c.high
}

// spans visits the set's runs in order, by their first byte and the one after their last. It joins runs
// that are at most skip bytes apart.
func (c *coverage) spans(skip int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for next := c.low; next < c.high; {
			from, to := next, next
			for next < c.high && next-to <= skip {
				to = c.find(next, false)
				next = c.find(to, true)
			}
			if !yield(from, to) {
				return
			}
		}
	}
}
