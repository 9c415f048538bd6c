package onesided

import "math/bits"

// An idSet is a set of ids from 0 to MaxID that can quickly find the lowest id not in it.
//
// It is a bitmap with five levels of 64-bit words. A bit of level 0 stands for an id. A bit of a
// higher level is set if the word that it stands for, in the level below, is full. So lowestFree
// takes one step for each level. The levels are maps that leave out the words that are zero.
type idSet [5]map[uint32]uint64

const fullWord = 1<<64 - 1

func (s *idSet) add(id uint32) {
	for level := range s {
		if s[level] == nil {
			s[level] = map[uint32]uint64{}
		}
		word := s[level][id/64] | 1<<(id%64)
		s[level][id/64] = word
		if word != fullWord {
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
