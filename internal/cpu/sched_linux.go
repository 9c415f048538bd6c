//go:build !portable

package cpu

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Yield lets another thread or process have this core, if one is waiting for it.
func Yield() { _, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }

// Nap blocks the calling thread for about d, which may be far below the millisecond to which an
// idle Go runtime rounds a sleep. It first resets the thread's timer slack, because gorun raises
// that on an oversubscribed host so that Go's monitor thread wakes less often.
func Nap(d time.Duration) {
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(usualSlack), 0, 0, 0)
	_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(d))), nil)
}

// usualSlack is Linux's default timer slack: how late a thread's timers may fire.
const usualSlack = 50 * time.Microsecond

// Migrate moves the calling thread to another of the cores that it may use, if there is one. The
// thread's affinity is the same afterwards as before.
func Migrate() {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	var here uint32
	_, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&here)), 0, 0)
	if errno != 0 {
		return
	}
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return
	}
	others := allowed
	others.Clear(int(here))
	if others.Count() == 0 {
		return
	}
	// The kernel moves the thread as soon as its affinity excludes this core.
	if err := unix.SchedSetaffinity(0, &others); err == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}
