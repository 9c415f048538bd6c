package mpool

import "math/bits"

// indexLevels is enough for keys below 2^42, which covers the cache lines of a heap.
const indexLevels = 7

// An index is an ordered map from integers to spans: it can find the least key at or above a given
// one. No operation reads more than two words at each level, however many keys there are. The zero
// value is empty.
//
// The keys form a tree of 64-bit words. Bit k of level 0 is set if k is a key, and bit k of each
// higher level is set if word k of the level below is not zero.
type index struct {
	spans  map[int]*span
	levels [indexLevels]map[int]uint64 // words that are zero are left out
	reads  int                         // how many words were read, so that tests can bound the work
}

// word returns a word of a level, and counts the read.
func (x *index) word(level, number int) uint64 {
	x.reads++
	return x.levels[level][number]
}

func (x *index) get(key int) *span { return x.spans[key] }

// set maps key to s, and sets the key's bit at each level up to the first word that had a bit set.
func (x *index) set(key int, s *span) {
	if x.spans == nil {
		x.spans = map[int]*span{}
		for level := range x.levels {
			x.levels[level] = map[int]uint64{}
		}
	}
	x.spans[key] = s
	for level := range x.levels {
		word := x.word(level, key/64)
		x.levels[level][key/64] = word | 1<<(key%64)
		if word != 0 {
			return
		}
		key /= 64
	}
}

// delete removes key, and clears its bit at each level up to the first word that keeps a bit set.
func (x *index) delete(key int) {
	delete(x.spans, key)
	for level := range x.levels {
		if word := x.word(level, key/64) &^ (1 << (key % 64)); word != 0 {
			x.levels[level][key/64] = word
			return
		}
		delete(x.levels[level], key/64)
		key /= 64
	}
}

// ceiling returns the span of the least key that is not below key, or nil. It climbs until a word
// has a bit at or after the key's, and then descends along the lowest bits.
func (x *index) ceiling(key int) *span {
	for level := range x.levels {
		rest := x.word(level, key/64) >> (key % 64)
		if rest == 0 {
			key = key/64 + 1
			continue
		}
		key += bits.TrailingZeros64(rest)
		for below := level - 1; below >= 0; below-- {
			key = key*64 + bits.TrailingZeros64(x.word(below, key))
		}
		return x.spans[key]
	}
	return nil
}
