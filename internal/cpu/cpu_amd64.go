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

// copyVectors copies n bytes, a positive multiple of copyStep, with AVX2.
//
//go:noescape
func copyVectors(dst, src *byte, n int)

// copyNonTemporal is copyVectors with stores that bypass the caches. dst must be aligned to 32
// bytes.
//
//go:noescape
func copyNonTemporal(dst, src *byte, n int)

// copyStep is how many bytes the vector copies move in one turn of their loop.
const copyStep = 128

var hasAVX2 = cpuid.CPU.Has(cpuid.AVX2)

// REP MOVSB can write whole lines without first reading them. That pays on Intel's
// processors and on AMD's Zen 5, there up to fourfold between cores that share no cache.
var (
	intelFastMovsb = cpuid.CPU.VendorID == cpuid.Intel && cpuid.CPU.Has(cpuid.ERMS)
	zen5FastMovsb  = cpuid.CPU.VendorID == cpuid.AMD && cpuid.CPU.Family >= zen5
)

// zen5 is the CPUID family of AMD's Zen 5.
const zen5 = 0x1a

// CrossMemoryCopyIsFast reports whether one copy between processes by the operating system is known to
// beat two copies through shared memory, once the data has outgrown a core's cache.
func CrossMemoryCopyIsFast() bool { return intelFastMovsb }

// Copy is the built-in copy, tuned for long slices that do not overlap and whose
// lines may be in another core's cache.
func Copy(dst, src []byte) {
	if len(src) < 2048 {
		copy(dst, src)
	} else {
		copyLong(dst, src)
	}
}

// copyLong copies with whichever instructions are fastest on this processor.
func copyLong(dst, src []byte) {
	n := min(len(dst), len(src))
	switch whole := n &^ (copyStep - 1); {
	case whole == 0 || !hasAVX2:
		copy(dst, src)
	case intelFastMovsb || zen5FastMovsb:
		copyRepMovsb(&dst[0], &src[0], n)
	default:
		copyVectors(&dst[0], &src[0], whole)
		copy(dst[whole:], src[whole:])
	}
}

// copyRepMovsb copies n bytes with REP MOVSB.
//
//go:noescape
func copyRepMovsb(dst, src *byte, n int)

// CopyBypass is like Copy, but writes to memory past the caches, and so need not first fetch each
// line of dst. On Zen 5, whose REP MOVSB does not fetch them either, it is Copy.
func CopyBypass(dst, src []byte) {
	n := min(len(dst), len(src))
	if n < 2*copyStep || !hasAVX2 || zen5FastMovsb {
		Copy(dst, src)
		return
	}
	head := int(-uintptr(unsafe.Pointer(&dst[0])) % 64) // bytes before dst's first whole cache line
	whole := (n - head) &^ (copyStep - 1)
	copy(dst[:head], src)
	copy(dst[head+whole:], src[head+whole:])
	copyNonTemporal(&dst[head], &src[head], whole)
}

// Dirty speeds up another core's next writes to b, which this core has just read. It spoils b: on
// the processors where that helps, it overwrites a byte in each cache line.
//
// On AMD's processors a line moves whole to the next core that asks for it only if its holder has
// written to it. Otherwise the other core's prefetcher leaves it shared, and each store then waits
// to invalidate it: four times slower between cores that share a cache, and six times between cores
// that do not.
func Dirty(b []byte) {
	if migratesWhenDirty {
		for i := 0; i < len(b); i += 64 {
			b[i] = 0
		}
	}
}

var migratesWhenDirty = cpuid.CPU.VendorID == cpuid.AMD && hasAVX2

// CopyAndDirty does Copy(dst, src) and Dirty(src) in one pass. dst must be as long as src.
func CopyAndDirty(dst, src []byte) {
	whole := len(src) &^ (copyStep - 1)
	if !migratesWhenDirty || whole == 0 {
		whole = 0
	} else {
		copyAndDirtyVectors(&dst[:whole][0], &src[0], whole)
	}
	Copy(dst[whole:], src[whole:])
	Dirty(src[whole:])
}

// copyAndDirtyVectors is copyVectors that also zeroes a byte in each cache line of src.
//
//go:noescape
func copyAndDirtyVectors(dst, src *byte, n int)
