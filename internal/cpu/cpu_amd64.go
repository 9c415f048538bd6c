//go:build !race && !purego

package cpu

import (
	"sync/atomic"

	"github.com/klauspost/cpuid/v2"
)

// Pause spends a moment in a spin loop, without fighting for the cache line
// that the loop is watching.
func Pause()

// Publish stores value after all earlier accesses and before all later atomic
// ones. Unlike atomic.Store, an XCHG, it lets the store leave together with
// those before it, so a reader polling the same line cannot steal it in between.
// It also starts to fetch next, for writing.
//
//go:noescape
func Publish(word *atomic.Uint64, value uint64, next *atomic.Uint64)

// Release stores value after all earlier accesses. Later loads may pass it.
//
//go:noescape
func Release(word *atomic.Uint64, value uint64)

// copyBlocks copies n bytes, a positive multiple of block.
//
//go:noescape
func copyBlocks(dst, src *byte, n int)

const block = 128

var hasAVX2 = cpuid.CPU.Has(cpuid.AVX2)

// Copy is the built-in copy, tuned for long slices that do not overlap. From
// 2 KiB up the built-in one uses REP MOVS, which is slow on lines that are in
// another core's cache.
func Copy(dst, src []byte) {
	n := min(len(dst), len(src))
	if n < 2048 || !hasAVX2 {
		copy(dst, src)
		return
	}
	whole := n &^ (block - 1)
	copyBlocks(&dst[0], &src[0], whole)
	copy(dst[whole:], src[whole:])
}
