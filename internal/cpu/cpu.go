// Package cpu holds the few operations that Go cannot express at full speed.
// It is the only package with assembly. Each routine has a portable twin, which
// other processors, the race detector and the build tag purego use.
package cpu

import (
	"sync/atomic"
	"time"
)

var epoch = time.Now()

// Now reads the monotonic clock alone, at half the cost of time.Now.
func Now() time.Duration { return time.Since(epoch) }

// Fence orders every load and store before it with every one after it.
func Fence() {
	// A read-modify-write keeps earlier accesses before its release, and the
	// acquiring load, which cannot pass that release, keeps later ones behind.
	var word atomic.Uint32
	word.Add(1)
	word.Load()
}
