//go:build (!amd64 && !arm64) || race || purego

package cpu

// Pause spends a moment in a spin loop.
func Pause() {}
