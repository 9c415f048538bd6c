package onesided

import "math/bits"

// An idSet holds ids from 0 to MaxID, and finds the lowest that it lacks in a step
// for each level. A bit of level 0 stands for an id, and a bit of each higher level
// for a word of the level below that is full. Words that are zero are left out.
type idSet [5]map[uint32]uint64

const fullWord = 1<<64 - 1

func (s *idSet) add(id uint32) {
	for level := range s {
		if s[level] == nil {
			s[level] = map[uint32]uint64{}
		}
		word := s[level][id/64] | 1<<(id%64)
		if s[level][id/64] = word; word != fullWord {
			return
		}
		id /= 64
	}
}

func (s *idSet) remove(id uint32) {
	for level := range s {
		if word := s[level][id/64] &^ (1 << (id % 64)); word != 0 {
			s[level][id/64] = word
		} else {
			delete(s[level], id/64)
		}
		id /= 64
	}
}

func (s *idSet) lowestFree() (id uint32) {
	for level := len(s) - 1; level >= 0; level-- {
		id = id*64 + uint32(bits.TrailingZeros64(^s[level][id]))
	}
	return id
}
