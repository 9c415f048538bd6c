// Package proc holds the process operations that gorun and its agents need from the operating
// system: connecting a child by pipes and sockets, adopting and finding descendants, and binding
// them to cores.
//
// Most of them exist only on Linux (proc_linux.go). On other systems, and with the build tag
// portable, they do nothing or fail (proc_other.go).
package proc

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// KillSession sends SIGKILL to every process in the session that leader started. Where processes
// cannot be listed (proc_other.go), it does nothing.
func KillSession(leader int) {
	killed := map[int]bool{}
	for more := true; more; { // scan again after any kill, since that process may just have forked
		more = false
		for _, pid := range allPIDs() {
			if session, err := unix.Getsid(pid); err == nil && session == leader && !killed[pid] {
				_ = syscall.Kill(pid, syscall.SIGKILL)
				killed[pid] = true
				more = true
			}
		}
	}
}
