// Package cpu holds the few operations on the processor and the scheduler that Go cannot express at
// full speed. It is the only package with assembly. Each assembly routine has a twin in Go, which
// other processors, the race detector and the build tag purego use. The build tag portable does the
// same for Linux's system calls.
//
//	cpu.go             the clock, the cache sizes and a fence
//	cpu_amd64.*        copies, prefetching and Pause; cpu_portable.go has the first two in Go
//	pause_*            Pause for the other builds
//	word.go, order_*   shared words and ordered stores; order_tso.go is for package tso
//	kernels*           vector loops for reductions
//	sched_*            yielding, short sleeps, and moving a thread to another core
//	sysmon_linux.go    the scheduling policy of Go's monitor thread
package cpu

import (
	"time"

	"github.com/klauspost/cpuid/v2"
)

var epoch = time.Now()

// Now returns the time since this package was initialised. It reads only the monotonic clock, at
// half the cost of time.Now.
func Now() time.Duration { return time.Since(epoch) }

// Caches returns the sizes of a core's L2 cache and of its L3, in bytes. If the processor does not
// report them, it returns typical sizes.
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
