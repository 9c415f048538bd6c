//go:build race

package onesided

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// The race detector ignores atomic operations on mapped memory, where control blocks and grants
// are, but it does watch the data of a segment that is bound to Go memory. It would report races on
// that data unless told of the ordering that those atomic operations give.

// raceRelease comes before an atomic write to word that publishes earlier accesses.
func raceRelease(word *atomic.Uint64) { runtime.RaceReleaseMerge(raceAddress(word)) }

// raceAcquire comes after an atomic read of word that has seen such a write.
func raceAcquire(word *atomic.Uint64) { runtime.RaceAcquire(raceAddress(word)) }

// raceAddresses has one byte of Go memory for each word of a 4 KiB page.
var raceAddresses [512]byte

// raceAddress returns the address that stands for word in the race detector. It depends only on the
// word's offset in its page, which is the same in every mapping.
func raceAddress(word *atomic.Uint64) unsafe.Pointer {
	return unsafe.Pointer(&raceAddresses[uintptr(unsafe.Pointer(word))/8%uintptr(len(raceAddresses))])
}
