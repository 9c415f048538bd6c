//go:build !race && !purego && !tso

package cpu

// Publish stores value after all earlier accesses and before all later atomic
// ones. Unlike atomic.Store, an XCHG, it lets the store leave together with
// those before it, so a reader polling the same line cannot steal it in between.
// It also starts to fetch next and the line after it, for writing.
//
//go:noescape
func Publish(word *Word, value uint64, next *Word)

// Release stores value after all earlier accesses. Later loads may pass it.
//
//go:noescape
func Release(word *Word, value uint64)
