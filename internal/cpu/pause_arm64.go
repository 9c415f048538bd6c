//go:build !race && !purego

package cpu

// Pause spends a moment in a spin loop, without fighting for the cache line
// that the loop is watching.
func Pause()
