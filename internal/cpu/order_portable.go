//go:build (!amd64 || race || purego) && !tso

package cpu

// Publish stores value in word, after all earlier accesses and before all later atomic ones. The
// last argument is a word that the caller expects to store to soon, which this build ignores.
func Publish(word *Word, value uint64, _ *Word) { word.Store(value) }

// Release stores value in word, after all earlier accesses. Later loads may pass it.
func Release(word *Word, value uint64) { word.Store(value) }
