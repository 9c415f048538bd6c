//go:build !amd64 || race || purego

package cpu

import "sync/atomic"

// Pause spends a moment in a spin loop.
func Pause() {}

// Publish stores value after all earlier accesses and before all later atomic ones.
func Publish(word *atomic.Uint64, value uint64) { word.Store(value) }

// Release stores value after all earlier accesses. Later loads may pass it.
func Release(word *atomic.Uint64, value uint64) { word.Store(value) }

// Copy is the built-in copy, tuned for long slices that do not overlap.
func Copy(dst, src []byte) { copy(dst, src) }
