//go:build race

package onesided

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// The race detector ignores atomic operations on mapped memory, where control
// blocks and grants are, but watches a bound segment's data. So tell it of the
// order that those operations give.

func releasing(word *atomic.Uint64) { runtime.RaceReleaseMerge(standIn(word)) }

func acquired(word *atomic.Uint64) { runtime.RaceAcquire(standIn(word)) }

var standIns [512]byte

// standIn goes by the offset in the page, which is the same in every mapping.
func standIn(word *atomic.Uint64) unsafe.Pointer {
	return unsafe.Pointer(&standIns[uintptr(unsafe.Pointer(word))/8%uintptr(len(standIns))])
}
