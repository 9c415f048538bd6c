//go:build !amd64 || race || purego

package cpu

// Prefetch hints that b is about to be read.
func Prefetch([]byte) {}

// KernelCopiesFast reports whether the kernel's copy between processes is known to
// beat two copies of ours, once the data has outgrown a core's cache.
func KernelCopiesFast() bool { return false }

// Copy is the built-in copy, tuned for long slices that do not overlap.
func Copy(dst, src []byte) { copy(dst, src) }

// CopyBypass is Copy.
func CopyBypass(dst, src []byte) { copy(dst, src) }

// Dirty may overwrite b, which this core has just read and another will write next.
func Dirty([]byte) {}

// CopyAndDirty is Copy, and then Dirty(src).
func CopyAndDirty(dst, src []byte) { copy(dst, src) }
