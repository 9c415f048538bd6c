//go:build !race && !purego

package cpu

import (
	"unsafe"

	"github.com/klauspost/cpuid/v2"
)

// Pause spends a moment in a spin loop, without fighting for the cache line
// that the loop is watching.
func Pause()

// Prefetch starts to bring b into this core's cache.
//
//go:noescape
func Prefetch(b []byte)

// copyBlocks copies n bytes, a positive multiple of block.
//
//go:noescape
func copyBlocks(dst, src *byte, n int)

// streamBlocks is copyBlocks with non-temporal stores, to an aligned dst.
//
//go:noescape
func streamBlocks(dst, src *byte, n int)

const block = 128

var hasAVX2 = cpuid.CPU.Has(cpuid.AVX2)

// REP MOVSB can write whole lines without first reading them. That pays on Intel's
// processors and on AMD's Zen 5, there up to fourfold between cores that share no cache.
var (
	intelStrings = cpuid.CPU.VendorID == cpuid.Intel && cpuid.CPU.Has(cpuid.ERMS)
	zen5Strings  = cpuid.CPU.VendorID == cpuid.AMD && cpuid.CPU.Family >= zen5
)

const zen5 = 0x1a

// KernelCopiesFast reports whether the kernel's copy between processes is known to
// beat two copies of ours, once the data has outgrown a core's cache.
func KernelCopiesFast() bool { return intelStrings }

// Copy is the built-in copy, tuned for long slices that do not overlap and whose
// lines may be in another core's cache.
func Copy(dst, src []byte) {
	if len(src) < 2048 {
		copy(dst, src)
	} else {
		copyLong(dst, src)
	}
}

func copyLong(dst, src []byte) {
	n := min(len(dst), len(src))
	switch whole := n &^ (block - 1); {
	case whole == 0 || !hasAVX2:
		copy(dst, src)
	case intelStrings || zen5Strings:
		copyString(&dst[0], &src[0], n)
	default:
		copyBlocks(&dst[0], &src[0], whole)
		copy(dst[whole:], src[whole:])
	}
}

//go:noescape
func copyString(dst, src *byte, n int)

// CopyBypass is like Copy, but writes to memory past the caches, and so need not
// first fetch each line from wherever it is.
func CopyBypass(dst, src []byte) {
	n := min(len(dst), len(src))
	if n < 2*block || !hasAVX2 || zen5Strings {
		Copy(dst, src)
		return
	}
	head := int(-uintptr(unsafe.Pointer(&dst[0])) % 64)
	whole := (n - head) &^ (block - 1)
	copy(dst[:head], src)
	copy(dst[head+whole:], src[head+whole:])
	streamBlocks(&dst[head], &src[head], whole)
}

// Dirty overwrites a byte in each cache line of b, which this core has just read
// and another will write next.
//
// On AMD's processors a line moves whole to the next core that asks for it only if
// its holder has written to it. Otherwise the other core's prefetcher leaves it
// shared, and each store then waits to invalidate it: four times slower between
// cores that share a cache, and six times between those that do not.
func Dirty(b []byte) {
	if migratesWhenDirty {
		for i := 0; i < len(b); i += 64 {
			b[i] = 0
		}
	}
}

var migratesWhenDirty = cpuid.CPU.VendorID == cpuid.AMD && hasAVX2

// CopyAndDirty is Copy to a dst that is as long, and then Dirty(src), in one pass.
func CopyAndDirty(dst, src []byte) {
	whole := len(src) &^ (block - 1)
	if !migratesWhenDirty || whole == 0 {
		whole = 0
	} else {
		copyAndDirtyBlocks(&dst[:whole][0], &src[0], whole)
	}
	Copy(dst[whole:], src[whole:])
	Dirty(src[whole:])
}

//go:noescape
func copyAndDirtyBlocks(dst, src *byte, n int)
