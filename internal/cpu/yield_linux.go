package cpu

import "golang.org/x/sys/unix"

// Yield lets another thread or process have this core, if one is waiting for it.
func Yield() { _, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }
