//go:build !amd64 || race || purego

package cpu

import "sync/atomic"

// Pause spends a moment in a spin loop.
func Pause() {}

// Publish stores value after all earlier accesses and before all later atomic ones.
// The last argument is a word that the caller expects to store to soon.
func Publish(word *atomic.Uint64, value uint64, _ *atomic.Uint64) { word.Store(value) }

// Release stores value after all earlier accesses. Later loads may pass it.
func Release(word *atomic.Uint64, value uint64) { word.Store(value) }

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
