// Package cpu holds the few operations that Go cannot express at full speed.
// It is the only package with assembly. Each routine has a portable twin, which
// other processors, the race detector and the build tag purego use.
package cpu

import (
	"time"

	"github.com/klauspost/cpuid/v2"
)

var epoch = time.Now()

// Now reads the monotonic clock alone, at half the cost of time.Now.
func Now() time.Duration { return time.Since(epoch) }

// Caches returns the sizes of a core's L2 and of its L3, in bytes, or usual ones
// where the processor does not say.
func Caches() (l2, l3 int) {
	if cache := cpuid.CPU.Cache; cache.L2 > 0 && cache.L3 > 0 {
		return cache.L2, cache.L3
	}
	return 1 << 20, 32 << 20
}

// Fence orders every load and store before it with every one after it.
func Fence() {
	// A read-modify-write keeps earlier accesses before its release, and the
	// acquiring load, which cannot pass that release, keeps later ones behind.
	var word Word
	word.Add(1)
	word.Load()
}
