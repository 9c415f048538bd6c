//go:build !race

package onesided

import "sync/atomic"

// Without the race detector, the annotations of race.go do nothing.

func raceRelease(*atomic.Uint64) {}

func raceAcquire(*atomic.Uint64) {}
