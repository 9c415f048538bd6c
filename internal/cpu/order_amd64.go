//go:build !race && !purego && !tso

package cpu

// Publish stores value in word, after all earlier accesses and before all later atomic ones. It
// also prefetches, for writing, the cache line of next and the line after it.
//
// It is a plain store and then a fence. Unlike atomic.Store, which is an XCHG, that lets the store
// leave the core together with the stores before it, so a reader that polls the same cache line
// cannot take the line away in between.
//
//go:noescape
func Publish(word *Word, value uint64, next *Word)

// Release stores value in word, after all earlier accesses. Later loads may pass it.
//
//go:noescape
func Release(word *Word, value uint64)
