//go:build !amd64 || race || purego

package cpu

// Prefetch hints that b is about to be read.
func Prefetch([]byte) {}

// CrossMemoryCopyIsFast reports whether one copy between processes by the operating system is known to
// beat two copies through shared memory, once the data has outgrown a core's cache.
func CrossMemoryCopyIsFast() bool { return false }

// Copy copies between slices that do not overlap. In this build it is the built-in copy.
func Copy(dst, src []byte) { copy(dst, src) }

// CopyBypass is a Copy that may write past the caches. In this build it is the built-in copy.
func CopyBypass(dst, src []byte) { copy(dst, src) }

// Dirty may spoil b, which this core has just read, to speed up another core's next writes to it.
// In this build it does nothing.
func Dirty([]byte) {}

// CopyAndDirty does Copy(dst, src) and Dirty(src).
func CopyAndDirty(dst, src []byte) { copy(dst, src) }
